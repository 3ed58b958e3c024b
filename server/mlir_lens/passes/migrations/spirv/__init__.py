"""What differs between releases in the spirv dialect."""

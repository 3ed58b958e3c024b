"""What differs between releases in the builtin dialect."""

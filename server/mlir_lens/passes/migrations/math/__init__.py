"""What differs between releases in the math dialect."""

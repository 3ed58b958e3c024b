"""What differs between releases in the gpu dialect."""

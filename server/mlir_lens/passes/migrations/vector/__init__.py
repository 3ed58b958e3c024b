"""What differs between releases in the vector dialect."""

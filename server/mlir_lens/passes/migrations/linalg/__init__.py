"""What differs between releases in the linalg dialect."""

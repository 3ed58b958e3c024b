"""What differs between releases in the func dialect."""

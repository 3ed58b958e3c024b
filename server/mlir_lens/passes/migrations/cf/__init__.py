"""What differs between releases in the cf dialect."""

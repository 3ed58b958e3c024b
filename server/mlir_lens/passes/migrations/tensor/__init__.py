"""What differs between releases in the tensor dialect."""

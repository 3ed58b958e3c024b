"""What differs between releases in the arith dialect."""

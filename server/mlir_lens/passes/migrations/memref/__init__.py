"""What differs between releases in the memref dialect."""

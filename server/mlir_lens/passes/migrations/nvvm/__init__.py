"""What differs between releases in the nvvm dialect."""

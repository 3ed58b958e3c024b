"""What differs between releases in the bufferization dialect."""

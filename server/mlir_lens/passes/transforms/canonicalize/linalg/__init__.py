"""The patterns of the linalg dialect."""

"""The canonicalization patterns of the memref dialect."""

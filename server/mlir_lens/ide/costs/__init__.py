"""What kernels and their accesses cost: the report, the hints, and the fix that pads a buffer."""

"""The nvvm dialect, after the PTX manual."""

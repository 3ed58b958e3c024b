"""The fragments of the nvvm dialect."""

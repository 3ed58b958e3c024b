"""Bufferizes the tensor dialect."""

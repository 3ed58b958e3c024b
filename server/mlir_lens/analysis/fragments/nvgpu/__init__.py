"""The fragments of the nvgpu dialect."""

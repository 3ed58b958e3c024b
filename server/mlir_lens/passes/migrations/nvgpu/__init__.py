"""What differs between releases in the nvgpu dialect."""

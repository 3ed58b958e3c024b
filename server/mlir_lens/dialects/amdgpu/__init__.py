"""The amdgpu dialect."""

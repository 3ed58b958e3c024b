"""What differs between releases in the amdgpu dialect."""

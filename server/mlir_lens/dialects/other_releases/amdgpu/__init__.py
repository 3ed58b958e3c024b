"""What the amdgpu dialect has only in other releases."""

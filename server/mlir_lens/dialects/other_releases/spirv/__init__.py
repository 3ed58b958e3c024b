"""What the spirv dialect has only in other releases."""

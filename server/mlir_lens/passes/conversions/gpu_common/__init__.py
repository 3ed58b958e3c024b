"""What the lowerings to NVVM and to ROCDL share."""

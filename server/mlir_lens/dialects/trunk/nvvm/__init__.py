"""How the nvvm dialect differs in trunk."""

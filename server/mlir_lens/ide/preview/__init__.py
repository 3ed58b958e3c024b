"""The preview: a kernel or a program as a lowering or a pass pipeline would leave it, linked to its source lines."""

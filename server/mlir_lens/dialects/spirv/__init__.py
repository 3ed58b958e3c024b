"""The spirv dialect."""

"""The rocdl dialect, after AMD's instruction set manuals."""

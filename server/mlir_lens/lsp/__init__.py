"""The language server: protocol types, positions and scheduling. The language itself is in `ide`."""

"""Logs of `--mlir-print-ir-after-all` and the like, read from disk.

MLIR prints one op a line and indents its regions. All here rests on that alone, so it serves any dialect and release.
"""


class LogError(Exception):
    """The message is for the user."""

"""Reads MLIR's bytecode, and gives its text. Import it only when a file has the magic number."""

from mlir_lens.bytecode.decoding import Decoded, decode
from mlir_lens.bytecode.stream import BytecodeError

__all__ = ["BytecodeError", "Decoded", "decode"]

"""SPIR-V binaries.

`binary` has the words and sections, `declarations` the types and constants, `scope` the symbols and values,
`instructions` the ops that are one instruction, `functions` the control flow, and `modules` the whole.
"""

from mlir_lens.backends.spirv.modules import serialize

__all__ = ["serialize"]

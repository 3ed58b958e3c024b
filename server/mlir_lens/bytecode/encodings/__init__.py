"""The dialects' own encodings of types and attributes. Upstream states them in its `*DialectBytecode.td` files.

Each starts with a code for its kind. A reader gives None for a code that it does not know.
"""

from mlir_lens.bytecode.encodings import builtin_attributes, builtin_types, llvm, quant

ATTRIBUTES = {"builtin": builtin_attributes.read, "llvm": llvm.read}
TYPES = {"builtin": builtin_types.read, "quant": quant.read}

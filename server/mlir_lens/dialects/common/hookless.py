"""The errors for an unknown type or attribute of the dialects that have none, or only those that TableGen declares."""

from mlir_lens.syntax.hooks import UNKNOWN_FAMILY_MESSAGES

_WITH_NOTHING = ("affine", "builtin", "cf", "func", "math", "memref", "scf", "tensor")
_WITH_ATTRIBUTES_ONLY = ("arith", "complex", "dlti", "index", "linalg", "ub", "vector")

UNKNOWN_FAMILY_MESSAGES.update(
    {f"!{name}": f"dialect '{name}' provides no type parsing hook" for name in _WITH_NOTHING + _WITH_ATTRIBUTES_ONLY}
    | {f"#{name}": f"dialect '{name}' provides no attribute parsing hook" for name in _WITH_NOTHING}
    | {f"#{name}": f"unknown attribute `{{}}` in dialect `{name}`" for name in _WITH_ATTRIBUTES_ONLY}
)

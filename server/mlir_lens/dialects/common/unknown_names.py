"""What is said of an unknown op, type or attribute, in the dialects whose own we know all of."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.syntax.grammars.dialect_grammar import UnknownName
from mlir_lens.verifier.rules import AllowsUnknownOps, HasAllItsOps

dialect = Dialect("builtin")

_WITH_NOTHING = ("affine", "builtin", "cf", "func", "math", "memref", "scf", "tensor")
_WITH_ATTRIBUTES_ONLY = ("arith", "complex", "dlti", "index", "linalg", "nvvm", "rocdl", "ub", "vector")
_WITH_DECLARED_TYPES = ("amdgpu", "nvgpu")
_WITH_HANDWRITTEN_TYPES = ("gpu", "llvm")

for _name in _WITH_NOTHING:
    dialect.implements(UnknownName, f"#{_name}")(f"dialect '{_name}' provides no attribute parsing hook")
for _name in _WITH_NOTHING + _WITH_ATTRIBUTES_ONLY:
    dialect.implements(UnknownName, f"!{_name}")(f"dialect '{_name}' provides no type parsing hook")
for _name in _WITH_DECLARED_TYPES:
    dialect.implements(UnknownName, f"!{_name}")(f"unknown  type `{{}}` in dialect `{_name}`")
for _name in _WITH_ATTRIBUTES_ONLY + _WITH_DECLARED_TYPES + _WITH_HANDWRITTEN_TYPES:
    dialect.implements(UnknownName, f"#{_name}")(f"unknown attribute `{{}}` in dialect `{_name}`")

for _name in ("llvm", "spirv"):
    dialect.implements(AllowsUnknownOps, _name)(True)
    dialect.implements(HasAllItsOps, _name)(True)

"""The folds of the arith dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Attribute, Type, Value
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.folding import ConstantMaker

dialect = Dialect("arith")


@dialect.implements(ConstantMaker, "arith")
def arith_constant(build: Builder, value: Attribute, type: Type) -> Value | None:
    """The dialects that have no constants of their own use this too."""
    if ir.is_dialect_attr(value, "ub.poison"):
        return build.value("ub.poison", type, value=value)
    element = ir.element_of(type)
    if ir.type_of(value) is not type or (isinstance(element, ir.IntegerType) and element.sign):
        return None
    is_number = isinstance(value, ir.IntegerAttr | ir.FloatAttr | ir.ElementsAttr)
    return build.value("arith.constant", type, value=value) if is_number else None

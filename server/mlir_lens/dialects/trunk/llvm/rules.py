"""The rules that trunk adds to the llvm dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK

dialect = Dialect("llvm", since=TRUNK)


@dialect.verifies("llvm.load")
def range_fits_the_result(op: Operation) -> Faults:
    if isinstance(bounds := op.attributes.get("range"), ir.DialectAttr):
        element = ir.element_of(op.result.type)
        if not isinstance(element, ir.IntegerType) or element.width != bounds.parameters[-1]:
            yield "expected range bitwidth to match the integer (element) result type"


@dialect.verifies("llvm.atomicrmw")
def only_floats_have_denormals(op: Operation) -> Faults:
    if "ignore_denormal_mode" in op.attributes and not str(op.enum("bin_op")).startswith("f"):
        yield "expected floating-point operation with 'ignore_denormal_mode'"


@dialect.verifies("llvm.mlir.global")
def is_associated_with_another(op: Operation) -> Faults:
    if op.attributes.get("associated") is ir.symbol(op.string("sym_name")):
        yield "associated cannot refer to the global itself"


@dialect.verifies("llvm.mlir.constant")
def integers_have_the_type_of_the_result(op: Operation) -> Faults:
    value, result = op.attributes["value"], op.result.type
    if not isinstance(value, ir.IntegerAttr | ir.DenseElementsAttr):
        return
    while types.is_array(result):
        result = types.element_of(result)
    given, wanted = ir.element_of(value.type), ir.element_of(result)
    if isinstance(given, ir.IntegerType | ir.IndexType) and isinstance(wanted, ir.IntegerType) and given is not wanted:
        what = "types" if isinstance(value, ir.IntegerAttr) else "element types"
        yield f"attribute and type have different integer {what}: {given!r} vs. {wanted!r}"

"""The rules that trunk adds to the llvm dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK

dialect = Dialect("llvm", since=TRUNK)


@dialect.verifies("llvm.load")
def range_fits_the_result(op: Operation) -> Faults:
    if isinstance(bounds := op.attributes.get("range"), ir.DialectAttr):
        element = ir.element_of(op.result.type)
        if not isinstance(element, ir.IntegerType) or element.width != bounds.parameters[0].type.width:
            yield "expected range bitwidth to match the integer (element) result type"


@dialect.verifies("llvm.atomicrmw")
def only_floats_have_denormals(op: Operation) -> Faults:
    if "ignore_denormal_mode" in op.attributes and not str(op.enum("bin_op")).startswith("f"):
        yield "expected floating-point operation with 'ignore_denormal_mode'"


@dialect.verifies("llvm.mlir.global")
def is_associated_with_another(op: Operation) -> Faults:
    if op.attributes.get("associated") is ir.symbol(op.string("sym_name")):
        yield "associated cannot refer to the global itself"

"""What trunk has changed in the llvm dialect."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.immediates import set_number
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.releases import TRUNK

dialect = Migrations()
_MASKED = [f"llvm.intr.masked.{name}" for name in ("load", "store", "gather", "scatter")]


@dialect.upgrades("llvm.mlir.constant", to=TRUNK)
def integer_has_the_type_of_the_result(op: Operation, step: Step) -> None:
    value, type = op.attributes["value"], op.result.type
    if isinstance(value, ir.IntegerAttr) and isinstance(type, ir.IntegerType):
        step.new_attributes["value"] = ir.IntegerAttr(value.value, type)
    elif isinstance(value, ir.DenseElementsAttr) and isinstance(type, ir.VectorType):
        element, own = type.element, value.type.element
        if isinstance(element, ir.IntegerType) and own is not element and not isinstance(own, ir.FloatType):
            numbers = tuple(map(element.wrap, value.stored))
            step.new_attributes["value"] = ir.DenseElementsAttr(type, numbers)


@dialect.upgrades(*_MASKED, to=TRUNK)
@dialect.downgrades(*_MASKED, to=23)
def width_of_the_alignment(op: Operation, step: Step) -> None:
    """Without one, trunk takes that of the element, which is at least 1."""
    alignment = op.optional_attr("alignment", ir.IntegerAttr)
    step.new_attributes["alignment"] = alignment.value if alignment else 1


@dialect.upgrades("llvm.mlir.global", "llvm.mlir.alias", to=TRUNK)
def thread_local_is_a_mode(op: Operation, step: Step) -> None:
    if step.attributes.pop("thread_local_", None):
        set_number(step, "tls_mode", 1)

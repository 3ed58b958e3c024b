"""What trunk has changed in the llvm dialect."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import constant_of_type
from mlir_lens.passes.migrations.immediates import set_number
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.releases import TRUNK
from mlir_lens.syntax.context import Context

dialect = Migrations()
_MASKED = [f"llvm.intr.masked.{name}" for name in ("load", "store", "gather", "scatter")]
dialect.hints(*_MASKED, attributes="access_groups alias_scopes noalias_scopes tbaa")
dialect.hints("llvm.load", attributes="noundef range")
dialect.hints("llvm.getelementptr", attributes="inrange")
dialect.hints("llvm.atomicrmw", attributes="ignore_denormal_mode")
dialect.hints("llvm.func", "llvm.call", "llvm.invoke", attributes="uniform_work_group_size")
dialect.hints("llvm.func", attributes="sample_profile_suffix_elision_policy")


@dialect.upgrades("llvm.mlir.constant", to=TRUNK)
def integer_has_the_type_of_the_result(op: Operation, step: Step) -> None:
    value, type = op.attributes["value"], op.result.type
    if isinstance(value, ir.IntegerAttr) and isinstance(type, ir.IntegerType):
        step.new_attributes["value"] = ir.IntegerAttr(value.value, type)
    elif isinstance(value, ir.DenseElementsAttr):
        while types.is_array(type):
            type = types.element_of(type)
        element, own = ir.element_of(type), value.type.element
        if isinstance(element, ir.IntegerType) and own is not element and not isinstance(own, ir.FloatType):
            numbers = tuple(map(element.wrap, value.stored))
            step.new_attributes["value"] = ir.DenseElementsAttr(value.type.with_element(element), numbers)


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


@dialect.downgrades("llvm.mlir.global", "llvm.mlir.alias", to=23)
def thread_local_is_a_flag(op: Operation, step: Step) -> None:
    """The flag stands for the most general mode, which is right wherever another is."""
    step.attributes.pop("tls_mode", None)
    step.new_attributes["thread_local_"] = bool(op.enum("tls_mode"))


@dialect.downgrades("llvm.intr.smulh", "llvm.intr.umulh", to=23)
def high_half_of_a_wide_product(op: Operation, step: Step) -> Sequence[Value]:
    type = op.result.type
    width = ir.bit_width(ir.element_of(type))
    wide, extension = ir.same_shape_as(type, ir.IntegerType(2 * width)), "sext" if "smul" in op.name else "zext"
    factors = [step.value(f"llvm.{extension}", wide, each, hint="wide") for each in op.operands]
    product = step.like("llvm.mul", *factors, hint="product")
    half = step.value("llvm.mlir.constant", wide, value=constant_of_type(wide, [width]), hint="half")
    return [step.value("llvm.trunc", type, step.like("llvm.lshr", product, half, hint="high"))]


@dialect.downgrades("llvm.intr.maximumnum", "llvm.intr.minimumnum", to=23)
def extreme_of_those_that_are_numbers(op: Operation, step: Step) -> Sequence[Value]:
    chosen = step.like(op.name.removesuffix("num"), *op.operands, hint="extreme")
    for one, other in (op.operands, op.operands[::-1]):
        is_nan = step.value("llvm.fcmp", ir.same_shape_as(one.type, ir.I1), one, one, predicate="uno", hint="is_nan")
        chosen = step.value("llvm.select", one.type, is_nan, other, chosen, hint="extreme")
    return [chosen]


@dialect.remakes("#llvm.loop_annotation", until=23)
def loops_have_no_identity(parameters: dict[str, Any], context: Context) -> None:
    """Both only advise the code generator."""
    parameters.pop("id", None)
    parameters.pop("align", None)

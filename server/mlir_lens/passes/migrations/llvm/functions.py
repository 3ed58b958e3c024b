"""What is stated of functions, and of the lists that name them."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
_FAST_MATH = {22: ("unsafe_fp_math", "approx_func_fp_math"), 23: ("no_infs_fp_math", "no_nans_fp_math")}


@dialect.upgrades("llvm.func", to=22)
@dialect.upgrades("llvm.func", to=23)
def fast_math_has_no_effect(op: Operation, step: Step) -> None:
    """These only allowed shortcuts. They may stay, as discardable attributes."""
    for name in _FAST_MATH[step.context.number]:
        step.rename_attribute(name, name)


@dialect.upgrades("llvm.func", to=23)
def entry_count_is_an_attribute(op: Operation, step: Step) -> None:
    if count := op.optional_attr("function_entry_count", ir.IntegerAttr):
        step.new_attributes["function_entry_count"] = step.context.make("#llvm.function_entry_count", [count.value])


def _denormal_modes(text: ir.StringAttr | None) -> list[str]:
    """For the output, and the input."""
    return (text.value.replace("-", "").split(",") * 2)[:2] if text else []


@dialect.upgrades("llvm.func", to=23)
def denormals_in_one_attribute(op: Operation, step: Step) -> None:
    names = ("denormal_fp_math", "denormal_fp_math_f32")
    general, single = (_denormal_modes(op.optional_attr(name, ir.StringAttr)) for name in names)
    if not general and not single:
        return
    general = general or ["ieee", "ieee"]
    modes = [*general, *(single or general)]
    if not set(modes) <= {"ieee", "preservesign", "positivezero", "dynamic"}:
        raise step.lacks("such a mode for denormals")
    step.new_attributes["denormal_fpenv"] = step.context.make("#llvm.denormal_fpenv", modes)
    for name in names:
        step.attributes.pop(name, None)


@dialect.upgrades("llvm.call", to=21)
def weights_have_no_effect(op: Operation, step: Step) -> None:
    step.attributes.pop("branch_weights", None)


@dialect.upgrades("llvm.mlir.global_ctors", "llvm.mlir.global_dtors", to=21)
def each_has_data(op: Operation, step: Step) -> None:
    step.new_attributes["data"] = [step.context.make("#llvm.zero", ()) for _ in op.attr("priorities", ir.ArrayAttr)]

"""Calls, and the ops that stand for intrinsics."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.immediates import call_intrinsic
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.syntax.context import Context

dialect = Migrations()
dialect.renames("llvm.intr.experimental.stepvector", "llvm.intr.stepvector", at=20)
dialect.renames_attribute("llvm.func", old="memory", new="memory_effects", at=20)
dialect.renames_attribute("llvm.func", old="intel_reqd_sub_group_size", new="intel_reqd_sub_group_size", at=20)
_SPLIT_FROM = {"errnoMem": "other", "targetMem0": "inaccessibleMem", "targetMem1": "inaccessibleMem"}
_CONSTRAINED = "llvm.intr.experimental.constrained."
_UNCONSTRAINED = {
    **{name: f"llvm.{name}" for name in ("fadd", "fsub", "fmul", "fdiv", "frem")},
    **{name: f"llvm.intr.{name}" for name in ("fma", "fmuladd")},
}
_PROMISES = {f"llvm.{name}" for name in ("range", "noundef", "nonnull", "align", "dereferenceable", "noalias")}


@dialect.remakes("#llvm.memory_effects", since=22)
def more_kinds_of_memory(parameters: dict[str, Any], context: Context) -> None:
    for part, whole in _SPLIT_FROM.items():
        parameters.setdefault(part, parameters[whole])


@dialect.remakes("#llvm.memory_effects", until=21)
def fewer_kinds_of_memory(parameters: dict[str, Any], context: Context) -> None:
    for part, whole in _SPLIT_FROM.items():
        effects = {parameters.pop(part, "none"), parameters[whole]} - {"none"}
        parameters[whole] = "readwrite" if len(effects) > 1 else next(iter(effects), "none")


@dialect.upgrades("llvm.intr.masked.expandload", "llvm.intr.masked.compressstore", to=22)
@dialect.downgrades("llvm.intr.masked.expandload", "llvm.intr.masked.compressstore", to=21)
def operands_in_order(op: Operation, step: Step) -> None:
    step.operands = {name: (op.operands[at],) for name, at in step.context.kind(op.name).operands.index.items()}


@dialect.upgrades("llvm.intr.lifetime.start", "llvm.intr.lifetime.end", to=22)
def no_size(op: Operation, step: Step) -> None:
    del step.attributes["size"]


@dialect.downgrades("llvm.intr.lifetime.start", "llvm.intr.lifetime.end", to=21)
def whole_size(op: Operation, step: Step) -> None:
    step.new_attributes["size"] = -1


@dialect.downgrades("llvm.intr.assume", to=19)
def no_bundles(op: Operation, step: Step) -> None:
    """They only promise more."""
    step.operands.pop("op_bundle_operands")
    step.attributes.pop("op_bundle_tags", None)


@dialect.downgrades("llvm.call", "llvm.call_intrinsic", to=20)
def no_promises_of_arguments(op: Operation, step: Step) -> None:
    for name in ("arg_attrs", "res_attrs"):
        lists = op.optional_attr(name, ir.ArrayAttr) or ()
        if all(key in _PROMISES for each in lists if isinstance(each, ir.DictionaryAttr) for key, _ in each.entries):
            step.attributes.pop(name, None)


@dialect.downgrades(
    *(f"llvm.intr.{name}" for name in ("tan", "asin", "acos", "atan", "atan2", "exp10", "ldexp")), to=20
)
@dialect.downgrades(*(f"llvm.intr.{name}" for name in ("sinh", "cosh", "tanh")), to=19)
def by_its_name(op: Operation, step: Step) -> None:
    """LLVM had these before the dialect did."""
    call_intrinsic(op, step, op.name.replace(".intr", ""))


@dialect.downgrades("llvm.intr.sincos", to=21)
def sine_and_cosine(op: Operation, step: Step) -> Sequence[Value]:
    pair = step.value("llvm.mlir.undef", op.result.type, hint="pair")
    for at, name in enumerate(("sin", "cos")):
        part = step.like(f"llvm.intr.{name}", *op.operands, hint=name, fastmathFlags=op.enum("fastmathFlags"))
        pair = step.value("llvm.insertvalue", pair.type, pair, part, hint="pair", position=(at,))
    return [pair]


@dialect.downgrades(*(_CONSTRAINED + name for name in _UNCONSTRAINED), to=22)
def in_the_usual_environment(op: Operation, step: Step) -> Sequence[Value] | None:
    if (op.enum("roundingmode"), op.enum("fpExceptionBehavior")) != ("tonearest", "ignore"):
        return None
    return [step.like(_UNCONSTRAINED[op.name.removeprefix(_CONSTRAINED)], *op.operands)]

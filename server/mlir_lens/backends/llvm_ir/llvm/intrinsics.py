"""The ops of the llvm dialect that call intrinsics. `llvm.intr.sqrt` calls `llvm.sqrt`."""

import re
from collections.abc import Mapping

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.llvm import instructions
from mlir_lens.backends.llvm_ir.metadata import text
from mlir_lens.backends.llvm_ir.spelling import words
from mlir_lens.backends.llvm_ir.writer import Export, Writer, under
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.syntax.context import OpDefinition

dialect = Dialect("llvm")
_PREFIX = "llvm.intr."
_RENAMED = {"vastart": "va_start", "vacopy": "va_copy", "vaend": "va_end"}
_ALIGNED_POINTERS = {"load": "data", "store": "data", "gather": "ptrs", "scatter": "ptrs"}


def _name(op: Operation) -> str:
    name = op.name.removeprefix(_PREFIX)
    return _RENAMED.get(name, name)


def operands_and_immediates(op: Operation, w: Writer, precedes: Mapping[str, str]) -> list[str]:
    """The operands and then the numbers among its own attributes. `precedes` puts a number before an operand."""
    assert isinstance(op.kind, OpDefinition)
    values = {**op.kind.defaults, **op.attributes}
    numbers = [name for name in op.kind.attribute_slots if isinstance(values.get(name), ir.IntegerAttr | ir.FloatAttr)]
    found, spelled = [], instructions.arguments(op, w, op.operands)
    for group in op.kind.operands.index:
        found += [w.immediate(name) for name in numbers if precedes.get(name) == group]
        found += [next(spelled) for _ in op.operand_group(group)]
    return found + [w.immediate(name) for name in numbers if precedes.get(name) not in op.kind.operands.index]


@dialect.implements(Export, "llvm.call_intrinsic")
def named_intrinsic(op: Operation, w: Writer) -> None:
    name, arguments = op.string("intrin").removeprefix("llvm."), instructions.arguments(op, w, op.operand_group("args"))
    w.call(name, arguments, instructions.returned(op, w), instructions.bundles(op, w))


@dialect.implements(Export, f"{_PREFIX}assume")
def assumption(op: Operation, w: Writer) -> None:
    w.call("assume", w.operands("cond"), after=instructions.bundles(op, w))


@dialect.implements(Export, re.compile(rf"{_PREFIX}dbg\..*"))
def debug_record(op: Operation, w: Writer) -> None:
    """Left out: the only debug information is our own line table."""


@dialect.implements(Export, f"{_PREFIX}experimental.noalias.scope.decl")
def scope_declaration(op: Operation, w: Writer) -> None:
    w.call(_name(op), [f"metadata {w.shared.metadata.scopes(op.attr('scope', ir.DialectAttr))}"])


@dialect.implements(Export, re.compile(rf"{_PREFIX}experimental\.constrained\..*"))
def constrained(op: Operation, w: Writer) -> None:
    modes = {"round": op.enum("roundingmode"), "fpexcept": op.enum("fpExceptionBehavior")}
    stated = [f"metadata {text(f'{kind}.{mode}')}" for kind, mode in modes.items() if mode]
    w.call(_name(op), [*w.operands(), *stated], after="strictfp")


@dialect.implements(Export, *under(f"{_PREFIX}masked", "load store gather scatter"))
def masked_access(op: Operation, w: Writer) -> None:
    pointer = op.operand(_ALIGNED_POINTERS[op.name.rpartition(".")[2]])
    aligned = words(w.type(pointer.type), f"align {max(op.integer('alignment'), 1)}", w.name(pointer))
    arguments = [aligned if group.name in _ALIGNED_POINTERS.values() else w.operand(value)
                 for group, value in zip(op.kind.operands.all, op.operands, strict=False)]  # fmt: skip
    if op.results and not op.operand_group("pass_thru"):
        arguments.append(f"{w.result_type} poison")
    w.call(_name(op), arguments)


@dialect.implements(Export, re.compile(rf"{_PREFIX}.*"))
def intrinsic(op: Operation, w: Writer) -> None:
    w.call(_name(op), operands_and_immediates(op, w, {"size": "ptr"}), instructions.returned(op, w))

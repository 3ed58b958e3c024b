"""`nvvm.inline_ptx`. Its code says `$0`, or `{$rw0}`, `{$w0}` and `{$r0}` for what it changes, gives and reads."""

import re
from collections.abc import Sequence

from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.dominance import dominates
from mlir_lens.passes.conversions.nvvm_to_llvm.assembly import constraint_for, inline_ptx, register_for
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.signatures import unpacked_results
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_NAMED_OPERAND = re.compile(r"\{\$(rw|w|r)([0-9]+)\}")
_NUMBERED_OPERAND = re.compile(r"%(?=[0-9])")


def _code(op: Operation) -> str:
    changed, read = (len(op.operand_group(name)) for name in ("readWriteArgs", "readOnlyArgs"))
    given = len(op.results)
    places = {"rw": range(changed), "w": range(changed, changed + given)}
    places["r"] = range(changed + given, changed + given + read)

    def placeholder(found: re.Match[str]) -> str:
        if int(found[2]) >= len(places[found[1]]):
            raise Refusal(f"its code names {found[0]}, which it does not have")
        return f"${places[found[1]][int(found[2])]}"

    guard = f"@${places['r'].stop} " if op.operand_group("predicate") else ""
    return guard + _NUMBERED_OPERAND.sub("$", _NAMED_OPERAND.sub(placeholder, op.string("ptxCode")))


def _use_from_here(op: Operation, old: Value, new: Value) -> None:
    for user in dict.fromkeys(old.users):
        if user is not op and dominates(new, user):
            user.set_operands([new if operand is old else operand for operand in user.operands])


@patterns.lowers("nvvm.inline_ptx")
def written_ptx(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    changed = op.operand_group("readWriteArgs")
    tied = build.all_converted(changed)
    read = build.all_converted([*op.operand_group("readOnlyArgs"), *op.operand_group("predicate")])
    outputs = [*(value.type for value in tied), *op.result_types]
    constraints = [*(f"={register_for(type)}" for type in outputs), *map(constraint_for, read)]
    constraints += map(str, range(len(tied)))
    types = [llvm.struct(*outputs)] if len(outputs) > 1 else outputs
    assembly = inline_ptx(build, _code(op), constraints, [*read, *tied], types)
    values = unpacked_results(build, assembly.results, len(outputs))
    for old, new in zip(changed, values, strict=False):
        _use_from_here(op, old, new)
    return values[len(changed) :]

"""Removing ops, and cutting the chains of values that keep others alive."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from mlir_lens.ir import Value
from mlir_lens.reducer.changes import Change, erasing, indent_start
from mlir_lens.reducer.program import WrittenOp
from mlir_lens.reducer.stand_ins import StandIns
from mlir_lens.text.edits import Edit


def removable(stand_ins: StandIns, depth: int) -> list[WrittenOp]:
    return [each for each in stand_ins.program.ops.values() if each.depth == depth and not each.is_terminator]


def removing(stand_ins: StandIns, chosen: Sequence[WrittenOp]) -> Change:
    """An op stays if one that stays needs its symbol, or a result for which no earlier value can stand in."""
    program, gone = stand_ins.program, set(chosen)

    def stays(user: WrittenOp) -> bool:
        return gone.isdisjoint(user.outwards())

    def needed(written: WrittenOp) -> Iterator[Value]:
        return (result for result in written.op.results if any(stays(use.user) for use in program.uses[result]))

    def must_stay(written: WrittenOp) -> bool:
        return any(map(stays, program.referrers(written))) or any(
            not stand_ins.earlier(result, written, gone) for result in needed(written)
        )

    is_settled = False
    while not is_settled:
        is_settled = True
        for written in reversed(chosen):
            if written in gone and must_stay(written):
                gone.remove(written)
                is_settled = False
    change: Change = []
    for written in gone:
        change.append(erasing(program.text, written.span))
        for result in needed(written):
            if other := stand_ins.earlier(result, written, gone):
                change += program.renaming(result, other.name)
    return change


def _used_results(stand_ins: StandIns) -> Iterator[tuple[WrittenOp, list[Value]]]:
    for written in stand_ins.program.ops.values():
        if used := [result for result in written.op.results if stand_ins.program.uses[result]]:
            yield written, used


def results_as_arguments(stand_ins: StandIns) -> Iterator[Change]:
    for written, used in _used_results(stand_ins):
        if change := stand_ins.as_arguments(used, written):
            yield [*change, erasing(written.text, written.span)]


def defining_placeholders(stand_ins: StandIns, values: Sequence[Value], place: WrittenOp) -> Change | None:
    """They are written before `place`."""
    text, lines = place.text, []
    change: Change = []
    for value in values:
        name = stand_ins.name_for(value, place)
        if not (line := stand_ins.placeholder(value, name)):
            return None
        lines.append(line + ("\r\n" if "\r\n" in text else "\n"))
        change += stand_ins.program.renaming(value, name)
    start = indent_start(text, place.span.start)
    return [*change, Edit(start, start, indent("".join(lines), text[start : place.span.start]))]


def results_from_nothing(stand_ins: StandIns) -> Iterator[Change]:
    """Only where that frees another op, since the user's own op reads better than a placeholder."""
    for written, used in _used_results(stand_ins):
        frees_ops = written.children or any(use.value.raw_owner in stand_ins.program.ops for use in written.operands)
        if frees_ops and (change := defining_placeholders(stand_ins, used, written)):
            yield [*change, erasing(written.text, written.span)]


def bypassing(stand_ins: StandIns) -> Iterator[Change]:
    """An op's users take one of its operands."""
    for written, used in _used_results(stand_ins):
        type = stand_ins.type_of(used[0])
        for value in dict.fromkeys(use.value for use in written.operands) if len(used) == 1 else ():
            other = stand_ins.type_of(value)
            if value.name and (type == other if type and other else stand_ins.may_guess):
                yield [*stand_ins.program.renaming(used[0], value.name), erasing(written.text, written.span)]

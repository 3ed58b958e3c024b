"""Dropping operands, arguments and results, each with the parts of other ops that must agree with it."""

from collections.abc import Iterator

from mlir_lens.document.scopes import stem
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.reducer.brackets import bracketed, listing, lists_naming, position_of, result_types, rows_in
from mlir_lens.reducer.changes import Change, Cut
from mlir_lens.reducer.program import Program, Use, Written, WrittenOp
from mlir_lens.reducer.stand_ins import StandIns, signature_row
from mlir_lens.text.edits import Edit


def without_name(written: Written, offset: int) -> Change:
    """The operand or argument that is named there, with its type and its share of the generic form's segments."""
    change: Change = [Cut(*place) for place in lists_naming(written.row, offset)]
    if not isinstance(written, WrittenOp) or not written.is_generic:
        return change
    remaining = sum(use.span.start < offset for use in written.operands)
    for row in rows_in(written.row):
        if (at := position_of(OPERAND_SEGMENTS, row)) is not None and at + 3 < len(row):
            for size in (piece for piece in row[at + 3].inner if piece.text.isdecimal()):
                if (remaining := remaining - int(size.text)) < 0:
                    return [*change, Edit(size.start, size.end, str(int(size.text) - 1))]
    return change


def _without_operand(written: WrittenOp, from_end: int) -> Change:
    """Counted from the end, where calls, launches and loops have the operands that they pass on."""
    operands = written.operands
    return without_name(written, operands[-from_end].span.start) if from_end <= len(operands) else []


def _exits(written: WrittenOp) -> list[WrittenOp]:
    return [child for child in written.children if child.is_terminator and not child.op.successors]


def dropping_operands(stand_ins: StandIns) -> Iterator[Change]:
    for written in stand_ins.program.ops.values():
        if written.op.kind.is_registered and not written.op.is_opaque:
            uses = _dispensable(written) if stand_ins.program.is_valid(written) else []
        else:
            may_drop = stand_ins.may_guess or (written.is_generic and not written.is_terminator)
            uses = written.operands if may_drop and not written.is_function else []
        yield from (without_name(written, use.span.start) for use in uses)


def _dispensable(written: WrittenOp) -> list[Use]:
    """Some verifiers let indices, or the inputs of a result, be missing. That would plant a fault of its own."""
    op = written.op
    takes_any = not op.results and not written.is_terminator
    groups = [
        group.name
        for group in op.kind.operands.all
        if group.arity == "optional" or (group.arity != "one" and takes_any and "indices" not in group.name.lower())
    ]
    values = [value.defined for name in groups for value in op.operand_group(name)]
    return [use for use in written.operands if use.value in values]


def dropping_arguments(stand_ins: StandIns) -> Iterator[Change]:
    """Of functions. One that is used gives way to an earlier one of its type."""
    program = stand_ins.program
    for function in program.ops.values():
        if not function.is_function or not (signature := signature_row(function)):
            continue
        parameters = bracketed(signature[1])
        entry = next((block for region in function.op.regions for block in region.raw_blocks), None)
        arguments = stand_ins.arguments_of(entry) if entry else []
        for at in range(count := len(parameters.elements)):
            change: Change = [Cut(parameters, at)]
            if at < len(arguments) and program.uses[arguments[at]]:
                other = function.children and stand_ins.earlier(arguments[at], function.children[0])
                if not other or other is arguments[at]:
                    continue
                change += program.renaming(arguments[at], other.name)
            if entry and at < len(arguments) and (label := program.label(entry)):
                change += without_name(label, label.name_spans[at + 1].start)
            for caller in program.referrers(function):
                change += _without_operand(caller, count - at)
            yield change


def _without_result(program: Program, written: WrittenOp, at: int) -> Change | None:
    """In the op's own text."""
    results, types, equals = written.op.results, result_types(written.row), position_of("=", written.row)
    if at >= len(results) or program.uses[results[at]] or not equals or not written.item.form.result_counts:
        return None
    if types is None or len(types.elements) != len(results):
        return None
    names = listing(written.row[:equals], Edit(written.span.start, written.row[equals + 1].start, ""))
    name = stem(results[at].name)
    position = written.item.names.index(name)
    others = [result for result in results if stem(result.name) == name and result is not results[at]]
    if not others:
        return [Cut(types, at), Cut(names, position)]
    is_group = len(others) > 1
    change: Change = [Cut(types, at), Edit(*names.elements[position], f"{name}:{len(others)}" if is_group else name)]
    for number, other in enumerate(others):
        change += program.renaming(other, f"{name}#{number}" if is_group else name)
    return change


def dropping_results(stand_ins: StandIns) -> Iterator[Change]:
    program = stand_ins.program
    for written in program.ops.values():
        if written.is_function:
            yield from _without_returned(program, written)
        elif not written.op.is_opaque or stand_ins.may_guess:
            for at in range(count := len(written.op.results)):
                if change := _without_result(program, written, at):
                    change += (part for exit in _exits(written) for part in _without_operand(exit, count - at))
                    yield change + _without_carried(stand_ins, written, count - at)


def _without_carried(stand_ins: StandIns, loop: WrittenOp, from_end: int) -> Change:
    """The body uses the initial value instead."""
    blocks = [region.raw_blocks[0] for region in loop.op.regions if region.raw_blocks]
    if not blocks or from_end > min(len(loop.operands), len(blocks[0].raw_arguments)):
        return []
    argument = blocks[0].raw_arguments[-from_end]
    change = _without_operand(loop, from_end)
    change += stand_ins.program.renaming(argument, loop.operands[-from_end].value.name)
    if label := stand_ins.program.label(blocks[0]):
        change += without_name(label, label.name_spans[argument.index + 1].start)
    return change


def _without_returned(program: Program, function: WrittenOp) -> Iterator[Change]:
    signature = signature_row(function)
    if not signature or not (types := result_types(signature)):
        return
    for at in range(count := len(types.elements)):
        calls = [_without_result(program, caller, at) for caller in program.referrers(function)]
        if all(calls):
            returns = [_without_operand(exit, count - at) for exit in _exits(function)]
            yield [Cut(types, at), *(part for change in (*calls, *returns) for part in change or ())]

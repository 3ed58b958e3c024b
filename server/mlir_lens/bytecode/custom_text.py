"""A valid program in custom form, for its own release or for another."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Any

from mlir_lens.document import Chunk, programs
from mlir_lens.ir import Attribute, Operation, Unknowable
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.printing.printer import Printer
from mlir_lens.syntax.printing.whole_printer import print_program

_ATTEMPTS = 3


class _LocatingPrinter(Printer):
    def __init__(self, *arguments: Any, generic_ops: Collection[Operation], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._generic_ops = generic_ops

    def op(self, op: Operation) -> None:
        super().op(op)
        if op.location:
            self.write(f" {op.location}")

    def op_without_results(self, op: Operation) -> None:
        if op not in self._generic_ops:
            super().op_without_results(op)
            return
        outer, self.default_dialect = self.default_dialect, ""
        self.generic(op)
        self.default_dialect = outer


def _printed(program: Operation, generic_ops: Collection[Operation] = (), *, is_generic: bool = False) -> str:
    printer = partial(_LocatingPrinter, generic_ops=generic_ops)
    return print_program(program, is_generic=is_generic, make_printer=printer).removesuffix("\n") + "\n"


def _readable_program(chunk: Chunk) -> Operation | None:
    has_errors = programs.reading_errors(chunk, allows_unregistered=True) or programs.unknown_syntax_errors(chunk)
    return None if has_errors else chunk.program


def valid_program(text: str, context: Context) -> Operation | None:
    program = _readable_program(chunk := Chunk(text, context))
    return None if program is None or programs.verification_errors(chunk) else program


def faithful_text(program: Operation, context: Context) -> str | None:
    """An op is in generic form if its custom form would lose something. None if that cannot be pinned on single ops."""
    generic_ops: set[Operation] = set()
    for _ in range(_ATTEMPTS):
        try:
            text = _printed(program, generic_ops)
        except Unknowable:  # an attribute that we could not judge is not what a printer expects
            return None
        if (again := _readable_program(Chunk(text, context))) is None:
            return None
        if not (changed := _changed_ops(program, again)):
            return text
        hidden = changed & generic_ops  # in a region that the custom form of their parent leaves out
        generic_ops |= changed | set(filter(None, (op.parent for op in hidden)))
    return None


def _stated(op: Operation) -> dict[str, Attribute]:
    return {name: value for name, value in op.attributes.items() if value is not op.kind.implied.get(name)}


def _outline(op: Operation) -> object:
    regions = [[(block.argument_types, len(block.ops)) for block in region.blocks] for region in op.regions]
    return op.name, op.result_types, _stated(op), regions


def _pairs(op: Operation, other: Operation) -> Iterator[tuple[Operation, Operation]]:
    pending = [(op, other)]
    while pending:
        yield (pair := pending.pop())
        pending += zip(pair[0].children(), pair[1].children(), strict=False)


def _defined_by(op: Operation) -> list[object]:
    blocks = [block for region in op.regions for block in region.blocks]
    return [*op.results, *blocks, *(argument for block in blocks for argument in block.arguments)]


def _used_by(op: Operation) -> list[object]:
    return [*(operand.defined for operand in op.operands), *op.successors]


def _changed_ops(program: Operation, again: Operation) -> set[Operation]:
    pairs = list(_pairs(program, again))
    twins = {
        ours: theirs for op, other in pairs for ours, theirs in zip(_defined_by(op), _defined_by(other), strict=False)
    }
    return {
        op
        for op, other in pairs
        if _outline(op) != _outline(other) or list(map(twins.get, _used_by(op))) != _used_by(other)
    }


def text_for(context: Context, program: Operation, own_text: str) -> str | None:
    """For a release other than the program's, if it can say the same: in the same words, or in its own."""
    if valid_program(own_text, context):
        return own_text
    for op in program.walk():
        other = context.definition(op.name)
        if op.kind.is_registered and (other is None or (_stated(op).keys() & op.kind.inherent) - other.inherent):
            return None
    same = valid_program(_printed(program, is_generic=True), context)
    return faithful_text(same, context) if same else None

"""The fix for a bank conflict: it makes the rows of the buffer longer."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.costs.counting import Conflict, Piece, cost_of
from mlir_lens.analysis.costs.kernels import WHILE_TYPING, AccessCost
from mlir_lens.analysis.costs.tallies import Doubt
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.analysis.program import ops_in
from mlir_lens.document import Chunk, Document
from mlir_lens.document.rewriting.attempts import errors_in
from mlir_lens.document.rewriting.rereading import is_harmless
from mlir_lens.ide.costs.hints import kernels_shown
from mlir_lens.ide.costs.kernels import Kernel, kernels_in
from mlir_lens.ide.costs.padded_types import CannotPad, Padding, global_named_by
from mlir_lens.ide.costs.respelling import respelled, values_in
from mlir_lens.ide.lowerings import op_at
from mlir_lens.interfaces.memory import PartialAccess
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.targets import Chip
from mlir_lens.targets.limits import limits_of
from mlir_lens.text.edits import Edit, Span, apply_edits

_MOST_BYTES_ADDED = 128
_MOST_TRIES = 4
_LONGEST_CHUNK = 200_000
"""Each try reads it again."""


class PadFix(NamedTuple):
    title: str
    edits: list[Edit]


def _promising(conflict: Conflict, type: MemRefType, chip: Chip, *, writes: bool) -> Iterator[int]:
    """The numbers of elements that would spread the worst subgroup over the banks, and keep its accesses as wide."""
    (width, offsets), size = conflict.piece, DEFAULT_LAYOUT.size_of(type.element)
    row = size * type.shape[-1]
    for added in range(size, _MOST_BYTES_ADDED + 1, size) if row else ():
        moved = Piece(width, tuple(None if each is None else each + each // row * added for each in offsets))
        cost = cost_of([moved], MemorySpace.WORKGROUP, chip, writes=writes)
        if cost.badness == (1,) and cost.piece.width == width:
            yield added // size


def _stays_in_its_rows(before: AccessCost, after: AccessCost) -> bool:
    """A vector that runs past the end of a row, or is cut off there, would meet the padding."""
    if before.tally is None or after.tally is None or before.tally.doubt:
        op = before.site.op
        moves_a_vector = any(isinstance(type, ir.VectorType) for type in (*op.operand_types, *op.result_types))
        return not moves_a_vector and not PartialAccess.of(op.kind)
    return not before.tally.is_outside and before.tally.moved_bytes == after.tally.moved_bytes


def _is_no_worse(before: AccessCost, after: AccessCost) -> bool:
    old, new = (each.tally and each.tally.worst for each in (before, after))
    return not old or bool(new and new.badness <= old.badness and new.piece.width >= old.piece.width)


def _fits(kernel: Kernel) -> bool:
    static, total = kernel.static_bytes, kernel.static_bytes + (kernel.added_bytes or 0)
    return all(static <= each.static_memory and total <= each.memory for each in map(limits_of, kernel.targets.chips))


class _Trial:
    """Reads the padded text again, and analyses each kernel that it bears on."""

    def __init__(self, document: Document, chunk: Chunk, mended: Operation) -> None:
        self._document, self._chunk, self._mended = document, chunk, mended
        self._kernels = kernels_in(chunk, document.chips)
        self._costs: dict[Kernel, list[AccessCost]] = {}

    def succeeds(self, padding: Padding, edits: Sequence[Edit]) -> bool:
        padded = Chunk(apply_edits(self._chunk.text, edits), self._chunk.context)
        padded.settle()
        meant = [
            padding.types[each][1] if each in padding.types else each.type for each in values_in(self._chunk.module)
        ]
        if errors_in(padded) or meant != [each.type for each in values_in(padded.module)]:
            return False
        users = {user for each in padding.types if isinstance(each, Value) for user in each.users}
        pairs = zip(self._kernels, kernels_in(padded, self._document.chips), strict=True)
        return all(self._improves(old, new, users) for old, new in pairs if self._runs_any(old, users))

    @staticmethod
    def _runs_any(kernel: Kernel, ops: set[Operation]) -> bool:
        return any(op in ops for function in kernel.plan.functions() for op in ops_in(function))

    def _improves(self, old: Kernel, new: Kernel, users: set[Operation]) -> bool:
        if old not in self._costs:
            self._costs[old] = old.costs(WHILE_TYPING)
        before, after = self._costs[old], new.costs(WHILE_TYPING)
        if not _fits(new) or len(before) != len(after) or any(each.doubt is Doubt.BUDGET for each in before):
            return False
        pairs = [pair for pair in zip(before, after, strict=True) if pair[0].site.op in users]
        pairs = [pair for pair in pairs if pair[0].site.space is MemorySpace.WORKGROUP]
        left = (new.cost for old, new in pairs if old.site.op is self._mended and old.cost)
        is_mended = all(cost and cost.badness == (1,) for cost in left)
        return is_mended and all(_stays_in_its_rows(*pair) and _is_no_worse(*pair) for pair in pairs)


def _buffer_of(access: AccessCost, chunk: Chunk) -> tuple[Value, str] | None:
    """With its name."""
    if not (buffer := access.tally and access.tally.buffer):
        return None
    results = (result for op in chunk.module.walk() for result in op.results)
    addresses = (each for each in results if global_named_by(each) is buffer.origin)
    value = buffer.origin if isinstance(buffer.origin, Value) else next(addresses, None)
    return (value, buffer.name) if value else None


def _fix(document: Document, kernel: Kernel, access: AccessCost, conflict: Conflict) -> PadFix | None:
    chunk, op = kernel.chunk, access.site.op
    buffer, name = _buffer_of(access, chunk) or (None, "")
    if not (
        buffer and kernel.chip and isinstance(type := buffer.type, MemRefType) and type.has_static_shape and type.rank
    ):
        return None
    trial, writes = _Trial(document, chunk, op), not op.results
    alignment, size = Padding(chunk.module, buffer, 1).alignment, DEFAULT_LAYOUT.size_of(type.element)
    aligned = (each for each in _promising(conflict, type, kernel.chip, writes=writes) if each * size % alignment == 0)
    for elements in islice(aligned, _MOST_TRIES):
        padding = Padding(chunk.module, buffer, elements)
        edits = respelled(chunk, padding.types)
        placed = [edit.shifted(chunk.start) for edit in edits]
        if trial.succeeds(padding, edits) and is_harmless(document, placed):
            return PadFix(
                f"Pad the rows of {name} from {type.shape[-1]} to {type.shape[-1] + elements} elements", placed
            )
    return None


def pad_fix_at(document: Document, offset: int) -> PadFix | None:
    """For the access there, where padding removes its conflict, keeps the meaning, and makes nothing else worse."""
    op, chunk = op_at(document, offset), document.chunk_at(offset)
    chunk.settle()
    if len(chunk.text) > _LONGEST_CHUNK or errors_in(chunk):
        return None
    for kernel in kernels_shown(document, Span(offset, offset)):
        for access in kernel.costs(WHILE_TYPING):
            if access.site.op is op and isinstance(access.cost, Conflict) and access.cost.ways > 1:
                try:
                    return _fix(document, kernel, access, access.cost)
                except (CannotPad, ir.Unknowable):
                    return None
    return None

"""Takes the transposes and broadcasts out of a transfer's map, as ops of their own."""

from collections.abc import Sequence

from mlir_lens.dialects.vector.types import Extent, extents, loop_positions, vector_of
from mlir_lens.ir import Operation, Value, VectorType
from mlir_lens.ir.affine import Dim
from mlir_lens.passes.conversions.vector_to_llvm.building import broadcast, require_unmasked, transposed
from mlir_lens.passes.conversions.vector_to_llvm.rewrites.transfers import TRANSFERS
from mlir_lens.passes.conversions.vector_to_scf.rows import Transfer
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


def _transfer(op: Operation) -> Transfer:
    require_unmasked(op)
    transfer = Transfer.of(op)
    if not transfer.along or not transfer.moves_scalars:
        raise Refusal
    return transfer


def _minor_places(transfer: Transfer) -> list[int] | None:
    """For each dimension, its place among the base's last ones. Broadcasts fill the gaps."""
    first = len(transfer.indices) - len(transfer.along)
    places = [each.position - first if isinstance(each, Dim) else None for each in transfer.along]
    if any(place is not None and place < 0 for place in places):
        return None
    gaps = (place for place in range(len(places)) if place not in places)
    return [next(gaps) if place is None else place for place in places]


def _inverse(order: Sequence[int]) -> list[int]:
    return sorted(range(len(order)), key=order.__getitem__)


def _reordered(op: Operation, build: Rewriter, order: Sequence[int]) -> Sequence[Value]:
    transfer = Transfer.of(op).with_dimensions(order)
    if transfer.padding:
        return [transposed(build, transfer.read(build), _inverse(order))]
    return transfer.write(build, transposed(build, op.operands[0], order))


def in_memory_order(op: Operation, build: Rewriter) -> Sequence[Value]:
    """Only then is a row of the mask that of a row of the vector."""
    return _reordered(op, build, _inverse([getattr(each, "position", -1) for each in Transfer.of(op).along]))


@patterns.lowers(*TRANSFERS)
def permutation(op: Operation, build: Rewriter) -> Sequence[Value]:
    places = _minor_places(_transfer(op))
    if places is None or places == sorted(places):
        raise Refusal
    return _reordered(op, build, _inverse(places))


@patterns.lowers("vector.transfer_read")
def leading_broadcasts(op: Operation, build: Rewriter) -> Value:
    transfer = _transfer(op)
    rank = transfer.type.rank
    count = next((at for at, each in enumerate(transfer.along) if isinstance(each, Dim)), rank)
    rest = transfer.with_dimensions(range(count, rank))
    first = len(rest.indices) - len(rest.along)
    if not count or first < 0:
        raise Refusal
    if any(isinstance(each, Dim) and each.position != at for at, each in enumerate(rest.along, first)):
        raise Refusal
    return broadcast(build, rest.read(build), transfer.type)


def _with_leading_ones(build: Rewriter, vector: Value, count: int) -> Value:
    type = vector.typed(VectorType)
    return broadcast(build, vector, vector_of([*[Extent(1)] * count, *extents(type)], type.element))


@patterns.lowers("vector.transfer_write")
def skipped_dimensions(op: Operation, build: Rewriter) -> Sequence[Value]:
    """The vector gets a dimension of size 1 for each inner one of the base that it does not run along."""
    transfer = _transfer(op)
    if _minor_places(transfer) is not None:
        raise Refusal
    used = loop_positions(transfer.map)
    skipped = [at for at in range(min(used), len(transfer.indices)) if at not in used]
    count, vector = len(skipped), _with_leading_ones(build, op.operands[0], len(skipped))
    wider = transfer._replace(
        type=vector.typed(VectorType),
        along=(*map(Dim, skipped), *transfer.along),
        in_bounds=[*[True] * count, *transfer.in_bounds],
    )
    if transfer.mask:
        mask = _with_leading_ones(build, transfer.mask, count)
        wider = wider._replace(mask=transposed(build, mask, _inverse([*skipped, *sorted(used)])))
    return wider.write(build, vector)

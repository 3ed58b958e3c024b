"""What a plug-in says that an op does to memory and to its regions. Each statement is held against the op.

Where the text may be what does not fit, as with a wrong number of indices, that is `Unknowable` and no fault.
"""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis.intervals import width_of
from mlir_lens.api.results import checked
from mlir_lens.interfaces.loops import AffineBound, Counting
from mlir_lens.interfaces.memory import Access, Part
from mlir_lens.interfaces.running import Transfer
from mlir_lens.ir import MemRefType, Operation, Region, Type, Unknowable, Value, affine


class Load(NamedTuple):
    buffer: Value
    indices: Sequence[Value]
    into: Value | None = None
    """The result that is just what has been read, if one is."""


class Store(NamedTuple):
    buffer: Value
    indices: Sequence[Value]
    value: Value | None = None
    """The operand that is stored as it is, if one is."""


class Atomic(NamedTuple):
    buffer: Value
    indices: Sequence[Value]
    kind: str | None = None
    """As `memref.atomic_rmw` names it, if the op combines the element with `value` in one of those ways."""
    value: Value | None = None
    into: Value | None = None
    """The result that is the old element, if one is."""


class View(NamedTuple):
    """The result has the strides of `source`, and starts at `offsets`, or else where that does."""

    source: Value
    offsets: Sequence[Value] = ()


class Loop(NamedTuple):
    """It counts from `first` while it is below `end`, as `scf.for` does."""

    first: Value | int
    end: Value | int
    step: Value | int = 1


def _operand(op: Operation, given: object) -> Value:
    if (value := checked(given, Value)) not in op.operands:
        raise ValueError(f"it names a value that is no operand of {op.name}")
    return value


def _place(op: Operation, buffer: object, indices: Sequence[object], *, may_lack: bool = False) -> MemRefType:
    type = _operand(op, buffer).type
    if not isinstance(type, MemRefType) or not type.has_rank:
        raise Unknowable("its buffer is no ranked memref")
    if any(_operand(op, each).type is not ir.INDEX for each in indices):
        raise Unknowable("its indices are not of the type index")
    if len(indices) != type.rank and (indices or not may_lack):
        raise Unknowable(f"it has {len(indices)} indices for a memref of rank {type.rank}")
    return type


def _span(buffer: MemRefType, moved: Type) -> tuple[int, ...]:
    if moved is buffer.element:
        return ()
    is_vector = isinstance(moved, ir.VectorType) and not moved.scalable and moved.element is buffer.element
    if not (isinstance(moved, ir.VectorType) and is_vector and 0 < moved.rank <= buffer.rank):
        raise Unknowable(f"{moved} is neither an element of {buffer} nor a vector of them")
    return moved.shape


def transfer_of(op: Operation, given: object) -> Transfer:
    if not isinstance(given, Load | Store | Atomic):
        raise TypeError(f"it gave {type(given).__name__} where Load, Store or Atomic is needed")
    buffer = _place(op, given.buffer, indices := tuple(given.indices))
    result = None if isinstance(given, Store) else given.into
    operand = None if isinstance(given, Load) or given.value is None else _operand(op, given.value)
    if result is not None and result not in op.results:
        raise ValueError(f"`into` is no result of {op.name}")
    spans = [_span(buffer, each.type) for each in (result, operand) if each]
    if isinstance(given, Atomic):
        if any(spans):
            raise Unknowable("an atomic takes only one element")
        kind = None if given.kind is None else checked(given.kind, str)
        return Transfer(Access(given.buffer, indices, writes=True, is_atomic=True), result, operand, kind)
    is_load, span = isinstance(given, Load), spans[0] if spans else ()
    access = Access(
        given.buffer, indices, reads=is_load, writes=not is_load, stored=operand, span=span, is_result=bool(result)
    )
    return Transfer(access, result, operand)


def part_of(op: Operation, given: object) -> Part:
    view = checked(given, View)
    source = _place(op, view.source, offsets := tuple(view.offsets), may_lack=True)
    match op.result_types:
        case [MemRefType() as type] if type.has_rank and (type.rank, type.element) == (source.rank, source.element):
            return Part(view.source, offsets)
    raise Unknowable("its result is not one memref with the rank and the elements of its source")


def _yields_results(op: Operation, region: Region) -> bool:
    end = region.entry.raw_last if len(region.blocks) == 1 else None
    yielded = end.operand_types if end and end.has_trait("IsTerminator") else ()
    return len(region.blocks) <= 1 and yielded == op.result_types


def _require_regions(op: Operation, counts: Sequence[int]) -> None:
    if len(op.regions) not in counts:
        raise ValueError(f"{op.name} must have {' or '.join(map(str, counts))} regions")
    if not all(_yields_results(op, region) for region in op.regions):
        raise Unknowable("a region of it is not one block that yields its results")


def counting_of(op: Operation, given: object) -> Counting:
    loop = checked(given, Loop)
    _require_regions(op, [1])
    arguments, carried = op.regions[0].entry.argument_types, op.operand_types[len(op.operands) - len(op.results) :]
    if not arguments or not width_of(arguments[0]) or not arguments[1:] == carried == op.result_types:
        raise Unknowable("its body does not take a counter and the values that it carries")
    if any(not isinstance(each, int) and _operand(op, each).type is not arguments[0] for each in loop):
        raise Unknowable("its bounds do not have the type of its counter")
    first, end = (
        AffineBound(ir.AffineMapAttr(0, 0, (affine.Constant(each),)), ()) if isinstance(each, int) else each
        for each in loop[:2]
    )
    return Counting(first, end, loop.step)


def condition_of(op: Operation, given: object) -> Value:
    if (condition := _operand(op, given)).type is not ir.I1:
        raise TypeError(f"the condition of {op.name} must be an i1")
    _require_regions(op, [1, 2])
    has_arguments = any(block.arguments for region in op.regions for block in region.blocks)
    if has_arguments or (op.results and len(op.regions) == 1):
        raise Unknowable("a region of it has arguments, or it has results and only one region")
    return condition

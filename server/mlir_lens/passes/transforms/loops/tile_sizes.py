"""The tile sizes that mlir-opt chooses for a cache: the more the nest's data exceeds it, the larger they are."""

import math
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.dependences.constraints import range_of
from mlir_lens.analysis.dependences.iterations import Iteration
from mlir_lens.analysis.effects import accesses_of
from mlir_lens.interfaces.memory import Access
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.passes.transforms.loops.affine_bounds import constant_trips

DEFAULT_SIZE = 4


def _bytes_of(element: Type) -> float:
    scalar = ir.element_of(element)
    if not isinstance(scalar, ir.IntegerType | ir.FloatType):
        return math.inf
    return math.ceil(scalar.width * math.prod(element.shape if isinstance(element, ir.VectorType) else ()) / 8)


def _extent(loop: Operation, users: Sequence[tuple[Operation, Access]], dimension: int) -> float:
    """Between the least and the greatest subscript."""
    low, high = math.inf, -math.inf
    for op, access in users:
        run = Iteration(loop, op, 0)
        subscript = run.subscripts(access)[dimension]
        if found := range_of(subscript, run.zero, run.not_negative):
            low, high = min(low, found.low), max(high, found.high)
    if high - low == math.inf:  # it may still be a fixed distance from a symbol
        first, last = (Iteration(loop, users[at][0], at) for at in (0, -1))
        gap = last.subscripts(users[-1][1])[dimension].plus(first.subscripts(users[0][1])[dimension], -1)
        if found := range_of(gap, first.zero + last.zero, first.not_negative + last.not_negative):
            return max(-found.low, found.high) + 1
    return max(0, high - low + 1)


def _footprint(loop: Operation, enough: int) -> float:
    """The bytes of a box around the affine accesses to each buffer, or any number up to `enough` if they are fewer."""
    users: dict[Value, list[tuple[Operation, Access]]] = {}
    for op in loop.walk():
        for access in accesses_of(op):
            if access.map:
                users.setdefault(access.buffer, []).append((op, access))
    types = {buffer: buffer.typed(MemRefType) for buffer in users}
    shapes = {buffer: [math.inf if n == ir.DYNAMIC else n for n in type.shape] for buffer, type in types.items()}

    def total() -> float:
        return sum(math.prod(shape) * _bytes_of(types[each].element) for each, shape in shapes.items() if all(shape))

    if total() > enough:
        for buffer, shape in shapes.items():
            shape[:] = [min(size, _extent(loop, users[buffer], at)) for at, size in enumerate(shape)]
    return total()


def _dividing(size: int, trips: int | None) -> int:
    if trips is None:
        return size
    most = min(size, trips // 2) if trips > 1 else size
    return next(each for each in range(most, 0, -1) if trips % each == 0)


def sizes_for_cache(nest: Sequence[Operation], cache_bytes: int) -> list[int]:
    footprint = _footprint(nest[0], cache_bytes) if cache_bytes else 0
    if footprint <= cache_bytes:
        return [1] * len(nest)
    sizes = [DEFAULT_SIZE] * len(nest)
    if footprint < 2**40:
        excess = math.ceil(footprint / cache_bytes)
        even = math.floor(excess ** (1 / len(nest)))
        sizes = [*[even] * (len(nest) - 1), max(1, excess // even ** (len(nest) - 1))]
    return [_dividing(size, constant_trips(loop)) for size, loop in zip(sizes, nest, strict=True)]

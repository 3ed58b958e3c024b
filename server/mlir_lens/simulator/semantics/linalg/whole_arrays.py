"""softmax, pack and unpack, which have no body."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from mlir_lens import ir
from mlir_lens.dialects.linalg.packing import packed_shape
from mlir_lens.ir import Operation, Value
from mlir_lens.simulator import memrefs, numbers, tensors, values
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, rearranged

dialect = SimulatedDialect("linalg")


def _contents(machine: Machine, value: Value) -> Lanes:
    (held,) = machine.read([value])
    return memrefs.contents(machine, held, ir.element_of(value.type)) if isinstance(held, MemRef) else held


def _require_shape(machine: Machine, value: Value, shape: Sequence[int]) -> None:
    (held,) = machine.read([value])
    sizes = memrefs.shape_of(machine, held) if isinstance(held, MemRef) else tensors.sizes_of(held, value.type)
    if list(sizes) != list(shape):
        raise machine.fault(f"shapes disagree: {tensors.name_of(value)} has {list(sizes)}, and needs {list(shape)}")


@dialect.runs("linalg.softmax")
def softmax(op: Operation, machine: Machine, _: Datum, output: Datum) -> list[Datum]:
    """As MLIR decomposes it: the maximum is subtracted first, and each step is rounded."""
    input, type = _contents(machine, op.operands[0]), ir.element_of(op.operands[1].type)
    _require_shape(machine, op.operands[1], input.data.shape[1:])
    axis, data = 1 + op.integer("dimension"), numbers.widened(input.data, type)

    def rounded(exact: Array) -> Array:
        return numbers.widened(numbers.fit(exact, type), type)

    powers = rounded(np.exp(rounded(data - np.fmax.reduce(data, axis, keepdims=True, initial=np.nan))))
    total = reduce(lambda left, right: rounded(left + right), np.moveaxis(powers, axis, 0), np.zeros(1))
    result = Lanes(numbers.fit(powers / np.expand_dims(total, axis) if powers.size else powers, type))
    if input.undefined is not None:
        result = values.derived(result.data, Lanes(data, input.undefined.max(axis, keepdims=True, initial=0)))
    result = machine.run.roundings.of_function(op, result, type)
    if isinstance(output, MemRef):
        memrefs.fill(machine, output, type, result)
    return [result] if op.results else []


class _Tiling:
    def __init__(self, op: Operation, machine: Machine, shape: Sequence[int], packed: Value) -> None:
        sizes = tensors.integers(machine, machine.read_mixed("static_inner_tiles", "inner_tiles"), "a tile's size")
        if min(sizes, default=1) < 1:
            raise machine.fault(f"has a tile of size {min(sizes)}")
        tiles = dict(zip(op.integers("inner_dims_pos"), sizes, strict=True))
        order = op.integers("outer_dims_perm") if "outer_dims_perm" in op.attributes else ()
        _require_shape(machine, packed, packed_shape(shape, tiles, order))
        pairs = [(-(-size // tiles.get(at, 1)), tiles.get(at, 1)) for at, size in enumerate(shape)]
        self.whole = [count * tile for count, tile in pairs]
        """The shape, rounded up to whole tiles."""
        self.split = [size for pair in pairs for size in pair]
        """Each dimension as a number of tiles, and the size of one."""
        inner = [*tiles, *(at for at in range(len(shape)) if at not in tiles)]
        self.axes = [0, *(1 + 2 * at for at in order or range(len(shape))), *(2 + 2 * at for at in inner)]
        """Those of `split` in the packed order, after the lanes' own."""


@dialect.runs("linalg.pack")
def pack(op: Operation, machine: Machine, source: Lanes, destination: Lanes, *_: Lanes) -> Lanes:
    shape = source.data.shape[1:]
    tiling = _Tiling(op, machine, shape, op.operands[1])
    if tiling.whole != list(shape):
        if not (padding := machine.group(op, "padding_value")):
            raise machine.fault(f"the tiles do not divide the shape {list(shape)}, and there is no padding value")
        source = tensors.with_window(tensors.splat(machine, padding[0], tiling.whole), list(map(slice, shape)), source)
    packed = destination.data.shape[1:]
    return rearranged(
        lambda data: data.reshape(len(data), *tiling.split).transpose(tiling.axes).reshape(len(data), *packed), source
    )


@dialect.runs("linalg.unpack")
def unpack(op: Operation, machine: Machine, source: Lanes, destination: Lanes, *_: Lanes) -> Lanes:
    shape = destination.data.shape[1:]
    tiling = _Tiling(op, machine, shape, op.operands[0])

    def joined(data: Array) -> Array:
        tiles = data.reshape(len(data), *(tiling.split[axis - 1] for axis in tiling.axes[1:]))
        return tiles.transpose(np.argsort(tiling.axes)).reshape(len(data), *tiling.whole)[:, *map(slice, shape)]

    return rearranged(joined, source)

"""The tensor dialect."""

from collections.abc import Sequence
from math import prod

import numpy as np

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import reassociation_of
from mlir_lens.dialects.common.slices import dropped_dimensions
from mlir_lens.ir import Operation, TensorType
from mlir_lens.simulator import loop_nests, numbers, tensors, values
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import composites, elementwise
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes, for_each_lane, index, rearranged

dialect = SimulatedDialect("tensor")
dialect.runs("tensor.bitcast")(elementwise.bitcast)


def _listed(machine: Machine, name: str) -> list[int]:
    return tensors.integers(machine, machine.read_mixed(f"static_{name}", name), f"one of its {name}")


def _joined(parts: Sequence[Lanes], axis: int) -> Lanes:
    count = max(len(part.data) for part in parts)
    return rearranged(lambda *each: np.concatenate([for_each_lane(part, count) for part in each], 1 + axis), *parts)


# New tensors


@dialect.runs("tensor.empty")
def empty(op: Operation, machine: Machine, *dynamic_sizes: Lanes) -> Lanes:
    type = op.result.typed(TensorType)
    return tensors.splat(
        machine,
        values.filled(type.element, machine.cause(f"it comes from this '{op.name}', whose elements have no value")),
        tensors.shape_given(machine, type, dynamic_sizes),
    )


@dialect.runs("tensor.splat")
def splat(op: Operation, machine: Machine, element: Lanes, *dynamic_sizes: Lanes) -> Lanes:
    return tensors.splat(machine, element, tensors.shape_given(machine, op.result.typed(TensorType), dynamic_sizes))


@dialect.runs("tensor.from_elements")
def from_elements(op: Operation, machine: Machine, *elements: Lanes) -> Lanes:
    type = op.result.typed(TensorType)
    if not elements:
        return empty(op, machine)
    row = _joined([tensors.splat(machine, each, [1]) for each in elements], 0)
    return tensors.with_shape(machine, row, type, type.shape)


def _generated(op: Operation, machine: Machine, shape: Sequence[int], kept: Sequence[slice] | None = None) -> Lanes:
    """What the op's region yields at each point. It does not run within `kept`."""
    blank = tensors.splat(machine, values.filled(ir.element_of(op.result.type)), shape)
    result, is_wanted = tensors.writable(blank, machine.batch.size), np.ones(shape, bool)
    if kept is not None:
        is_wanted[*kept] = False
    if loop_nests.may_run_at_once(machine, op):
        for lanes, point in loop_nests.points_as_lanes(machine, op, shape):
            lanes.active = lanes.active & is_wanted[*(each.integers for each in point)]
            with lanes.explaining():
                if lanes.active.any():
                    tensors.put(lanes, op.result, result, point, *lanes.enter(op.regions[0], point))
        return result
    for position in np.argwhere(is_wanted):
        point = list(map(index, position))
        tensors.put(machine, op.result, result, point, *machine.enter(op.regions[0], point))
    return result


@dialect.runs("tensor.generate")
def generate(op: Operation, machine: Machine, *dynamic_sizes: Lanes) -> Lanes:
    return _generated(op, machine, tensors.shape_given(machine, op.result.typed(TensorType), dynamic_sizes))


@dialect.runs("tensor.pad")
def pad(op: Operation, machine: Machine, source: Lanes, *_: Lanes) -> Lanes:
    sizes, low, high = tensors.sizes_of(source, op.result.type), _listed(machine, "low"), _listed(machine, "high")
    if min(low + high, default=0) < 0:
        raise machine.fault(f"pads by the negative amount {min(low + high)}")
    window = [slice(start, start + size) for start, size in zip(low, sizes, strict=True)]
    border = _generated(op, machine, list(map(sum, zip(low, sizes, high, strict=True))), window)
    return tensors.as_result(machine, tensors.with_window(border, window, source))


@dialect.runs("tensor.concat")
def concatenate(op: Operation, machine: Machine, *parts: Lanes) -> Lanes:
    axis, shapes = op.integer("dim"), [list(tensors.sizes_of(part, op.result.type)) for part in parts]
    for shape in shapes:
        if shape[:axis] + shape[axis + 1 :] != shapes[0][:axis] + shapes[0][axis + 1 :]:
            raise machine.fault(f"shapes disagree: it joins {shapes[0]} and {shape} along dimension {axis}")
    machine.run.memory.require(sum(part.data.nbytes for part in parts))
    return tensors.as_result(machine, _joined(parts, axis))


# Shapes


@dialect.runs("tensor.dim")
def dimension(op: Operation, machine: Machine, tensor: Lanes, axis: Lanes) -> Lanes:
    sizes = tensors.sizes_of(tensor, op.operands[0].type)
    machine.forbid(axis.data >= len(sizes), f"asks for a dimension that a tensor of rank {len(sizes)} lacks")
    return composites.element_at(machine, index(np.array([sizes])), axis)


@dialect.runs("tensor.rank")
def rank(op: Operation, machine: Machine, tensor: Lanes) -> Lanes:
    return index(len(tensors.sizes_of(tensor, op.operands[0].type)))


@dialect.runs("tensor.cast")
def cast(op: Operation, machine: Machine, tensor: Lanes) -> Lanes:
    return tensors.as_result(machine, tensor)


def _reshaped(op: Operation, machine: Machine, tensor: Lanes, shape: Sequence[int]) -> Lanes:
    return tensors.as_result(machine, tensors.with_shape(machine, tensor, op.result.type, shape))


@dialect.runs("tensor.collapse_shape")
def collapse(op: Operation, machine: Machine, tensor: Lanes) -> Lanes:
    sizes = tensors.sizes_of(tensor, op.result.type)
    return _reshaped(op, machine, tensor, [prod(sizes[at] for at in group) for group in reassociation_of(op)])


@dialect.runs("tensor.expand_shape")
def expand(op: Operation, machine: Machine, tensor: Lanes, *_: Lanes) -> Lanes:
    shape = _listed(machine, "output_shape")
    for size, group in zip(tensors.sizes_of(tensor, op.result.type), reassociation_of(op), strict=True):
        if size != prod(parts := [shape[at] for at in group]):
            raise machine.fault(f"splits a dimension of size {size} into {parts}")
    return _reshaped(op, machine, tensor, shape)


@dialect.runs("tensor.reshape")
def reshape(op: Operation, machine: Machine, tensor: Lanes, shape: Lanes) -> Lanes:
    return _reshaped(op, machine, tensor, tensors.integers(machine, composites.elements(shape), "the size"))


# Elements and slices


@dialect.runs("tensor.extract")
def extract(op: Operation, machine: Machine, tensor: Lanes, *indices: Lanes) -> Lanes:
    return tensors.extract(machine, op.operands[0], tensor, indices)


@dialect.runs("tensor.insert")
def insert(op: Operation, machine: Machine, element: Lanes, tensor: Lanes, *indices: Lanes) -> Lanes:
    return tensors.inserted(machine, op.operands[1], tensor, indices, element)


def _slice(machine: Machine, operand: int, whole: Lanes, part: ir.TensorType) -> tuple[list[slice], list[int]]:
    """The running op's window in that operand, and the shape that `part` has without the dimensions that it drops."""
    op, window = machine.op, []
    offsets, sizes, strides = (_listed(machine, name) for name in ("offsets", "sizes", "strides"))
    for axis, (first, size, stride, limit) in enumerate(
        zip(offsets, sizes, strides, whole.data.shape[1:], strict=False)
    ):
        last = first + (size - 1) * stride
        if size < 0 or (size > 1 and not stride):
            raise machine.fault(f"has a slice of size {size} and stride {stride}")
        if size and not (0 <= first < limit and 0 <= last < limit):
            where = f"dimension {axis} of {tensors.name_of(op.operands[operand])}, whose size is {limit}"
            raise machine.fault(f"out of bounds: a slice from {first} to {last} in {where}")
        end = last + 1 if stride >= 0 else last - 1 if last else None
        window.append(slice(first, end, stride or 1) if size else slice(0))
    dropped = dropped_dimensions(op.integers("static_sizes"), part.shape) or ()
    return window, [size for at, size in enumerate(sizes) if at not in dropped]


@dialect.runs("tensor.extract_slice")
def extract_slice(op: Operation, machine: Machine, source: Lanes, *_: Lanes) -> Lanes:
    window, shape = _slice(machine, 0, source, op.result.typed(TensorType))
    return _reshaped(op, machine, rearranged(lambda data: data[:, *window], source), shape)


@dialect.runs("tensor.insert_slice", "tensor.parallel_insert_slice")
def insert_slice(op: Operation, machine: Machine, source: Lanes, destination: Lanes, *_: Lanes) -> Lanes | None:
    """The parallel one changes what the loop's shared output holds."""
    type = op.operands[0].typed(TensorType)
    window, shape = _slice(machine, 1, destination, type)
    if (sizes := list(tensors.sizes_of(source, type))) != shape:
        raise machine.fault(f"shapes disagree: it inserts a tensor of shape {sizes} into a slice of shape {shape}")
    part = tensors.with_shape(machine, source, type, _listed(machine, "sizes"))
    result = tensors.with_window(destination, window, part)
    if op.results:
        return result
    machine.bind(op.operands[1:2], [result])
    return None


def _coordinates(op: Operation, sizes: Sequence[int], given: Lanes, attribute: str) -> list[Lanes]:
    """Each has the leading axes of `given`, and then one for each dimension of a slice."""
    listed, type = op.integers(attribute), op.operand("indices").type

    def along(axis: int) -> Lanes:
        if axis not in listed:
            return index(np.arange(sizes[axis]).reshape([1] * (given.data.ndim - 1 + axis) + [-1]))
        column = rearranged(lambda data: data[..., listed.index(axis)], given)
        return index(numbers.widened(column.data, type, signed=True), column)

    rank = given.data.ndim - 1 + len(sizes)

    def with_all_axes(data: Array) -> Array:
        return values.padded(data, rank)

    return [rearranged(with_all_axes, along(axis)) for axis in range(len(sizes))]


def _gathered_shape(op: Operation, sizes: Sequence[int], given: Lanes, attribute: str) -> list[int]:
    listed = op.integers(attribute)
    return [*given.data.shape[1:-1], *(1 if at in listed else size for at, size in enumerate(sizes))]


@dialect.runs("tensor.gather")
def gather(op: Operation, machine: Machine, source: Lanes, given: Lanes) -> Lanes:
    sizes, listed = tensors.sizes_of(source, op.result.type), op.integers("gather_dims")
    slices = tensors.extract(machine, op.operands[0], source, _coordinates(op, sizes, given, "gather_dims"))
    shape = _gathered_shape(op, sizes, given, "gather_dims")
    if op.result.typed(TensorType).rank < len(shape):
        shape = [size for at, size in enumerate(shape, len(sizes) - len(shape)) if at not in listed]
    return _reshaped(op, machine, slices, shape)


@dialect.runs("tensor.scatter")
def scatter(op: Operation, machine: Machine, source: Lanes, destination: Lanes, given: Lanes) -> Lanes:
    sizes = tensors.sizes_of(destination, op.result.type)
    slices = tensors.with_shape(machine, source, op.result.type, _gathered_shape(op, sizes, given, "scatter_dims"))
    return tensors.inserted(
        machine, op.operands[1], destination, _coordinates(op, sizes, given, "scatter_dims"), slices
    )

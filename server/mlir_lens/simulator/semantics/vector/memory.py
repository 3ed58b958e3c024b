"""Loads, stores and transfers."""

from collections.abc import Sequence

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.simulator import accesses, alignment, memrefs, numbers, tensors
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.vector.masks import enclosing_mask
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, index, merged, padded, rearranged

dialect = SimulatedDialect("vector")


def _stepped(indices: Sequence[Lanes], steps: dict[int, Array]) -> list[Lanes]:
    """`steps` has, for some dimensions, how far each element of the vector lies from the index."""
    rank = max((each.ndim for each in steps.values()), default=1)
    shape = np.broadcast_shapes(*(each.shape for each in steps.values()))
    return [
        index(padded(each.integers, rank) + steps.get(at, 0) + np.zeros(shape, np.int64), each)
        for at, each in enumerate(indices)
    ]


def _memref_type(source: Value) -> MemRefType:
    if not isinstance(source.type, MemRefType):
        raise Unsupported("of the ops that access memory, only transfers take a tensor")
    return source.type


def _check_start(machine: Machine, source: Value, indices: Sequence[Lanes], mask: Array | None) -> None:
    element = _memref_type(source).element
    alignment.checked(machine, memrefs.address_of(machine.read([source])[0], element, indices), element, mask)


def run_of(
    machine: Machine, source: Value, indices: Sequence[Lanes], type: Type, mask: Array | None = None
) -> tuple[Type, Lanes]:
    """The type and the addresses of the elements that a value of `type` at those indices is made of."""
    element = _memref_type(source).element
    if type is element or len(shape := numbers.shape_of(type)) > len(indices):
        return type, memrefs.checked_address(machine, source, indices)
    _check_start(machine, source, indices, mask)
    steps = {len(indices) - len(shape) + at: each[None] for at, each in enumerate(np.indices(shape))}
    return element, memrefs.checked_address(machine, source, _stepped(indices, steps), mask, by_rows=False)


def _mask(op: Operation, machine: Machine) -> Array | None:
    given = machine.group(op, "mask") if "mask" in op.kind.operands.index else []
    own, outer = machine.decide(given[0]) if given else None, enclosing_mask(op, machine)
    return outer if own is None else own if outer is None else own & outer


def _in_vector_order(mask: Array, map: ir.AffineMapAttr, shape: tuple[int, ...]) -> Array:
    """A transfer's mask has the dimensions that are not broadcast, in the order that they have in memory."""
    axes = [each.position for each in map.results if isinstance(each, Dim)]
    sizes = [size if isinstance(each, Dim) else 1 for each, size in zip(map.results, shape, strict=True)]
    turned = mask.transpose(0, *(1 + sorted(axes).index(axis) for axis in axes)) if axes else mask
    return np.broadcast_to(turned.reshape(len(mask), *sizes), (len(mask), *shape))


def _addresses(op: Operation, machine: Machine, type: Type, mask: Array | None) -> tuple[Type, Lanes]:
    source = op.operand("base")
    if op.name in ("vector.gather", "vector.scatter"):
        indices, (given,) = machine.group(op, "offsets"), machine.group(op, "indices")
        steps = numbers.widened(given.data, op.operand("indices").type, signed=True)
        machine.require_defined(given, "uses an index that is undefined", mask)
    elif op.name in ("vector.expandload", "vector.compressstore") and mask is not None:
        indices, steps = machine.group(op, "indices"), np.cumsum(mask, axis=-1) - 1
    else:
        return run_of(machine, source, machine.group(op, "indices"), type, mask)
    moved = _stepped(indices, {len(indices) - 1: steps})
    _check_start(machine, source, moved if op.name in ("vector.gather", "vector.scatter") else indices, mask)
    return _memref_type(source).element, memrefs.checked_address(machine, source, moved, mask, by_rows=False)


@dialect.runs("vector.load", "vector.maskedload", "vector.gather", "vector.expandload")
def load(op: Operation, machine: Machine, *operands: Datum) -> Datum:
    mask = _mask(op, machine)
    loaded = accesses.load(machine, *_addresses(op, machine, op.result.type, mask), mask)
    return loaded if mask is None else merged(mask, loaded, operands[-1])


@dialect.runs("vector.store", "vector.maskedstore", "vector.scatter", "vector.compressstore")
def store(op: Operation, machine: Machine, *_: Datum) -> None:
    mask, value = _mask(op, machine), op.operand("valueToStore")
    accesses.store(machine, *_addresses(op, machine, value.type, mask), machine.read([value])[0], mask)


def _transferred(op: Operation, machine: Machine, type: Type) -> tuple[list[Lanes], Array]:
    """A transfer leaves out what lies beyond the end of a dimension that is not said to be in bounds."""
    source, shape, given = op.operand("base"), numbers.shape_of(type), _mask(op, machine)
    map = op.attr("permutation_map", ir.AffineMapAttr)
    axes = [each.position if isinstance(each, Dim) else None for each in map.results]
    if isinstance(ir.element_of(source.type), ir.VectorType):
        raise Unsupported("it has no transfers from memrefs of vectors")
    steps = {-1 if axis is None else axis: each[None] for axis, each in zip(axes, np.indices(shape), strict=True)}
    indices, (held,) = _stepped(machine.group(op, "indices"), steps), machine.read([source])
    sizes = held.sizes if isinstance(held, MemRef) else [index(size) for size in held.data.shape[1:]]
    mask = np.ones((1, *shape), bool) if given is None else _in_vector_order(given, map, shape)
    for axis, is_in_bounds in zip(axes, op.attr("in_bounds", ir.ArrayAttr), strict=True):
        if axis is not None and is_in_bounds is ir.FALSE:
            mask = mask & (indices[axis].integers < padded(sizes[axis].integers, mask.ndim))
    return indices, mask


def _like(mask: Array, value: Lanes) -> Lanes:
    return rearranged(lambda data: np.broadcast_to(padded(data, mask.ndim), (len(data), *mask.shape[1:])), value)


@dialect.runs("vector.transfer_read")
def transfer_read(op: Operation, machine: Machine, held: Datum, *_: Datum) -> Datum:
    source, (indices, mask) = op.operand("base"), _transferred(op, machine, op.result.type)
    if isinstance(held, MemRef):
        address = _like(mask, memrefs.checked_address(machine, source, indices, mask))
        loaded = accesses.load(machine, ir.element_of(source.type), address, mask)
    else:
        loaded = _like(mask, tensors.extract(machine, source, held, indices, mask))
    padding = rearranged(lambda data: padded(data, mask.ndim), machine.group(op, "padding")[0])
    loaded = merged(mask, loaded, padding)
    outer = enclosing_mask(op, machine)
    if outer is None or not op.parent or not (passed := machine.group(op.parent, "passthru")):
        return loaded
    map = op.attr("permutation_map", ir.AffineMapAttr)
    return merged(_in_vector_order(outer, map, mask.shape[1:]), loaded, passed[0])


@dialect.runs("vector.transfer_write")
def transfer_write(op: Operation, machine: Machine, value: Lanes, held: Datum, *_: Datum) -> Lanes | None:
    target, (indices, mask) = op.operand("base"), _transferred(op, machine, op.operands[0].type)
    if not isinstance(held, MemRef):
        return tensors.inserted(machine, target, held, indices, value, mask)
    address = _like(mask, memrefs.checked_address(machine, target, indices, mask))
    accesses.store(machine, ir.element_of(target.type), address, value, mask)
    return None


@dialect.runs("vector.type_cast")
def type_cast(op: Operation, machine: Machine, source: MemRef) -> MemRef:
    """The same bytes, as the lowering to LLVM has it."""
    start = memrefs.address_of(source, ir.element_of(op.operands[0].type), [index(0)] * len(source.sizes))
    type = op.result.typed(MemRefType)
    return memrefs.laid_out(type, type.shape)[0]._replace(base=start)

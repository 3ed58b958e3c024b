"""The vector dialect."""

from collections.abc import Sequence

import numpy as np

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.ir.affine import Dim
from mlir_lens.simulator import accesses, alignment, memrefs, numbers, values
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import composites, groups, libm, printing
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, index, merged, padded, rearranged

dialect = SimulatedDialect("vector")
_PUNCTUATION = {"newline": "\n", "comma": ", ", "open": "( ", "close": " )", "no_punctuation": ""}

dialect.runs_each(
    "vector.",
    {
        "fma": libm.FUNCTIONS["fma"],
        "deinterleave": composites.deinterleave,
        "to_elements": lambda op, machine, vector: composites.elements(vector),
        "from_elements": lambda op, machine, *parts: values.reshaped(values.concatenated(parts), op.result.type),
        "shape_cast": lambda op, machine, vector: values.reshaped(vector, op.result.type),
    },
)

# Elements


@dialect.runs("vector.broadcast")
def broadcast(op: Operation, machine: Machine, value: Lanes) -> Datum:
    shape = numbers.shape_of(op.result.type)

    def stretch(data: Array) -> Array:
        aligned = data.reshape(len(data), *[1] * (len(shape) + 1 - data.ndim), *data.shape[1:])
        return np.broadcast_to(aligned, (len(data), *shape))

    return rearranged(stretch, value)


@dialect.runs("vector.extract")
def extract(op: Operation, machine: Machine, vector: Lanes, *_: Lanes) -> Lanes:
    for position in machine.read_mixed("static_position", "dynamic_position"):
        vector = composites.element_at(machine, vector, position)
    return values.reshaped(vector, op.result.type)


@dialect.runs("vector.insert")
def insert(op: Operation, machine: Machine, part: Lanes, vector: Lanes, *_: Lanes) -> Lanes:
    def into(whole: Lanes, path: Sequence[Lanes]) -> Lanes:
        if not path:
            return part
        inner = into(composites.element_at(machine, whole, path[0]), path[1:])
        return composites.with_element(machine, whole, inner, path[0])

    return into(vector, machine.read_mixed("static_position", "dynamic_position"))


@dialect.runs("vector.extract_strided_slice")
def extract_slice(op: Operation, machine: Machine, vector: Lanes) -> Datum:
    offsets, sizes = (integer_items(op.attributes[name]) for name in ("offsets", "sizes"))
    where = (slice(None), *(slice(start, start + size) for start, size in zip(offsets, sizes, strict=True)))
    return rearranged(lambda data: data[where], vector)


@dialect.runs("vector.insert_strided_slice")
def insert_slice(op: Operation, machine: Machine, part: Lanes, vector: Lanes) -> Datum:
    return composites.with_window(vector, integer_items(op.attributes["offsets"]), part)


@dialect.runs("vector.transpose")
def transpose(op: Operation, machine: Machine, vector: Lanes) -> Datum:
    return rearranged(lambda data: data.transpose(0, *(at + 1 for at in op.integers("permutation"))), vector)


@dialect.runs("vector.reduction")
def reduction(op: Operation, machine: Machine, vector: Lanes, *start: Lanes) -> Lanes:
    return composites.folded(machine, op.enum("kind") or "", op.result.type, vector, start)


@dialect.runs("vector.create_mask", "vector.constant_mask")
def make_mask(op: Operation, machine: Machine, *given: Lanes) -> Lanes:
    shape = numbers.shape_of(op.result.type)
    ends = given or [index(end) for end in op.integers("mask_dim_sizes")]
    holds = np.ones((1, *shape), bool)
    for end, positions in zip(ends, np.indices(shape) if shape else [0], strict=True):
        holds = holds & (positions < padded(end.integers, holds.ndim))
    return groups.flag(holds, *given)


def _spelled(data: Array) -> str:
    return f"( {', '.join(map(_spelled, data))} )" if data.ndim else printing.plainly(data)


@dialect.runs("vector.print")
def print_vector(op: Operation, machine: Machine, *operands: Lanes) -> None:
    literal = op.optional_attr("stringLiteral", ir.StringAttr)
    end = literal.value if literal else _PUNCTUATION[op.enum("punctuation") or "newline"]
    for each in operands:
        machine.require_defined(each, "prints a value that is undefined")
    shown = [
        values.for_each_lane(numbers.readable(each.data, op.operands[0].type), machine.batch.size) for each in operands
    ]
    for lane in np.flatnonzero(machine.active).tolist():
        machine.print("".join(_spelled(data[lane]) for data in shown) + end, lane)


# Memory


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
        raise Unsupported("it has no tensors")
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
    return machine.decide(given[0]) if given else None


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


def _transferred(op: Operation, machine: Machine, type: Type) -> tuple[Type, Lanes, Array]:
    """A transfer leaves out what lies beyond the end of a dimension that is not said to be in bounds."""
    source, shape, given = op.operand("base"), numbers.shape_of(type), _mask(op, machine)
    element, map = _memref_type(source).element, op.attr("permutation_map", ir.AffineMapAttr)
    axes = [each.position if isinstance(each, Dim) else None for each in map.results]
    is_in_order = axes == sorted(axis for axis in axes if axis is not None)
    if isinstance(element, ir.VectorType) or (given is not None and not is_in_order):
        raise Unsupported(
            "it has no transfers from memrefs of vectors, and no masks on those that permute or broadcast"
        )
    steps = {-1 if axis is None else axis: each[None] for axis, each in zip(axes, np.indices(shape), strict=True)}
    indices, (memref,) = _stepped(machine.group(op, "indices"), steps), machine.read([source])
    mask = np.ones((1, *shape), bool) if given is None else given
    for axis, is_in_bounds in zip(axes, op.attr("in_bounds", ir.ArrayAttr), strict=True):
        if axis is not None and is_in_bounds is ir.FALSE:
            mask = mask & (indices[axis].integers < padded(memref.sizes[axis].integers, mask.ndim))
    address = memrefs.checked_address(machine, source, indices, mask)
    addresses = rearranged(lambda data: np.broadcast_to(padded(data, mask.ndim), (len(data), *shape)), address)
    return element, addresses, mask


@dialect.runs("vector.transfer_read")
def transfer_read(op: Operation, machine: Machine, *_: Datum) -> Datum:
    element, address, mask = _transferred(op, machine, op.result.type)
    padding = rearranged(lambda data: padded(data, mask.ndim), machine.group(op, "padding")[0])
    return merged(mask, accesses.load(machine, element, address, mask), padding)


@dialect.runs("vector.transfer_write")
def transfer_write(op: Operation, machine: Machine, value: Lanes, *_: Datum) -> None:
    element, address, mask = _transferred(op, machine, op.operands[0].type)
    accesses.store(machine, element, address, value, mask)

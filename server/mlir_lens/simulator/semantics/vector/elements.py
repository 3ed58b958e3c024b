"""Making vectors, and moving their elements."""

from collections.abc import Sequence

import numpy as np

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers, values
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.semantics.common import composites, groups, libm, printing
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, index, padded, rearranged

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


@dialect.prints_values("vector.print")
def print_vector(op: Operation, machine: Machine, *operands: Lanes) -> None:
    literal = op.optional_attr("stringLiteral", ir.StringAttr)
    end = literal.value if literal else _PUNCTUATION[op.enum("punctuation") or "newline"]
    printing.doubt_undefined(machine, operands)
    shown = [
        values.for_each_lane(numbers.readable(each.data, op.operands[0].type), machine.batch.size) for each in operands
    ]
    for lane in np.flatnonzero(machine.active).tolist():
        machine.print("".join(_spelled(data[lane]) for data in shown) + end, lane)

"""The linalg op that programs check a kernel against. As loops, it would take the host millions of steps."""

from mlir_lens import ir
from mlir_lens.dialects.linalg.structured import indexing_maps, layout_maps
from mlir_lens.ir import Operation
from mlir_lens.simulator import memrefs, numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import matrices
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import MemRef, derived

dialect = SimulatedDialect("linalg")


@dialect.runs("linalg.matmul")
def multiply(op: Operation, machine: Machine, *buffers: MemRef) -> None:
    """It rounds after each product and each sum, as the loops would."""
    elements = [ir.element_of(type) for type in op.operand_types]
    if list(indexing_maps(op)) != list(layout_maps(op.name)) or len({*map(numbers.is_float, elements)}) > 1:
        raise Unsupported("it has only the usual indexing maps, and does not mix floats with integers")
    left, right, total = (memrefs.contents(machine, *each) for each in zip(buffers, elements, strict=True))
    (_, rows, depth), type, signed = left.data.shape, elements[2], op.enum("cast") != "cast_unsigned"
    if right.data.shape[1] != depth or total.data.shape[1:] != (rows, right.data.shape[2]):
        raise machine.fault("multiplies matrices whose shapes do not match")
    a, b = (
        numbers.fit(numbers.widened(matrix.data, element, signed=signed), type)
        for matrix, element in zip((left, right), elements, strict=False)
    )
    sums = total.data
    for at in range(depth):
        sums = numbers.fit(sums + numbers.fit(a[:, :, at, None] * b[:, None, at], type), type)
    total = derived(sums, total, *matrices.lines_of(left, right))
    memrefs.fill(machine, buffers[2], type, total)

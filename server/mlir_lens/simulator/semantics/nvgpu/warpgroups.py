"""The warpgroup ops of the nvgpu dialect. An accumulator is one vector in each lane."""

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment
from mlir_lens.dialects.nvgpu.types import matrix_of, tensor_map_of
from mlir_lens.ir import Operation
from mlir_lens.simulator import accesses, alignment, memrefs, values
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common.matrices import known_fragments
from mlir_lens.simulator.semantics.hopper import tensor_maps, warpgroups
from mlir_lens.simulator.semantics.nvgpu.tensor_copies import start_of
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, index

dialect = SimulatedDialect("nvgpu")


def _registers(fragment: Fragment) -> ir.VectorType:
    return ir.VectorType((fragment.positions,), fragment.element)


@dialect.runs("nvgpu.warpgroup.generate.descriptor")
def descriptor(op: Operation, machine: Machine, *_: Datum) -> Lanes:
    map, start = tensor_map_of(op.operand("tensorMap")), start_of(machine, op.operand("tensor"))
    alignment.require(machine, start, tensor_maps.UNIT, "which a matrix descriptor needs")
    return warpgroups.descriptor(machine, start, tensor_maps.SWIZZLES[map.swizzle], map.tile.shape[0])


@dialect.runs("nvgpu.warpgroup.mma.init.accumulator")
def zeros(op: Operation, machine: Machine) -> Datum:
    return values.filled(_registers(known_fragments(op)["matrixC"]))


@dialect.runs("nvgpu.warpgroup.mma")
def multiply(op: Operation, machine: Machine, left: Lanes, right: Lanes, sums: Lanes) -> Datum:
    """Without `transposeB`, the rows of B's memory run along K, as those of A do."""
    a, b, _ = map(matrix_of, op.operands)
    factors = (
        warpgroups.Factor(left, a.element, "transposeA" in op.attributes),
        warpgroups.Factor(right, b.element, "transposeB" in op.attributes),
    )
    fragment = known_fragments(op)["matrixD"]
    result = warpgroups.multiply(machine, factors, a.shape[1], fragment, sums, _registers(fragment))
    warpgroups.commit(machine)
    warpgroups.wait(machine, op.integer("waitGroup") if "waitGroup" in op.attributes else 1)
    return result


@dialect.runs("nvgpu.warpgroup.mma.store")
def store(op: Operation, machine: Machine, sums: Lanes, _: MemRef) -> None:
    fragment = known_fragments(op)["matrixD"]
    places = np.array(fragment.places)[machine.batch.thread % fragment.lanes]
    address = memrefs.checked_address(machine, op.operands[1], [index(places[..., axis]) for axis in range(2)])
    accesses.store(machine, fragment.element, address, sums)

"""The matrix ops of one warp."""

from mlir_lens.ir import Operation
from mlir_lens.simulator import memrefs
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import matrices, tensor_cores
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef

dialect = SimulatedDialect("nvgpu")


@dialect.runs("nvgpu.ldmatrix")
def load(op: Operation, machine: Machine, _: MemRef, *indices: Lanes) -> Datum:
    tiles, source = matrices.known_fragments(op)["res"], op.operand("srcMemref")
    with tensor_cores.naming_rows(machine, tiles):
        address = memrefs.checked_address(machine, source, indices)
    return tensor_cores.load_tiles(machine, tiles, address, op.result.type)


@dialect.runs("nvgpu.mma.sync", "nvgpu.mma.sp.sync")
def multiply(op: Operation, machine: Machine, *_: Lanes) -> Datum:
    return tensor_cores.multiply_operands(
        op, machine, tensor_cores.Rules("tf32Enabled" in op.attributes, saturates=True)
    )

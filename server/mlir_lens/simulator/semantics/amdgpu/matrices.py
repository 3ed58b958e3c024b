"""Matrix multiplications."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.rocdl import matrices
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes

dialect = SimulatedDialect("amdgpu")
dialect.runs("amdgpu.wmma")(matrices.wmma)
_PATTERNS = (
    *("none", "bcast_first_32", "bcast_second_32", "rotate_16_right"),
    *("bcast_first_16", "bcast_second_16", "bcast_third_16", "bcast_fourth_16"),
)


@dialect.runs("amdgpu.mfma")
def mfma(op: Operation, machine: Machine, *operands: Lanes) -> Datum:
    negations = sum(1 << at for at, matrix in enumerate("ABC") if f"negate{matrix}" in op.attributes)
    pattern = _PATTERNS.index(op.enum("blgp") or "none")
    controls = matrices.Controls(op.integer("cbsz"), op.integer("abid"), pattern, negations)
    return matrices.multiply_blocks(op, machine, matrices.product_of(op, machine), operands, controls)


@dialect.runs("amdgpu.sparse_mfma", "amdgpu.scaled_mfma", "amdgpu.scaled_wmma")
def refuse(op: Operation, machine: Machine, *_: Lanes) -> None:
    raise Unsupported("it does not know which elements each scale or sparse index applies to")

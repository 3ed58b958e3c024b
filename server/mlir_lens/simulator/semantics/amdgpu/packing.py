"""Conversions to and from vectors of 8-bit floats."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.simulator import values
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.rocdl import packing
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes

dialect = SimulatedDialect("amdgpu")
dialect.runs("amdgpu.packed_stoch_round_fp8")(packing.round_stochastically)
_ABSENT = "this op is given nothing for it"


@dialect.runs("amdgpu.ext_packed_fp8")
def extend(op: Operation, machine: Machine, source: Lanes) -> Lanes:
    filler = values.filled(ir.VectorType((3,), ir.element_of(op.operands[0].type)), machine.cause(_ABSENT))
    return packing.extended(values.concatenated([source, filler]), op.integer("index"), op.result.type)


@dialect.runs("amdgpu.packed_trunc_2xfp8")
def truncate_pair(op: Operation, machine: Machine, first: Lanes, *_: Lanes) -> Lanes:
    (second,) = machine.group(op, "sourceB") or [values.filled(ir.F32, machine.cause(_ABSENT))]
    (old,) = machine.group(op, "existing") or [values.filled(op.result.type, machine.cause(_ABSENT))]
    return packing.with_pair(old, op.integer("wordIndex"), first, second, ir.element_of(op.result.type))

"""Inline assembly, as far as lowerings write it."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.hopper import assembly as ptx
from mlir_lens.simulator.semantics.nvvm import async_copies, sparse_products
from mlir_lens.simulator.semantics.rocdl import assembly as amd
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum

dialect = SimulatedDialect("llvm")


@dialect.runs("llvm.inline_asm")
def run(op: Operation, machine: Machine, *operands: Datum) -> Datum:
    if instructions := amd.instructions_in(op):
        return amd.run(op, machine, instructions)
    if copies := async_copies.instructions_in(op):
        return async_copies.run(op, machine, copies)
    if found := sparse_products.INSTRUCTION.fullmatch(op.string("asm_string")):
        return sparse_products.run(op, machine, found)
    if meaning := ptx.meaning_of(op):
        return meaning(machine)
    raise Unsupported("it does not know these instructions")

"""MLIR 21 speaks of buffers, and no longer of memrefs."""

from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.upgrades("bufferization.to_memref", to=21)
def to_buffer(op: Operation, step: Step) -> None:
    step.become("bufferization.to_buffer")
    step.results = {"buffer": op.results}


@dialect.downgrades("bufferization.to_buffer", to=20)
def to_memref(op: Operation, step: Step) -> None:
    step.become("bufferization.to_memref")
    step.results = {"memref": op.results}

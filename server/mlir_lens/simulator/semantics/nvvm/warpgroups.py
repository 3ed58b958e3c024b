"""The `wgmma` ops of the nvvm dialect."""

from mlir_lens.dialects.nvvm.types import shape_of
from mlir_lens.ir import Operation
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common.matrices import known_fragments
from mlir_lens.simulator.semantics.hopper import warpgroups
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes

dialect = SimulatedDialect("nvvm")


@dialect.runs("nvvm.wgmma.mma_async")
def multiply(op: Operation, machine: Machine, sums: Datum, left: Lanes, right: Lanes) -> Datum:
    def factor(name: str, descriptor: Lanes, transposed: str) -> warpgroups.Factor:
        element, sign = warpgroups.factor_named(op.enum(f"type{name}")), -1 if op.enum(f"scale{name}") == "neg" else 1
        return warpgroups.Factor(descriptor, element, op.enum(f"layout{name}") == transposed, sign)

    return warpgroups.multiply(
        machine,
        (factor("A", left, "col"), factor("B", right, "row")),
        shape_of(op).k,
        known_fragments(op)["inouts"],
        sums if op.enum("scaleD") == "one" else None,
        op.result.type,
        saturates=op.enum("satfinite") == "satfinite",
    )


@dialect.runs("nvvm.wgmma.fence.aligned")
def fence(op: Operation, machine: Machine) -> None:
    warpgroups.fence(machine)


@dialect.runs("nvvm.wgmma.commit.group.sync.aligned")
def commit(op: Operation, machine: Machine) -> None:
    warpgroups.commit(machine)


@dialect.runs("nvvm.wgmma.wait.group.sync.aligned")
def wait(op: Operation, machine: Machine) -> None:
    warpgroups.wait(machine, op.integer("group"))

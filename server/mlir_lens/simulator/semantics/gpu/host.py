"""What the host does. Asynchronous ops run at once, in the order of the text."""

from mlir_lens import ir
from mlir_lens.dialects.gpu.launch import size_operands
from mlir_lens.ir import Operation
from mlir_lens.simulator import memrefs
from mlir_lens.simulator.calling import launch_function
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.grid import HOST, Launch
from mlir_lens.simulator.launching import launch_kernel
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.options import Triple
from mlir_lens.simulator.semantics import memref
from mlir_lens.simulator.semantics.common import control
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum

dialect = SimulatedDialect("gpu")
dialect.runs("gpu.wait", "gpu.host_register", "gpu.host_unregister", "gpu.set_default_device")(nothing)


def _launch_of(op: Operation, machine: Machine) -> Launch:
    def sizes(level: str) -> Triple:
        x, y, z = [machine.uniform(each, "a size") for each in machine.read(size_operands(op, level))] or [1, 1, 1]
        return x, y, z

    if machine.batch.launch is not HOST:
        raise Unsupported("a kernel cannot launch another")
    shared = sum(machine.uniform(each, "a size") for each in machine.group(op, "dynamicSharedMemorySize"))
    return Launch(sizes("grid"), sizes("block"), machine.run.chip.subgroup_size, shared, sizes("cluster"))


@dialect.runs("gpu.launch")
def launch_body(op: Operation, machine: Machine, *_: Datum) -> None:
    launch_kernel(machine, op, _launch_of(op, machine), [])


@dialect.runs("gpu.launch_func")
def launch_named(op: Operation, machine: Machine, *_: Datum) -> None:
    kernel, operands = control.symbol_of(op, "kernel"), op.operand_group("kernelOperands")
    if not kernel.regions or not kernel.regions[0].blocks:
        raise Unsupported("the kernel has no body")
    arguments = list(zip([each.type for each in operands], machine.read(operands), strict=True))
    launch_function(machine, kernel, _launch_of(op, machine), arguments)


@dialect.runs("gpu.alloc")
def allocate(op: Operation, machine: Machine, *_: Datum) -> list[Datum]:
    """A token may follow the buffer."""
    return [memref.allocate(op, machine), None][: len(op.results)]


@dialect.runs("gpu.dealloc")
def free(op: Operation, machine: Machine, *operands: Datum) -> None:
    memref.free(op, machine, operands[-1])


@dialect.runs("gpu.memcpy")
def copy(op: Operation, machine: Machine, *operands: Datum) -> None:
    memrefs.copy(machine, operands[-1], operands[-2], ir.element_of(op.operand("src").type))


@dialect.runs("gpu.memset")
def fill(op: Operation, machine: Machine, *operands: Datum) -> None:
    memrefs.fill(machine, operands[-2], op.operand("value").type, operands[-1])

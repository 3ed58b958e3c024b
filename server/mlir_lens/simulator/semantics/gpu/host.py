"""What the host does. An op without a token has finished when the next one starts."""

from collections.abc import Callable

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
from mlir_lens.simulator.semantics.common import control, queues
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.streams import Stream, finish
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef

dialect = SimulatedDialect("gpu")
dialect.runs("gpu.set_default_device")(nothing)


def _launch_of(op: Operation, machine: Machine) -> Launch:
    def sizes(level: str) -> Triple:
        x, y, z = [machine.uniform(each, "a size") for each in machine.read(size_operands(op, level))] or [1, 1, 1]
        return x, y, z

    if machine.batch.launch is not HOST:
        raise Unsupported("a kernel cannot launch another")
    shared = sum(machine.uniform(each, "a size") for each in machine.group(op, "dynamicSharedMemorySize"))
    return Launch(sizes("grid"), sizes("block"), machine.run.chip.subgroup_size, shared, sizes("cluster"))


def _explicit_stream(op: Operation, machine: Machine) -> list[Lanes]:
    return machine.group(op, "asyncObject") if "asyncObject" in op.kind.operands.index else []


def _in_order(op: Operation, machine: Machine, work: Callable[[], object]) -> list[Lanes]:
    """Does the work of an op that may be asynchronous, and gives its token if it has one."""
    explicit = _explicit_stream(op, machine)
    stream = queues.stream_after(machine, [*explicit, *machine.group(op, "asyncDependencies")])
    if op.result_group("asyncToken") or explicit:
        with queues.queued(machine, stream):
            work()
    else:
        finish(stream.follows)
        work()
    return [queues.token_for(machine, stream) for _ in op.result_group("asyncToken")]


@dialect.runs("gpu.wait")
def wait(op: Operation, machine: Machine, *tokens: Lanes) -> Lanes | None:
    handles = [queues.handle_of(machine, token) for token in tokens]
    if not op.results:
        for handle in handles:
            finish(handle.stream.follows)
        return None
    stream = Stream()
    for handle in handles:
        stream.wait_for(handle.recorded)
    return queues.token_for(machine, stream)


def _launch(op: Operation, machine: Machine, kernel: Operation, start: Callable[[Launch], None]) -> list[Lanes]:
    """MLIR's own tests launch without a token right after they have started to upload the buffers."""
    launch = _launch_of(op, machine)
    if not op.results and not _explicit_stream(op, machine):
        finish(machine.run.streams.uploads.follows)
    machine.run.maps_host_memory = kernel.name == "spirv.func" or "spirv.entry_point_abi" in kernel.attributes
    return _in_order(op, machine, lambda: start(launch))


@dialect.runs("gpu.launch")
def launch_body(op: Operation, machine: Machine, *_: Datum) -> list[Lanes]:
    return _launch(op, machine, op, lambda launch: launch_kernel(machine, op, launch, []))


@dialect.runs("gpu.launch_func")
def launch_named(op: Operation, machine: Machine, *_: Datum) -> list[Lanes]:
    kernel, operands = control.symbol_of(op, "kernel"), op.operand_group("kernelOperands")
    if not kernel.regions or not kernel.regions[0].blocks:
        raise Unsupported("the kernel has no body")
    arguments = list(zip([each.type for each in operands], machine.read(operands), strict=True))
    return _launch(op, machine, kernel, lambda launch: launch_function(machine, kernel, launch, arguments))


@dialect.runs("gpu.alloc")
def allocate(op: Operation, machine: Machine, *_: Datum) -> list[Datum]:
    buffer = memref.allocate(op, machine)
    machine.run.memory.keep_for_host(machine.uniform(buffer.base, "the buffer"), None)
    return [buffer, *_in_order(op, machine, lambda: None)]


@dialect.runs("gpu.dealloc")
def free(op: Operation, machine: Machine, *operands: Datum) -> list[Lanes]:
    return _in_order(op, machine, lambda: memref.free(op, machine, operands[-1]))


@dialect.runs("gpu.memcpy")
def copy(op: Operation, machine: Machine, *operands: Datum) -> list[Lanes]:
    *_, target, source = operands

    def work() -> None:
        memrefs.copy(machine, source, target, ir.element_of(op.operand("src").type))
        queues.note_copy(machine, source.base)

    return _in_order(op, machine, work)


@dialect.runs("gpu.memset")
def fill(op: Operation, machine: Machine, *operands: Datum) -> list[Lanes]:
    return _in_order(op, machine, lambda: memrefs.fill(machine, operands[-2], op.operand("value").type, operands[-1]))


@dialect.runs("gpu.host_register", "gpu.host_unregister")
def register(op: Operation, machine: Machine, buffer: MemRef) -> None:
    queues.register(machine, buffer.base, is_reachable=op.name == "gpu.host_register")

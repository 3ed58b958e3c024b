"""What lowered host code calls: the C library's allocator, and MLIR's wrappers of the GPU's runtime."""

from mlir_lens import ir
from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation
from mlir_lens.simulator import access_checks, accesses, layout, memrefs
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.grid import HOST
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import queues
from mlir_lens.simulator.semantics.common.elementwise import nothing
from mlir_lens.simulator.semantics.hopper import tensor_maps
from mlir_lens.simulator.streams import Stream, finish
from mlir_lens.simulator.table import Meaning
from mlir_lens.simulator.values import Datum, Lanes, MemRef, index

_WORD = 8
_MAP_ELEMENTS = (ir.I8, ir.I16, ir.I32, ir.I32, ir.I64, ir.I64, ir.F16, ir.F32, ir.F64, ir.BF16)
"""By CUDA's `CUtensorMapDataType`."""
_FILLS = [
    "fillI32Buffer",
    *(f"fillF32Buffer{rank}D" for rank in (1, 2, 3)),
    *(f"fillResource{rank}D{element}" for rank in (1, 2, 3) for element in ("Float", "Int", "Int8")),
]
"""Those of MLIR's runners for SPIR-V and Vulkan."""


def described_at(machine: Machine, rank: Lanes, descriptor: Lanes) -> MemRef:
    """The memref that a lowered unranked one stands for."""
    count = machine.uniform(rank, "the rank")
    base = accesses.load(machine, llvm.pointer(), accesses.moved(descriptor, _WORD))
    offset, *rest = (
        accesses.load(machine, ir.I64, accesses.moved(descriptor, _WORD * (2 + at))) for at in range(1 + 2 * count)
    )
    return MemRef(base, offset, tuple(rest[:count]), tuple(rest[count:]))


def _allocate(op: Operation, machine: Machine, size: Lanes, *_: Lanes) -> Lanes:
    if machine.batch.launch is not HOST:
        raise Unsupported("only the host has a heap")
    return index(machine.allocate(memrefs.name_of(op.result), machine.uniform(size, "the size"), MemorySpace.GLOBAL))


def _malloc(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
    return access_checks.made_here(machine, _allocate(op, machine, operands[-1]))


def _free(op: Operation, machine: Machine, address: Lanes) -> None:
    if start := machine.uniform(address, "the buffer"):
        access_checks.free(machine, start)


def _on_stream(work: Meaning) -> Meaning:
    """The stream is the call's last operand."""

    def meaning(op: Operation, machine: Machine, *operands: Lanes) -> None:
        with queues.queued(machine, queues.handle_of(machine, operands[-1]).stream):
            work(op, machine, *operands[:-1])

    return meaning


def _copy(op: Operation, machine: Machine, target: Lanes, source: Lanes, length: Lanes) -> None:
    """In the widest pieces that fit, since the simulator keeps its records for the narrowest."""
    count, *starts = (machine.uniform(each, "an operand") for each in (length, target, source))
    size = next(size for size in (8, 4, 2, 1) if not any(each % size for each in (count, *starts)))
    piece = ir.IntegerType(8 * size)
    targets, sources = (accesses.element_addresses(machine, each, (count // size,), size) for each in (target, source))
    accesses.store(machine, piece, targets, accesses.load(machine, piece, sources))
    queues.note_copy(machine, source)


def _fill(op: Operation, machine: Machine, target: Lanes, value: Lanes, count: Lanes) -> None:
    type, shape = op.operands[1].type, (machine.uniform(count, "the count"),)
    accesses.store(machine, type, accesses.element_addresses(machine, target, shape, layout.size_of(type)), value)


def _registering(*, is_reachable: bool) -> Meaning:
    return lambda op, machine, rank, descriptor, _: queues.register(
        machine, described_at(machine, rank, descriptor).base, is_reachable=is_reachable
    )


def _device_view(op: Operation, machine: Machine, *operands: Datum) -> Datum:
    """Of registered host memory, which has the same address there. Once lowered, it takes a descriptor's fields."""
    if len(operands) == 1:
        return operands[0]
    _, start, offset, size, stride = operands
    return start, start, offset, (size,), (stride,)


def _record(op: Operation, machine: Machine, event: Lanes, stream: Lanes) -> None:
    queues.handle_of(machine, event).recorded = queues.handle_of(machine, stream).stream.follows


def _wait_for_event(op: Operation, machine: Machine, stream: Lanes, event: Lanes) -> None:
    queues.handle_of(machine, stream).stream.wait_for(queues.handle_of(machine, event).recorded)


def _fill_memref(op: Operation, machine: Machine, memref: MemRef, value: Lanes) -> None:
    memrefs.fill(machine, memref, op.operands[1].type, value)


def _encode_tensor_map(op: Operation, machine: Machine, rank: Lanes, descriptor: Lanes, *rest: Lanes) -> Lanes:
    """It takes CUDA's codes for the choices, and then a pointer to the sizes of the box."""
    element, interleave, swizzle, _, fill = (machine.uniform(each, "a choice") for each in rest[:-1])
    if interleave or not 0 <= element < len(_MAP_ELEMENTS):
        raise Unsupported("it has no tensor maps that are interleaved, or that convert their elements")
    tensor, row_bytes = described_at(machine, rank, descriptor), list(tensor_maps.SWIZZLES.values())[swizzle]
    sizes = accesses.load(machine, ir.I64, accesses.element_addresses(machine, rest[-1], (len(tensor.sizes),), _WORD))
    box = sizes.integers[0].tolist()
    return tensor_maps.create(machine, tensor, _MAP_ELEMENTS[element], box, row_bytes, fills_with_nan=bool(fill))


FUNCTIONS: dict[str, Meaning] = {
    **dict.fromkeys(("malloc", "aligned_alloc"), _malloc),
    "free": _free,
    "mgpuMemAlloc": _allocate,
    "mgpuMemFree": _on_stream(_free),
    "mgpuMemcpy": _on_stream(_copy),
    **dict.fromkeys(("mgpuMemset16", "mgpuMemset32"), _on_stream(_fill)),
    "mgpuMemHostRegisterMemRef": _registering(is_reachable=True),
    **dict.fromkeys(("mgpuMemGetDeviceMemRef1dFloat", "mgpuMemGetDeviceMemRef1dInt32"), _device_view),
    "mgpuMemHostUnregisterMemRef": _registering(is_reachable=False),
    **dict.fromkeys(("mgpuStreamCreate", "mgpuEventCreate"), lambda op, machine: queues.token_for(machine, Stream())),
    "mgpuStreamSynchronize": lambda op, machine, stream: finish(queues.handle_of(machine, stream).stream.follows),
    "mgpuEventSynchronize": lambda op, machine, event: finish(queues.handle_of(machine, event).recorded),
    "mgpuTensorMapEncodeTiledMemref": _encode_tensor_map,
    **{f"mgpuMemGetDeviceMemRef1d{name}": lambda op, machine, memref: memref for name in ("Float", "Int32")},
    **dict.fromkeys(_FILLS, _fill_memref),
    "mgpuEventRecord": _record,
    "mgpuStreamWaitEvent": _wait_for_event,
    **dict.fromkeys(("mgpuStreamDestroy", "mgpuEventDestroy", "mgpuSetDefaultDevice"), nothing),
}

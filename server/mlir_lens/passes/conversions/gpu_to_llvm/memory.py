"""The device's memory, and the host's that the device may use."""

from functools import reduce

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.passes.conversions.gpu_common.runtime import call_runtime, new_handle
from mlir_lens.passes.conversions.gpu_to_llvm.converter import HostConverter, stream_of
from mlir_lens.passes.conversions.memref_to_llvm.allocations import Contiguous
from mlir_lens.passes.conversions.to_llvm import Descriptor, UnrankedDescriptor
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[HostConverter]()

_REGISTRATIONS = {"gpu.host_register": "MemHostRegisterMemRef", "gpu.host_unregister": "MemHostUnregisterMemRef"}
_FILL_WIDTHS = (16, 32)


@patterns.lowers(*_REGISTRATIONS)
def registration(op: Operation, build: HostConverter) -> Operation:
    buffer = UnrankedDescriptor.of(build, op.operand("value"))
    element_size = build.size_in_bytes(build.convert_type(buffer.type.element))
    return call_runtime(build, _REGISTRATIONS[op.name], *buffer.unpacked(), element_size)


@patterns.lowers("gpu.alloc")
def allocation(op: Operation, build: HostConverter) -> list[Value]:
    type, is_shared = op.result.typed(MemRefType), "hostShared" in op.attributes
    if is_shared and op.result_group("asyncToken"):
        raise Refusal("memory that the host shares cannot be allocated asynchronously")
    given = build.all_converted(op.operand_group("asyncDependencies")) if is_shared else [stream_of(op, build)]
    extent = Contiguous.of(build, type, op.operand_group("dynamicSizes"))
    byte_count = build.size_in_bytes(build.convert_type(type.element), extent.element_count)
    if given:
        build.leave_unused(lambda: build.zero(llvm.pointer()))
    stream = given[0] if given else build.zero(llvm.pointer())
    memory = new_handle(build, "MemAlloc", byte_count, stream, build.constant(ir.I8, int(is_shared)))
    memory = build.to_address_space(memory, build.types.pointer_into(type))
    descriptor = extent.descriptor(build, memory, memory)
    return [descriptor] if is_shared else [descriptor, stream]


@patterns.lowers("gpu.dealloc")
def release(op: Operation, build: HostConverter) -> Value:
    stream = stream_of(op, build)
    call_runtime(build, "MemFree", build.to_generic(Descriptor.of(build, op.operand("memref")).allocated()), stream)
    return stream


def _dense(build: HostConverter, memref: Value) -> Descriptor:
    if (type := memref.typed(MemRefType)).layout is not None:
        raise Refusal(f"the runtime copies and fills only memrefs with the identity layout, unlike {type!r}")
    return Descriptor.of(build, memref)


def _element_count(build: HostConverter, buffer: Descriptor) -> Value:
    if buffer.type.has_static_shape:
        return build.index_constant(buffer.type.element_count)
    return reduce(lambda count, size: build.like("llvm.mul", count, size), map(buffer.size, range(buffer.type.rank)))


@patterns.lowers("gpu.memcpy")
def copy(op: Operation, build: HostConverter) -> Value:
    stream, source, target = stream_of(op, build), _dense(build, op.operand("src")), _dense(build, op.operand("dst"))
    element, space = build.convert_type(source.type.element), build.types.address_space(source.type)
    byte_count = build.size_in_bytes(element, _element_count(build, source), space=space)
    start, destination = (build.to_generic(buffer.aligned()) for buffer in (source, target))
    call_runtime(build, "Memcpy", destination, start, byte_count, stream)
    return stream


@patterns.lowers("gpu.memset")
def fill(op: Operation, build: HostConverter) -> Value:
    stream, target = stream_of(op, build), _dense(build, op.operand("dst"))
    element = target.type.element
    if not isinstance(element, ir.IntegerType | ir.FloatType) or element.width not in _FILL_WIDTHS:
        raise Refusal(f"the runtime fills only with numbers of 16 or 32 bits, not with {element!r}")
    count = _element_count(build, target)
    bits = build.value("llvm.bitcast", ir.IntegerType(element.width), build.operand(op, "value"))
    call_runtime(build, f"Memset{element.width}", build.to_generic(target.aligned()), bits, count, stream)
    return stream

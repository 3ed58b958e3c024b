"""Accesses through a buffer resource: a pointer that knows how many bytes lie behind it."""

from collections.abc import Iterator, Sequence
from functools import reduce

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Type, Value, VectorType
from mlir_lens.passes.conversions.amdgpu_to_rocdl.chips import is_at_least, require_chip
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.gpu_common.words import bit_count
from mlir_lens.passes.conversions.to_llvm import Descriptor
from mlir_lens.passes.conversions.to_llvm.types import layout_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[GpuConverter]()

_RESOURCE = llvm.pointer(8)
_FLOAT_32_FORMAT = 7 << 12 | 4 << 15
_RDNA_RESERVED = 1 << 24
_RDNA_CHECKED, _RDNA_UNCHECKED = 3 << 28, 2 << 28
_SWIZZLE_ENABLED = 1 << 14
_WIDEST_ACCESS = 128
_LARGEST_BUFFER = (1 << 45) - 1
_UPDATES = ("atomic_cmpswap", "atomic_fadd", "atomic_fmax", "atomic_smax", "atomic_umin")


def _element_bytes(memref: Descriptor) -> int:
    return DEFAULT_LAYOUT.size_of(memref.build.convert_type(memref.type.element))


def _byte_count(memref: Descriptor) -> Value:
    build, type, (strides, _) = memref.build, memref.type, layout_of(memref.type)
    if type.has_static_shape and DYNAMIC not in strides:
        extent = max((size * stride for size, stride in zip(type.shape, strides, strict=True)), default=1)
        return build.constant(ir.I64, extent * _element_bytes(memref), hint="bytes")
    spans = [build.like("llvm.mul", memref.size(at), memref.stride(at), hint="span") for at in range(type.rank)]
    widest = reduce(lambda first, second: build.like("llvm.intr.umax", first, second, hint="span"), spans)
    count = build.resize(widest, ir.I64, is_signed=False)
    return build.like("llvm.mul", count, build.constant(ir.I64, _element_bytes(memref)), hint="bytes")


def _resource(
    op: Operation, build: GpuConverter, type: Type, start: Value, byte_count: Value, swizzle: Value | None = None
) -> Value:
    if swizzle and is_at_least(build, "gfx940", below="gfx1000"):
        wide = build.resize(swizzle, ir.I16, is_signed=False, hint="stride")
        stride = build.like("llvm.or", wide, build.constant(ir.I16, _SWIZZLE_ENABLED), isDisjoint=True, hint="stride")
    else:
        stride = build.constant(ir.I16, 0, hint="stride")
    flags, is_checked = _FLOAT_32_FORMAT, op.attributes.get("boundsCheck") is not ir.FALSE
    if is_at_least(build, "gfx1250"):
        flags, byte_count = 0, byte_count if is_checked else build.constant(ir.I64, _LARGEST_BUFFER, hint="bytes")
    elif is_at_least(build, "gfx1000"):
        flags |= _RDNA_RESERVED | (_RDNA_CHECKED if is_checked else _RDNA_UNCHECKED)
    operands = start, stride, byte_count, build.i32(flags, hint="flags")
    return build.value("rocdl.make.buffer.rsrc", type, *operands, hint="resource")


@patterns.lowers("amdgpu.fat_raw_buffer_cast")
def fat_pointer(op: Operation, build: GpuConverter) -> Value:
    source, type = Descriptor.of(build, op.operands[0]), op.result.typed(MemRefType)
    byte_count = op.optional_operand("validBytes") or _byte_count(source)
    if "resetOffset" in op.attributes:
        start, offset = source.first_element(), build.index_constant(0)
    else:
        start, offset = source.aligned(), source.offset()
    # The sizes and the strides are copied as two arrays.
    arrays = {at: build.extract_value(source.value, at) for at in range(3, len(llvm.members_of(source.value.type)))}
    swizzle = op.optional_operand("cacheSwizzleStride")
    pointer = _resource(op, build, build.types.pointer_into(type), start, byte_count, swizzle)
    result = Descriptor.poison(build, type)
    result.set_allocated(pointer)
    result.set_start(pointer, offset)
    for at, array in arrays.items():
        result.set_field(array, at)
    return result.value


def _carrier(op: Operation, type: Type) -> Type:
    """The type that the instruction moves a converted one as."""
    if not isinstance(type, VectorType):
        return ir.IntegerType(ir.bit_width(type)) if op.name.endswith("cmpswap") else type
    bits = bit_count(type)
    if bits > _WIDEST_ACCESS:
        raise Refusal(f"a buffer access moves at most {_WIDEST_ACCESS} bits, and {type!r} has {bits}")
    if ir.bit_width(type.element) >= 32 or (op.name.endswith("fadd") and type.element_count == 2):
        return type
    if bits > 32 and bits % 32:
        raise Refusal(f"a buffer access of more than 32 bits moves whole words, and {type!r} has {bits} bits")
    return VectorType((bits // 32,), ir.I32) if bits > 32 else ir.IntegerType(bits)


def _offset_terms(op: Operation, build: GpuConverter, memref: Descriptor) -> Iterator[Value]:
    for at, (index, stride) in enumerate(zip(op.operand_group("indices"), layout_of(memref.type)[0], strict=True)):
        if stride != 1:
            factor = (
                build.resize(memref.stride(at), ir.I32, is_signed=False) if stride == DYNAMIC else build.i32(stride)
            )
            index = build.like("llvm.mul", index, factor, hint=f"step{at}")
        yield index
    if "indexOffset" in op.attributes and op.integer("indexOffset"):
        yield build.i32(op.integer("indexOffset"))
    elif not op.operand_group("indices"):
        yield build.i32(0)


def _element_offset(op: Operation, build: GpuConverter, memref: Descriptor) -> Value:
    return reduce(
        lambda total, term: build.like("llvm.add", total, term, hint="index"), _offset_terms(op, build, memref)
    )


@patterns.lowers(*(f"amdgpu.raw_buffer_{kind}" for kind in ("load", "store", *_UPDATES)))
def access(op: Operation, build: GpuConverter) -> Sequence[Value]:
    require_chip(op, build, "gfx900")
    memref = Descriptor.of(build, op.operand("memref"))
    data = build.all_converted(op.operands[: op.kind.operands.index["memref"]])
    type = data[0].type if data else build.result_type(op)
    # LLVM has no instruction for a vector of one element.
    is_single = isinstance(type, VectorType) and type.element_count == 1
    carrier = _carrier(op, ir.element_of(type) if is_single else type)
    size = build.i32(_element_bytes(memref), hint="size")
    operands = [
        *(build.bitcast(each, carrier, hint="bits") for each in data),
        _resource(op, build, _RESOURCE, memref.first_element(), _byte_count(memref)),
        build.like("llvm.mul", _element_offset(op, build, memref), size, hint="offset"),
        build.like("llvm.mul", op.optional_operand("sgprOffset") or build.i32(0), size, hint="shared_offset"),
        build.i32(0, hint="cache_policy"),
    ]
    name = "rocdl.raw.ptr.buffer." + op.name.removeprefix("amdgpu.raw_buffer_").replace("_", ".")
    return [build.bitcast(each, type) for each in build.op(name, operands, [carrier] * len(op.results)).results]

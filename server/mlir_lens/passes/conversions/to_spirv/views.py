"""A memref is a bare pointer in SPIR-V. Its sizes, strides and offset are tracked beside it while converting."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.common.slices import dropped_dimensions
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.passes.conversions.to_spirv.converter import Number, SpirvConverter, View
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.sealing import of_release

patterns = Patterns[SpirvConverter]()

FOLDED_INTO_USERS = ("memref.subview", "memref.collapse_shape", "memref.expand_shape")


def _static(number: int) -> int | None:
    return None if number == ir.DYNAMIC else number


def view_by_type(pointer: Value, type: MemRefType) -> View:
    if not type.has_rank or (layout := strides_and_offset(type)) is None:
        raise Refusal(f"the layout of {type!r} is not strided")
    return View(pointer, [*map(_static, type.shape)], [*map(_static, layout[0])], _static(layout[1]))


def is_retyped(allocation: Operation, build: SpirvConverter) -> bool:
    """Whether a `memref.alloca` becomes a variable in another storage class than its type gives."""
    return build.types.storage_class(allocation.result.typed(MemRefType)) not in ("Function", "Workgroup")


def view_of(memref: Value, build: SpirvConverter) -> View:
    if view := build.views.get(memref):
        return view
    source = made_by(memref, "memref.alloca", *FOLDED_INTO_USERS) if build.policy.lowers_single_ops else None
    if source and (source.name != "memref.alloca" or is_retyped(source, build)):
        raise Refusal(f"it can be lowered only together with the '{source.name}' that it uses; lower the function")
    return view_by_type(build.converted(memref), memref.typed(MemRefType))


def known(number: Number | None, memref: Value) -> Number:
    if number is None:
        raise Refusal(
            f"a SPIR-V buffer does not carry the dynamic sizes or strides of {memref.type!r};"
            " only a kernel that is lowered whole gets the sizes of its arguments"
        )
    return number


class Address(NamedTuple):
    position: Number
    member: Number = 0
    """Of the struct around a Vulkan buffer."""


def address_in(memref: Value, indices: Sequence[Value], build: SpirvConverter) -> Address:
    if build.policy.is_for_reading:
        return Address(linear_index(memref, indices, build))
    view = view_of(memref, build)
    member = build.index(0) if isinstance(view.pointer.typed(types.PointerType).pointee, types.StructType) else 0
    if not indices and view.offset == 0:
        return Address(build.index(member), member)
    position = build.index(known(view.offset, memref))
    for index, stride in zip(build.all_converted(indices), view.strides, strict=True):
        position = build.folded(
            "spirv.IAdd", build.folded("spirv.IMul", index, build.index(known(stride, memref))), position
        )
    return Address(position, member)


def linear_index(memref: Value, indices: Sequence[Value], build: SpirvConverter) -> Number:
    """With the fewest ops."""
    view = view_of(memref, build)
    position = known(view.offset, memref)
    for index, stride in zip(indices, view.strides, strict=True):
        scaled = build.times(build.number(index), known(stride, memref), hint="scaled")
        position = build.plus(scaled, position, hint="index")
    return position


def word_type(pointer: Value) -> ir.Type:
    """What the buffer is an array of."""
    held = pointer.typed(types.PointerType).pointee
    if isinstance(held, types.StructType):
        held = held.member_types[0]
    return held.element if isinstance(held, types.ArrayType | types.RuntimeArrayType) else held


def word_pointer(pointer: Value, address: Address, build: SpirvConverter) -> Value:
    type = pointer.typed(types.PointerType)
    result = types.pointer(word_type(pointer), type.storage_class)
    path = [address.member] * isinstance(type.pointee, types.StructType) + [address.position]
    indices = {number: build.index(number) for number in dict.fromkeys(path)}
    name = "spirv.PtrAccessChain" if result is type else "spirv.AccessChain"
    return build.value(name, result, pointer, *(indices[number] for number in path), hint="ptr")


def element_pointer(memref: Value, indices: Sequence[Value], build: SpirvConverter) -> Value:
    return word_pointer(view_of(memref, build).pointer, address_in(memref, indices, build), build)


def _alias(op: Operation, view: View, build: SpirvConverter) -> Value:
    if not build.lowers_everything:
        raise Refusal(
            "SPIR-V has no views of a buffer: this one becomes part of its users when the function is lowered"
        )
    build.views[op.result] = view
    return view.pointer


def _numbers(op: Operation, name: str, build: SpirvConverter) -> list[Number]:
    listed = mixed(op.integers(f"static_{name}"), op.operand_group(name))
    return [build.number(each) if isinstance(each, Value) else each for each in listed]


@patterns.lowers("memref.dim")
def dimension(op: Operation, build: SpirvConverter) -> Value:
    memref, at = op.operand("source"), build.known_integer(op.operand("index"))
    sizes = view_of(memref, build).sizes
    if at is None or not 0 <= at < len(sizes):
        raise Refusal("the dimension must be a constant below the rank")
    return build.index(known(sizes[at], memref))


@patterns.lowers("memref.cast", "memref.assume_alignment")
def same_buffer(op: Operation, build: SpirvConverter) -> Value:
    source = op.operands[0]
    view = view_of(source, build)
    if view.pointer.type is not build.result_type(op) and not build.lowers_everything:
        raise Refusal(f"{source.type!r} and {op.result.type!r} are different types in SPIR-V")
    if source in build.views or view.pointer.type is not build.result_type(op):
        build.views[op.result] = view
    return view.pointer


@patterns.lowers(*of_release(20, "memref.assume_alignment"))
def promise_without_a_result(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    return ()


@patterns.lowers("memref.subview")
def subview(op: Operation, build: SpirvConverter) -> Value:
    source = op.operand("source")
    view = view_of(source, build)
    offset, strides = known(view.offset, source), []
    starts, sizes, steps = (_numbers(op, name, build) for name in ("offsets", "sizes", "strides"))
    for start, step, stride in zip(starts, steps, view.strides, strict=True):
        offset = build.plus(build.times(start, known(stride, source), hint="scaled"), offset, hint="offset")
        strides.append(build.times(step, known(stride, source), hint="stride"))
    dropped = dropped_dimensions(op.integers("static_sizes"), op.result.typed(MemRefType).shape) or []
    kept = [at for at in range(len(sizes)) if at not in dropped]
    return _alias(op, View(view.pointer, [sizes[at] for at in kept], [strides[at] for at in kept], offset), build)


@patterns.lowers("memref.reinterpret_cast")
def reinterpret(op: Operation, build: SpirvConverter) -> Value:
    pointer = view_of(op.operand("source"), build).pointer
    (offset,), sizes, strides = (_numbers(op, name, build) for name in ("offsets", "sizes", "strides"))
    if pointer.type is not build.result_type(op) or word_type(pointer) is not pointer.typed(types.PointerType).pointee:
        return _alias(op, View(pointer, sizes, strides, offset), build)
    if view_by_type(pointer, op.result.typed(MemRefType)).offset is None and offset != 0:
        pointer = build.value("spirv.InBoundsPtrAccessChain", pointer.type, pointer, build.index(offset))
        offset = 0
    build.views[op.result] = View(pointer, sizes, strides, offset)
    return pointer


@patterns.lowers("memref.collapse_shape", "memref.expand_shape")
def reshape(op: Operation, build: SpirvConverter) -> Value:
    view = view_of(op.operands[0], build)
    return _alias(op, view_by_type(view.pointer, op.result.typed(MemRefType))._replace(offset=view.offset), build)


@patterns.lowers("memref.memory_space_cast")
def between_spaces(op: Operation, build: SpirvConverter) -> Value:
    pointer, type = build.converted(op.operands[0]), build.result_type(op)
    assert isinstance(type, types.PointerType)
    if pointer.type is type:
        return pointer
    if not build.types.is_kernel:
        raise Refusal("only a target with the capability Kernel can cast between storage classes")
    if pointer.typed(types.PointerType).storage_class != "Generic":
        pointer = build.value("spirv.PtrCastToGeneric", types.pointer(type.pointee, "Generic"), pointer, hint="generic")
    return pointer if pointer.type is type else build.value("spirv.GenericCastToPtr", type, pointer)


@patterns.lowers("memref.extract_aligned_pointer_as_index")
def address(op: Operation, build: SpirvConverter) -> Value:
    return build.value("spirv.ConvertPtrToU", build.types.index, view_of(op.operands[0], build).pointer)

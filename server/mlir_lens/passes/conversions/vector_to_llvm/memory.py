"""Loads and stores: plain, masked, gathered and compressed."""

from itertools import chain

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT, bytes_for
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Type, Value, VectorType
from mlir_lens.ir.layout import contiguous_strides
from mlir_lens.passes.conversions.memref_to_llvm.allocations import alignment_of
from mlir_lens.passes.conversions.to_llvm import Descriptor, LlvmConverter, element_pointer
from mlir_lens.passes.conversions.to_llvm.types import layout_of
from mlir_lens.passes.conversions.vector_to_llvm.building import require_unmasked
from mlir_lens.passes.conversions.vector_to_llvm.options import options_of
from mlir_lens.passes.folds.vector.memory import moved_vector
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()


def _memref(op: Operation) -> MemRefType:
    if not isinstance(type := op.operand("base").type, MemRefType):
        raise Refusal(f"only a memref can be addressed, not {type!r}")
    return type


def _vector(op: Operation) -> VectorType:
    type = moved_vector(op).typed(VectorType)
    if type.rank > 1:
        raise Refusal(f"'{op.name}' has no lowering for vectors of several dimensions")
    return type


def _alignment(op: Operation, build: LlvmConverter) -> int:
    vector, element = _vector(op), _memref(op).element
    aligned = build.convert_type(vector if options_of(build).use_vector_alignment else element)
    return alignment_of(op) or DEFAULT_LAYOUT.of(aligned).alignment


def _address(op: Operation, build: LlvmConverter) -> Value:
    return element_pointer(build, op.operand("base"), op.operand_group("indices"))


def _addresses(op: Operation, build: LlvmConverter) -> Value:
    require_unmasked(op)
    memref = _memref(op)
    if layout_of(memref)[0][-1:] not in ((), (1,)):
        raise Refusal(f"the last dimension of {memref!r} is not contiguous")
    start = element_pointer(build, op.operand("base"), op.operand_group("offsets"))
    offsets = build.operand(op, "indices")
    addresses = build.gep(start, build.convert_type(memref.element), offsets, hint="ptrs")
    addresses.type = ir.same_shape_as(offsets.type, start.type)
    return addresses


def _in_memory(op: Operation, build: LlvmConverter) -> Type:
    """The type to move. LLVM packs a vector of odd-sized integers, where a memref gives each its own whole bytes."""
    type = build.convert_type(_vector(op))
    element, is_scattered = ir.element_of(type), op.name in ("vector.gather", "vector.scatter")
    is_dense = not is_scattered and not isinstance(_memref(op).element, VectorType)
    if not (build.policy.mends_upstream and is_dense and isinstance(element, ir.IntegerType)):
        return type
    return ir.same_shape_as(type, ir.IntegerType(8 * bytes_for(element.width)))


def _unpacked(op: Operation, name: str, build: LlvmConverter) -> Value:
    return build.resize(build.operand(op, name), _in_memory(op, build), is_signed=False, hint="bytes")


def _packed(op: Operation, loaded: Value, build: LlvmConverter) -> Value:
    return build.resize(loaded, build.result_type(op))


@patterns.lowers("vector.load")
def load(op: Operation, build: LlvmConverter) -> Value:
    hints = {"alignment": _alignment(op, build), "nontemporal": op.attributes.get("nontemporal") is ir.TRUE}
    return _packed(op, build.value("llvm.load", _in_memory(op, build), _address(op, build), attributes=hints), build)


@patterns.lowers("vector.store")
def store(op: Operation, build: LlvmConverter) -> None:
    hints = {"alignment": _alignment(op, build), "nontemporal": op.attributes.get("nontemporal") is ir.TRUE}
    build.store(_unpacked(op, "valueToStore", build), _address(op, build), **hints)


@patterns.lowers("vector.maskedload", "vector.gather")
def masked_load(op: Operation, build: LlvmConverter) -> Value:
    alignment, is_gather = _alignment(op, build), op.name == "vector.gather"
    source = _addresses(op, build) if is_gather else _address(op, build)
    name = "llvm.intr.masked.gather" if is_gather else "llvm.intr.masked.load"
    operands = source, build.operand(op, "mask"), _unpacked(op, "pass_thru", build)
    return _packed(op, build.like(name, *operands, alignment=alignment), build)


@patterns.lowers("vector.maskedstore", "vector.scatter")
def masked_store(op: Operation, build: LlvmConverter) -> None:
    alignment, is_scatter = _alignment(op, build), op.name == "vector.scatter"
    target = _addresses(op, build) if is_scatter else _address(op, build)
    name = "llvm.intr.masked.scatter" if is_scatter else "llvm.intr.masked.store"
    build.op(name, [_unpacked(op, "valueToStore", build), target, build.operand(op, "mask")], alignment=alignment)


def _aligned_argument(op: Operation, pointer_at: int) -> ir.ArrayAttr | None:
    if (alignment := alignment_of(op) or 1) == 1:
        return None
    aligned = {"llvm.align": ir.IntegerAttr(alignment)}
    return ir.ArrayAttr(tuple(ir.DictionaryAttr.of(aligned if at == pointer_at else {}) for at in range(3)))


@patterns.lowers("vector.expandload")
def expanding_load(op: Operation, build: LlvmConverter) -> Value:
    _vector(op)
    operands = _address(op, build), build.operand(op, "mask"), _unpacked(op, "pass_thru", build)
    return _packed(op, build.like("llvm.intr.masked.expandload", *operands, arg_attrs=_aligned_argument(op, 0)), build)


@patterns.lowers("vector.compressstore")
def compressing_store(op: Operation, build: LlvmConverter) -> None:
    _vector(op)
    operands = _unpacked(op, "valueToStore", build), _address(op, build), build.operand(op, "mask")
    build.op("llvm.intr.masked.compressstore", operands, arg_attrs=_aligned_argument(op, 1))


@patterns.lowers("vector.type_cast")
def type_cast(op: Operation, build: LlvmConverter) -> Value:
    source, type = Descriptor.of(build, op.operands[0]), op.result.typed(MemRefType)
    strides = layout_of(type)[0]
    if DYNAMIC in strides or layout_of(source.type)[0] != contiguous_strides(source.type.shape):
        raise Refusal(f"{source.type!r} is not known to be contiguous")
    pointers = (read() for read in (source.allocated, source.aligned))
    return Descriptor.filled(build, type, chain(pointers, [0], *zip(type.shape, strides, strict=True))).value

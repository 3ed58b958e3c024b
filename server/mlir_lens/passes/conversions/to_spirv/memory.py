"""Allocations, loads, stores and atomics. Elements that the target cannot store alone are packed into words."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import MemRefType, Operation, Type, Value, symbols
from mlir_lens.passes.conversions.to_spirv.converter import Number, SpirvConverter
from mlir_lens.passes.conversions.to_spirv.views import (
    Address,
    address_in,
    element_pointer,
    is_retyped,
    view_by_type,
    view_of,
    word_pointer,
    word_type,
)
from mlir_lens.passes.folds.constants import width_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()

_ATOMICS = {
    "addi": "AtomicIAdd",
    "maxs": "AtomicSMax",
    "maxu": "AtomicUMax",
    "mins": "AtomicSMin",
    "minu": "AtomicUMin",
    "ori": "AtomicOr",
    "andi": "AtomicAnd",
    "xori": "AtomicXor",
    "assign": "AtomicExchange",
    "addf": "EXT.AtomicFAdd",
}
_ATOMIC_SCOPES = {"StorageBuffer": "Device", "CrossWorkgroup": "Device", "Workgroup": "Workgroup"}

# Allocations


def allocate(memref: Value, storage_class: str, build: SpirvConverter, name: str = "") -> Value:
    """A variable in `Function` or `Workgroup` storage, whatever memory space the memref's type gives."""
    type = memref.typed(MemRefType)
    if not type.has_static_shape:
        raise Refusal(f"a SPIR-V variable needs a static size, unlike {type!r}")
    pointer_type = build.types.pointer_to(type, storage_class)
    if storage_class == "Function":
        pointer = build.variable(pointer_type.pointee)
    else:
        siblings = build.symbol_table().regions[0].entry.ops
        name = name or build.numbered_symbol(
            "__workgroup_mem__", sum(op.name == "spirv.GlobalVariable" for op in siblings)
        )
        pointer = build.address_of(build.declare("spirv.GlobalVariable", type=pointer_type, sym_name=name))
    build.views[memref] = view_by_type(pointer, type)
    return pointer


def _is_workgroup(memref: Value, build: SpirvConverter) -> bool:
    return build.types.storage_class(memref.typed(MemRefType)) == "Workgroup"


@patterns.lowers("memref.alloc")
def shared_allocation(op: Operation, build: SpirvConverter) -> Value:
    if not _is_workgroup(op.result, build):
        raise Refusal("SPIR-V has no heap: memref.alloc can make only workgroup memory")
    return allocate(op.result, "Workgroup", build)


@patterns.lowers("memref.alloca")
def local_allocation(op: Operation, build: SpirvConverter) -> Value:
    if _is_workgroup(op.result, build):
        return allocate(op.result, "Workgroup", build)
    if is_retyped(op, build) and not build.lowers_everything:
        raise Refusal("its memory space is not the private one, so its users must be lowered with it")
    return allocate(op.result, "Function", build)


@patterns.lowers("memref.dealloc")
def deallocation(op: Operation, build: SpirvConverter) -> None:
    if not _is_workgroup(op.operands[0], build):
        raise Refusal("SPIR-V has no heap: memref.dealloc can free only workgroup memory")
    if not op.operands[0].typed(MemRefType).has_static_shape:
        raise Refusal(f"a SPIR-V variable needs a static size, unlike {op.operands[0].type!r}")


@patterns.lowers("memref.global")
def global_buffer(op: Operation, build: SpirvConverter) -> None:
    if not build.lowers_everything:
        raise Refusal("its users must be lowered with it; lower the whole module")
    type = build.convert_type(op.type_attr("type", MemRefType))
    assert isinstance(type, types.PointerType)
    if type.storage_class != "Workgroup" or isinstance(op.attributes.get("initial_value"), ir.ElementsAttr):
        raise Refusal("only a global in workgroup memory, with no initial value, has a SPIR-V form")
    build.op("spirv.GlobalVariable", type=type, sym_name=op.symbol_name)


@patterns.lowers("memref.get_global")
def global_address(op: Operation, build: SpirvConverter) -> Value:
    name = op.attr("name", ir.SymbolRefAttr)
    if symbols.resolve(op, name) is None or not build.lowers_everything:
        raise Refusal(f"the global {name} must be lowered with it; lower the whole module")
    return build.value("spirv.mlir.addressof", build.result_type(op), variable=name)


# Accesses


def access_of(op: Operation | None, pointer: Value, build: SpirvConverter) -> dict[str, Any]:
    """The attributes of a `spirv.Load` or `spirv.Store` that does the work of `op`, or only a part of some op's."""
    type = pointer.typed(types.PointerType)
    alignment = op.integer("alignment") if op and "alignment" in op.attributes else None
    if alignment is None and type.storage_class == "PhysicalStorageBuffer":
        alignment = build.types.stored_bits(ir.element_of(type.pointee)) // 8
    flags = ["Aligned"] * bool(alignment) + ["Nontemporal"] * bool(op and op.attributes.get("nontemporal") is ir.TRUE)
    return {"memory_access": "|".join(flags) or None, "alignment": alignment}


def _packed_width(memref: Value, build: SpirvConverter) -> int | None:
    """The bits of an element, where several share a word."""
    element, word = memref.typed(MemRefType).element, word_type(view_of(memref, build).pointer)
    if (width := build.types.stored_bits(element)) == build.types.stored_bits(word):
        return None
    if not isinstance(element, ir.IntegerType) or build.types.is_kernel:
        raise Refusal(f"the target environment has no capability to keep {element!r} in the memory of {memref.type!r}")
    return width


def _packed_word(pointer: Value, address: Address, width: int, build: SpirvConverter) -> Value:
    position, count = address.position, ir.bit_width(word_type(pointer)) // width
    if isinstance(position, int):
        return word_pointer(pointer, Address(position // count), build)
    position = build.folded("spirv.SDiv", position, build.index(count), hint="word_index")
    return word_pointer(pointer, Address(position, address.member), build)


def _shift_in_word(pointer: Value, position: Number, width: int, build: SpirvConverter) -> Value:
    count = ir.bit_width(word_type(pointer)) // width
    if isinstance(position, int):
        return build.index(position % count * width)
    per_word, bits = build.index(count), build.index(width)
    return build.folded("spirv.IMul", build.folded("spirv.UMod", position, per_word, hint="place"), bits, hint="shift")


def _atomic(name: str, pointer: Value, value: Value, build: SpirvConverter, hint: str = "") -> Value:
    storage_class = pointer.typed(types.PointerType).storage_class
    if storage_class not in _ATOMIC_SCOPES:
        raise Refusal(f"it needs an atomic update, which {storage_class} memory does not have")
    scope = _ATOMIC_SCOPES[storage_class]
    semantics = build.ordering_all_memory if build.policy.mends_upstream else "AcquireRelease"
    return build.like(f"spirv.{name}", pointer, value, hint=hint, memory_scope=scope, semantics=semantics)


def load_element(op: Operation | None, memref: Value, address: Address, build: SpirvConverter) -> Value:
    type, base = build.convert_type(memref.typed(MemRefType).element), view_of(memref, build).pointer
    if (width := _packed_width(memref, build)) is None:
        pointer = word_pointer(base, address, build)
        value = build.load(pointer, hint="element", **access_of(op, pointer, build))
        if type is ir.I1:
            return build.test("spirv.INotEqual", value, build.constant(value.type, 0))
    else:
        pointer = _packed_word(base, address, width, build)
        word = build.load(pointer, hint="word", **access_of(op, pointer, build))
        shift = _shift_in_word(base, address.position, width, build)
        lowered = build.folded("spirv.ShiftRightArithmetic", word, shift, hint="lowered", type=word.type)
        value = build.sign_extended(build.low_bits(lowered, width), width)
        if type is ir.I1:
            return build.test("spirv.IEqual", value, build.constant(value.type, 1))
    if value.type is not type and isinstance(ir.element_of(type), ir.FloatType):
        return build.value("spirv.FConvert", type, value)
    is_widened = isinstance(ir.element_of(type), ir.IntegerType) and width_of(type) > width_of(value.type)
    return build.resize(value, type, is_signed=is_widened)


def _as_word(value: Value, word: Type, build: SpirvConverter) -> Value:
    if value.type is ir.I1:
        zero, one = build.constant(word, 0), build.constant(word, 1)
        return build.folded("spirv.Select", value, one, zero)
    if value.type is not word and isinstance(ir.element_of(word), ir.FloatType):
        return build.value("spirv.FConvert", word, value)
    return build.resize(value, word, hint="word")


def store_element(op: Operation | None, value: Value, memref: Value, address: Address, build: SpirvConverter) -> None:
    """`value` is converted."""
    base = view_of(memref, build).pointer
    word, width = word_type(base), _packed_width(memref, build)
    if width is None:
        pointer = word_pointer(base, address, build)
        build.op("spirv.Store", (pointer, _as_word(value, word, build)), **access_of(op, pointer, build))
        return
    shift, ones = _shift_in_word(base, address.position, width, build), build.constant(word, (1 << width) - 1)
    others = build.folded(
        "spirv.Not", build.folded("spirv.ShiftLeftLogical", ones, shift, hint="mask", type=word), hint="others"
    )
    bits = _as_word(value, word, build)
    bits = bits if value.type is ir.I1 else build.folded("spirv.BitwiseAnd", bits, ones, hint="bits")
    placed = build.folded("spirv.ShiftLeftLogical", bits, shift, hint="placed", type=word)
    pointer = _packed_word(base, address, width, build)
    if pointer.typed(types.PointerType).storage_class in ("Function", "Private"):
        kept = build.like("spirv.BitwiseAnd", build.load(pointer, hint="old"), others, hint="kept")
        build.op("spirv.Store", (pointer, build.like("spirv.BitwiseOr", kept, placed, hint="new")))
    else:  # other threads may be writing the rest of the word
        _atomic("AtomicAnd", pointer, others, build, hint="old")
        _atomic("AtomicOr", pointer, placed, build, hint="cleared")


@patterns.lowers("memref.load")
def load(op: Operation, build: SpirvConverter) -> Value:
    memref = op.operand("memref")
    return load_element(op, memref, address_in(memref, op.operand_group("indices"), build), build)


@patterns.lowers("memref.store")
def store(op: Operation, build: SpirvConverter) -> None:
    memref, value = op.operand("memref"), build.operand(op, "value")
    store_element(op, value, memref, address_in(memref, op.operand_group("indices"), build), build)


@patterns.lowers("memref.atomic_rmw")
def atomic_update(op: Operation, build: SpirvConverter) -> Value:
    memref, value, kind = op.operand("memref"), build.operand(op, "value"), op.enum("kind") or ""
    if kind not in _ATOMICS:
        raise Refusal(f"SPIR-V has no atomic '{kind}'")
    is_held_otherwise = _packed_width(memref, build) or value.type is not word_type(view_of(memref, build).pointer)
    if is_held_otherwise or (kind == "addf" and value.type not in (ir.F16, ir.F32, ir.F64)):
        raise Refusal(f"the target environment has no atomics on {op.result.type!r}")
    return _atomic(_ATOMICS[kind], element_pointer(memref, op.operand_group("indices"), build), value, build)

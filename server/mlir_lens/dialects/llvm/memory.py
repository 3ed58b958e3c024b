"""Allocation, addressing, loads and stores, and atomics."""

from dataclasses import replace
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.dialects.llvm import keywords, types
from mlir_lens.interfaces.memory import (
    READ,
    WRITE,
    Access,
    Allocation,
    Effect,
    GlobalAddress,
    GlobalVariable,
    MemoryAccess,
    MemoryEffects,
    Storage,
    loads,
    stores,
    updates,
)
from mlir_lens.ir import Operation, Type, Unknowable, Value

dialect = Dialect("llvm")
dialect.implements(Allocation, "llvm.alloca")(Storage.STACK)
dialect.implements(GlobalAddress, "llvm.mlir.addressof")("global_name")
dialect.implements(GlobalVariable, "llvm.mlir.global")(lambda op: op.type_attr("global_type", Type))
dialect.implements(MemoryAccess, "llvm.atomicrmw", "llvm.cmpxchg")(updates("ptr", None))

DYNAMIC_INDEX = -(2**31)
"""Marks the place of a value among the constant indices of `llvm.getelementptr`."""

_FLOAT_UPDATES = ("fadd", "fsub", "fmin", "fmax", "fminimum", "fmaximum", "fminimumnum", "fmaximumnum")
_BELOW_MONOTONIC = ("not_atomic", "unordered")


@dialect.parses("llvm.alloca")
def _parse_alloca(p: OpParser, op: OpState) -> None:
    keywords.parse_flag(p, op, "inalloca")
    size = p.use()
    p.expect_keyword("x")
    element, written = p.type(), p.optional_dictionary()
    p.expect(":")
    start, type = p.pos, p.type()
    if alignment := written.get("alignment"):
        if not isinstance(alignment, ir.IntegerAttr):
            raise p.error("expected integer alignment", op.start)
        if alignment.value == 0:
            del written["alignment"]
    if not isinstance(type, ir.FunctionType) or len(type.inputs) != 1 or len(type.results) != 1:
        raise p.error("expected trailing function type with one argument and one result", start)
    op.add(size, type.inputs[0])
    op.result_types = list(type.results)
    if types.is_pointer(type.results[0]):
        op.attributes["elem_type"] = ir.TypeAttr(element)
    keywords.add_attributes(p, op, written)


@dialect.prints("llvm.alloca")
def _print_alloca(p: Printer, op: Operation) -> None:
    p.write(" inalloca" * ("inalloca" in op.attributes))
    p.write(f" {p.name(op.operands[0])} x {p.show(op.attributes['elem_type'])}")
    p.attributes(op, "inalloca", "elem_type")
    p.write(" : ")
    p.function_type(op.operand_types, op.result_types)


@dialect.verifies("llvm.alloca")
def allocates_what_lives_in_memory(op: Operation) -> Faults:
    if types.is_target_extension(type := op.type_attr("elem_type", Type)) and not types.lives_in_memory(type):
        yield "this target extension type cannot be used in alloca"


@dialect.parses_directive("llvm.GEPIndices")
def _parse_indices(p: OpParser) -> tuple[Any, ...]:
    uses = []

    def index() -> int:
        start = p.pos
        if (constant := p.optional_integer()) is None:
            uses.append(p.use())
            return DYNAMIC_INDEX
        if ir.I32.wrap(constant) != constant:
            raise p.error("integer value too large", start)
        return constant

    return uses, ir.i32_array(p.separated(index))


def indices_of(gep: Operation) -> list[int | Value]:
    values = iter(gep.operand_group("dynamicIndices"))
    return [next(values) if index == DYNAMIC_INDEX else index for index in gep.integers("rawConstantIndices")]


@dialect.prints_directive("llvm.GEPIndices")
def _print_indices(p: Printer, op: Operation, values: list[Value], constants: ir.DenseArrayAttr) -> None:
    p.write(", ".join(p.name(index) if isinstance(index, Value) else str(index) for index in indices_of(op)))


@dialect.verifies("llvm.getelementptr")
def indices_follow_the_type(op: Operation) -> Faults:
    indices = op.integers("rawConstantIndices")
    if indices.count(DYNAMIC_INDEX) != len(op.operand_group("dynamicIndices")):
        yield "expected as many dynamic indices as specified in 'rawConstantIndices'"
    if op.kind.release >= 21 and op.enum("noWrapFlags") == "inbounds_flag":
        yield "'inbounds_flag' cannot be used directly."
    type = op.type_attr("elem_type", Type)
    for at, index in enumerate(indices[1:], 1):
        if types.is_struct(type):
            if index == DYNAMIC_INDEX:
                yield f"expected index {at} indexing a struct to be constant"
            if not 0 <= index < len(types.members_of(type)):
                yield f"index {at} indexing a struct is out of bounds"
            type = types.members_of(type)[index]
        elif types.is_array(type):
            type = types.element_of(type)
        elif isinstance(type, ir.VectorType):
            type = type.element
        else:
            yield f"type {type!r} cannot be indexed (index #{at})"


def _can_be_atomic(type: Type) -> bool:
    if isinstance(type, ir.OpaqueType):
        raise Unknowable
    if types.is_pointer(type) or type is types.PPC_FP128:
        return True
    is_scalar = isinstance(type, ir.IntegerType) or types.is_float(type)
    return is_scalar and ir.bit_width(type) >= 8 and ir.bit_width(type).bit_count() == 1


@dialect.verifies("DereferenceableOpInterface")
def only_a_pointer_is_dereferenceable(op: Operation) -> Faults:
    if "dereferenceable" in op.attributes and not types.is_pointer(op.result.type):
        yield "expected op to return a single LLVM pointer type"


@dialect.verifies("llvm.load", "llvm.store")
def atomic_access_is_supported(op: Operation) -> Faults:
    ordering = op.enum("ordering")
    if ordering in (None, "not_atomic"):
        if "syncscope" in op.attributes:
            yield "expected syncscope to be null for non-atomic access"
        return
    type = op.result.type if op.results else op.operand("value").type
    if not _can_be_atomic(type):
        yield f"unsupported type {type!r} for atomic access"
    if ordering in ("release" if op.results else "acquire", "acq_rel"):
        yield f"unsupported ordering '{ordering}'"
    if "alignment" not in op.attributes:
        yield "expected alignment for atomic access"


@dialect.verifies("llvm.atomicrmw")
def update_suits_its_type(op: Operation) -> Faults:
    type, update = op.operand("val").type, op.enum("bin_op")
    if update in _FLOAT_UPDATES:
        if not types.is_float(ir.element_of(type)):
            yield "expected LLVM IR floating point type" + " for vector element" * isinstance(type, ir.VectorType)
    elif update == "xchg":
        if not _can_be_atomic(type):
            yield "unexpected LLVM IR type for 'xchg' bin_op"
    elif type not in (ir.I8, ir.I16, ir.I32, ir.I64):
        yield "expected LLVM IR integer type"
    if op.enum("ordering") in _BELOW_MONOTONIC:
        yield "expected at least 'monotonic' ordering"


@dialect.verifies("llvm.cmpxchg")
def exchange_is_supported(op: Operation) -> Faults:
    if not _can_be_atomic(op.operand("val").type):
        yield "unexpected LLVM IR type"
    if op.enum("success_ordering") in _BELOW_MONOTONIC or op.enum("failure_ordering") in _BELOW_MONOTONIC:
        yield "ordering must be at least 'monotonic'"
    if op.enum("failure_ordering") in ("release", "acq_rel"):
        yield "failure ordering cannot be 'release' or 'acq_rel'"


@dialect.verifies("llvm.fence")
def orders_something(op: Operation) -> Faults:
    if op.enum("ordering") in (*_BELOW_MONOTONIC, "monotonic"):
        yield "can be given only acquire, release, acq_rel, and seq_cst orderings"


@dialect.verifies("llvm.intr.masked.gather", "llvm.intr.masked.scatter")
def has_a_pointer_for_each_element(op: Operation) -> Faults:
    data = (op.result if op.results else op.operand("value")).typed(ir.VectorType)
    pointers = op.operand("ptrs").typed(ir.VectorType)
    if pointers is not (wanted := replace(pointers, dimensions=data.dimensions, scalable=data.scalable)):
        yield f"expected operand #{1 if op.results else 2} type to be {wanted!r}"


@dialect.implements(MemoryAccess, "llvm.load", "llvm.store")
def pointee(op: Operation) -> list[Access]:
    (access,) = (loads("addr", None) if op.results else stores("value", "addr", None))(op)
    return [access._replace(is_atomic=op.enum("ordering") not in (None, "not_atomic"))]


@dialect.implements(MemoryEffects, "llvm.load", "llvm.store")
def effects(op: Operation) -> list[Effect]:
    """A volatile or ordered access may be seen by others."""
    if "volatile_" in op.attributes or op.enum("ordering") not in (None, *_BELOW_MONOTONIC):
        return [Effect(READ), Effect(WRITE)]
    return [Effect(READ if op.results else WRITE)]

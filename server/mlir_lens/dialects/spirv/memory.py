"""Loads, stores, access chains, atomics and barriers."""

import re

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.attributes import flags
from mlir_lens.dialects.spirv.parsing import quoted_enum
from mlir_lens.dialects.spirv.types import PointerType, StructType
from mlir_lens.dialects.spirv.values import literal_integer
from mlir_lens.interfaces.memory import (
    Access,
    Allocation,
    GlobalAddress,
    GlobalVariable,
    MemoryAccess,
    Storage,
    Tile,
    View,
    loads,
    stores,
    updates,
)
from mlir_lens.ir import Operation, Type, Value

dialect = Dialect("spirv")

_ACCESS = ("memory_access", "alignment")
_SOURCE_ACCESS = ("source_memory_access", "source_alignment")
_ORDERINGS = {"Acquire", "Release", "AcquireRelease", "SequentiallyConsistent"}
_INTEGER_UPDATES = ("And", "Or", "Xor", "IAdd", "ISub", "IIncrement", "IDecrement", "SMax", "SMin", "UMax", "UMin")
_ATOMIC_UPDATES = (*(f"spirv.Atomic{kind}" for kind in _INTEGER_UPDATES), "spirv.EXT.AtomicFAdd")
_BLOCK_ACCESSES = ("spirv.INTEL.SubgroupBlockRead", "spirv.INTEL.SubgroupBlockWrite")

dialect.implements(Allocation, "spirv.Variable")(Storage.STACK)
dialect.implements(View, re.compile(r"spirv\.\w*AccessChain"))(lambda op, result: op.operands[0])
dialect.implements(GlobalAddress, "spirv.mlir.addressof")("variable")
dialect.implements(GlobalVariable, "spirv.GlobalVariable")(lambda op: op.type_attr("type", PointerType).pointee)
dialect.implements(MemoryAccess, "spirv.Load")(loads("ptr", None))
dialect.implements(MemoryAccess, "spirv.Store")(stores("value", "ptr", None))
dialect.implements(MemoryAccess, *_ATOMIC_UPDATES)(updates("pointer", None))
dialect.implements(MemoryAccess, "spirv.AtomicLoad")(loads("pointer", None, is_atomic=True))
dialect.implements(MemoryAccess, "spirv.AtomicStore")(loads("pointer", None, reads=False, writes=True, is_atomic=True))

# Syntax


def parse_storage_class(p: OpParser) -> str:
    keyword: str = quoted_enum(p, "storage_class").parameters[0]
    return keyword


def _parse_access(p: OpParser, op: OpState, access: str, alignment: str) -> None:
    """`["Aligned", 4]`"""
    if not p.accept("["):
        return
    written = op.attributes[access] = quoted_enum(p, "memory_access")
    if "Aligned" in written.parameters[0].split("|"):
        p.expect(",")
        op.attributes[alignment] = p.attribute(ir.I32)
    p.expect("]")


def _spell_access(op: Operation, access: str, alignment: str) -> str:
    if access not in op.attributes:
        return ""
    amount = op.optional_attr(alignment, ir.IntegerAttr)
    return f' ["{op.enum(access)}"{f", {amount.value}" if amount else ""}]'


def _spell_pointer(p: Printer, pointer: Value) -> str:
    return f'"{pointer.typed(PointerType).storage_class}" {p.name(pointer)}'


@dialect.parses("spirv.Load")
def parse_load(p: OpParser, op: OpState) -> None:
    storage_class, pointer = parse_storage_class(p), p.use()
    _parse_access(p, op, *_ACCESS)
    op.attributes.update(p.optional_dictionary())
    op.result_types = [type := p.colon_type()]
    op.add(pointer, types.pointer(type, storage_class))


@dialect.prints("spirv.Load")
def print_load(p: Printer, op: Operation) -> None:
    p.write(f" {_spell_pointer(p, op.operands[0])}{_spell_access(op, *_ACCESS)}")
    p.attributes(op, *_ACCESS)
    p.write(f" : {p.show(op.result.type)}")


@dialect.parses("spirv.Store")
def parse_store(p: OpParser, op: OpState) -> None:
    storage_class, uses = parse_storage_class(p), p.exactly(2)
    _parse_access(p, op, *_ACCESS)
    type = p.colon_type()
    op.add(uses, [types.pointer(type, storage_class), type])


@dialect.parses("spirv.INTEL.SubgroupBlockWrite")
def parse_block_write(p: OpParser, op: OpState) -> None:
    storage_class, uses, type = parse_storage_class(p), p.exactly(2), p.colon_type()
    op.add(uses, [types.pointer(_component(type), storage_class), type])


@dialect.prints("spirv.Store", "spirv.INTEL.SubgroupBlockWrite")
def print_store(p: Printer, op: Operation) -> None:
    pointer, value = op.operands
    p.write(f" {_spell_pointer(p, pointer)}, {p.name(value)}{_spell_access(op, *_ACCESS)} : {p.show(value.type)}")
    p.attributes(op, *_ACCESS)


@dialect.parses("spirv.CopyMemory")
def parse_copy(p: OpParser, op: OpState) -> None:
    target_class, target = parse_storage_class(p), p.use()
    p.expect(",")
    source_class, source = parse_storage_class(p), p.use()
    _parse_access(p, op, *_ACCESS)
    if p.accept(","):
        _parse_access(p, op, *_SOURCE_ACCESS)
    type = p.colon_type()
    op.attributes.update(p.optional_dictionary())
    op.add([target, source], [types.pointer(type, target_class), types.pointer(type, source_class)])


@dialect.prints("spirv.CopyMemory")
def print_copy(p: Printer, op: Operation) -> None:
    target, source = op.operands
    p.write(f" {_spell_pointer(p, target)}, {_spell_pointer(p, source)}{_spell_access(op, *_ACCESS)}")
    if source_access := _spell_access(op, *_SOURCE_ACCESS):
        p.write(f",{source_access}")
    p.write(f" : {p.show(target.typed(PointerType).pointee)}")
    p.attributes(op, *_ACCESS, *_SOURCE_ACCESS)


# Loads and stores


def _component(type: Type) -> Type:
    return type.element if isinstance(type, ir.VectorType) else type


@dialect.verifies("spirv.Load", "spirv.Store", *_BLOCK_ACCESSES)
def moves_what_is_pointed_to(op: Operation) -> Faults:
    moved = (op.result if op.results else op.operand("value")).type
    if op.operand("ptr").typed(PointerType).pointee is not (_component(moved) if op.name in _BLOCK_ACCESSES else moved):
        yield "mismatch in result type and pointer type"


@dialect.verifies("spirv.CopyMemory")
def copies_between_equal_types(op: Operation) -> Faults:
    if len({operand.typed(PointerType).pointee for operand in op.operands}) > 1:
        yield "both operands must be pointers to the same type"


@dialect.verifies("spirv.Load", "spirv.Store", "spirv.CopyMemory")
def alignment_goes_with_aligned_access(op: Operation) -> Faults:
    for access, alignment in (_ACCESS, _SOURCE_ACCESS) if op.name == "spirv.CopyMemory" else (_ACCESS,):
        is_aligned = "Aligned" in flags(op, access)
        if is_aligned and alignment not in op.attributes:
            yield "missing alignment value"
        if alignment in op.attributes and not is_aligned:
            relation = "with non-aligned" if access in op.attributes else "without aligned"
            yield f"invalid alignment specification {relation} memory access specification"


@dialect.verifies("spirv.AccessChain", "spirv.PtrAccessChain", "spirv.InBoundsPtrAccessChain")
def points_to_the_indexed_part(op: Operation) -> Faults:
    subject = "'spirv.AccessChain'"  # mlir-opt names this op for all three
    base = op.operand("base_ptr").typed(PointerType)
    type, index = base.pointee, 0
    for operand in op.operand_group("indices"):
        if not types.is_composite(type, op.kind.release):
            yield plain(f"{subject} op cannot extract from non-composite type {type!r} with index {index}")
        index = 0
        if isinstance(type, StructType):
            if (member := literal_integer(operand)) is None:
                rule = "index must be an integer spirv.Constant to access element of spirv.struct"
                source = operand.defining_op
                yield plain(f"{subject} {rule}, but provided {source.name}" if source else f"{subject} op {rule}")
                return
            if not 0 <= (index := member) < len(type.members):
                yield plain(f"{subject} op index {index} out of bounds for {type!r}")
        type = types.part_type(type, index)
    if op.result.type is not (wanted := types.pointer(type, base.storage_class)):
        yield f"invalid result type: expected {wanted!r}, but provided {op.result.type!r}"


# Atomics and barriers


@dialect.verifies(*_ATOMIC_UPDATES)
def updates_a_number_of_its_kind(op: Operation) -> Faults:
    pointee = op.operand("pointer").typed(PointerType).pointee
    kind, name = (ir.FloatType, "float") if op.name == "spirv.EXT.AtomicFAdd" else (ir.IntegerType, "integer")
    if not isinstance(pointee, kind):
        yield f"pointer operand must point to an {name} value, found {pointee!r}"


@dialect.verifies(*_ATOMIC_UPDATES, "spirv.ControlBarrier", "spirv.MemoryBarrier", "spirv.MemoryNamedBarrier")
def has_one_ordering(op: Operation) -> Faults:
    if len(flags(op, "semantics" if op.name in _ATOMIC_UPDATES else "memory_semantics") & _ORDERINGS) > 1:
        yield plain(
            "expected at most one of these four memory constraints to be set:"
            " `Acquire`, `Release`,`AcquireRelease` or `SequentiallyConsistent`"
        )


@dialect.verifies("spirv.EXT.EmitMeshTasks")
def payload_is_in_task_memory(op: Operation) -> Faults:
    payload = op.optional_operand("payload")
    if payload and payload.typed(PointerType).storage_class != "TaskPayloadWorkgroupEXT":
        yield "payload must be a variable with a storage class of TaskPayloadWorkgroupEXT"


@dialect.implements(MemoryAccess, "spirv.KHR.CooperativeMatrixLoad", "spirv.KHR.CooperativeMatrixStore")
def tile(op: Operation) -> list[Access]:
    (access,) = (loads("pointer", None) if op.results else stores("object", "pointer", None))(op)
    matrix = (access.stored or op.result).typed(types.CooperativeMatrixType)
    rows, columns = matrix.shape if op.enum("matrix_layout") == "RowMajor" else matrix.shape[::-1]
    return [access._replace(span=Tile(rows, columns, op.operand("stride"), ir.bit_width(matrix.element)))]

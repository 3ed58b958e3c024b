"""The rules of conversions between numbers and between pointers."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.spirv.types import (
    CooperativeMatrixType,
    PointerType,
    is_spread_over_a_group,
    part_type,
    total_width,
)
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK

dialect = Dialect("spirv")

_SPECIFIC_CLASSES = ("Workgroup", "CrossWorkgroup", "Function")
_MUST_BE_SPECIFIC = "must point to the Workgroup, CrossWorkgroup, or Function Storage Class"
_MUST_BE_GENERIC = "type must be of storage class Generic"
_FROM_GENERIC = ("spirv.GenericCastToPtr", "spirv.GenericCastToPtrExplicit")


def _reinterprets_each_element(source: ir.Type, result: ir.Type) -> Faults:
    if not isinstance(source, CooperativeMatrixType) or not isinstance(result, CooperativeMatrixType):
        yield plain("unhandled bit cast conversion from cooperative matrix type to non-cooperative matrix type")
        return
    for what, part in (("dimensions", "shape"), ("scope", "scope"), ("use", "use")):
        if getattr(source, part) != getattr(result, part):
            yield plain(f"cooperative matrix {what} must match")
    if total_width(source.element) != total_width(result.element):
        yield "mismatch in result and operand type bitwidth"


@dialect.verifies("spirv.Bitcast")
def reinterprets_the_same_bits(op: Operation) -> Faults:
    source, result = op.operands[0].type, op.result.type
    if source is result:
        yield plain("result type must be different from operand type")
    if op.kind.release >= 23 and any(isinstance(type, CooperativeMatrixType) for type in (source, result)):
        yield from _reinterprets_each_element(source, result)
        return
    if isinstance(source, PointerType) and not isinstance(result, PointerType):
        yield plain("unhandled bit cast conversion from pointer type to non-pointer type")
    if isinstance(result, PointerType) and not isinstance(source, PointerType):
        yield plain("unhandled bit cast conversion from non-pointer type to pointer type")
    if total_width(source) != total_width(result):
        yield f"mismatch in result type bitwidth {total_width(result)} and operand type bitwidth {total_width(source)}"


@dialect.verifies("spirv.FConvert", "spirv.SConvert", "spirv.UConvert")
def changes_the_width(op: Operation) -> Faults:
    source, result = op.operands[0].type, op.result.type
    if isinstance(source, ir.ShapedType) and type(source) is not type(result):
        yield "incompatible operand and result types"
    source, result = (part_type(t, 0) if is_spread_over_a_group(t) else ir.element_of(t) for t in (source, result))
    provided = f"for operand type and result type, but provided {source!r} and {result!r}"
    if op.name == "spirv.FConvert" and op.kind.release >= TRUNK:
        if source is result:
            yield f"expected different component types {provided}"
    elif ir.bit_width(source) == ir.bit_width(result):
        yield f"expected the different bit widths {provided}"


def _converts_an_address(op: Operation, integer: ir.Value, pointer: ir.Value, role: str) -> Faults:
    if not ir.is_signless(integer.type):
        subject = "operand" if op.kind.release >= 23 and integer is not op.result else "result"
        yield plain(f"{subject} must be a scalar type of unsigned integer")
    module = op.enclosing("spirv.module")
    model = module and module.enum("addressing_model")
    is_buffer = pointer.typed(PointerType).storage_class == "PhysicalStorageBuffer"
    if model == "Logical" or (model == "PhysicalStorageBuffer64" and not is_buffer):
        yield plain(f"{role} must be a physical pointer")


@dialect.verifies("spirv.ConvertPtrToU")
def takes_a_physical_pointer(op: Operation) -> Faults:
    return _converts_an_address(op, op.result, op.operands[0], "operand")


@dialect.verifies("spirv.ConvertUToPtr")
def gives_a_physical_pointer(op: Operation) -> Faults:
    return _converts_an_address(op, op.operands[0], op.result, "result")


@dialect.verifies("spirv.PtrCastToGeneric")
def casts_to_generic(op: Operation) -> Faults:
    if op.operands[0].typed(PointerType).storage_class not in _SPECIFIC_CLASSES:
        yield plain(f"pointer {_MUST_BE_SPECIFIC}")
    if op.result.typed(PointerType).storage_class != "Generic":
        yield plain(f"result {_MUST_BE_GENERIC}")


@dialect.verifies(*_FROM_GENERIC)
def casts_from_generic(op: Operation) -> Faults:
    if op.operands[0].typed(PointerType).storage_class != "Generic":
        yield plain(f"pointer {_MUST_BE_GENERIC}")
    if op.result.typed(PointerType).storage_class not in _SPECIFIC_CLASSES:
        yield plain(f"result {_MUST_BE_SPECIFIC}")


@dialect.verifies("spirv.PtrCastToGeneric", *_FROM_GENERIC)
def keeps_the_pointee(op: Operation) -> Faults:
    source, result = op.operands[0].typed(PointerType).pointee, op.result.typed(PointerType).pointee
    if source is not result:
        found = f"{source!r} vs {result!r}"
        yield f"pointer operand's pointee type must have the same as the op result type, but found {found}"

"""The rules of `llvm.mlir.constant` and `llvm.mlir.zero`."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.llvm import types
from mlir_lens.dialects.llvm.globals import holds_string, string_type
from mlir_lens.ir import Attribute, Operation, Type

dialect = Dialect("llvm")

_PPC_WIDTH = 128


@dialect.verifies("llvm.mlir.zero")
def type_has_a_zero(op: Operation) -> Faults:
    if types.is_target_extension(type := op.result.type) and not types.has_zero_value(type):
        yield "target extension type does not support zero-initializer"


@dialect.verifies("llvm.mlir.constant")
def value_suits_its_type(op: Operation) -> Faults:
    value, type = op.attr("value", Attribute), op.result.type
    release = op.kind.release
    if isinstance(value, ir.StringAttr):
        if not holds_string(type, value.value):
            count = types.length_of(string_type(value.value))
            yield f"expected array type of {count} i8 elements for the string constant"
    elif types.is_struct(type):
        members = types.members_of(type)
        yield from _complex(value, members) if release <= 19 else _struct(value, members, release)
    elif types.is_target_extension(type):
        yield "does not support target extension type."
    elif isinstance(value, ir.IntegerAttr):
        if not isinstance(type, ir.IntegerType):
            yield "expected integer type"
    elif isinstance(value, ir.FloatAttr):
        yield from _float(value.type, type, release)
    elif isinstance(value, ir.ElementsAttr | ir.ArrayAttr) and release <= 19:
        is_splat = isinstance(value, ir.DenseElementsAttr) and value.is_splat
        if is_splat and not isinstance(type, ir.VectorType) and not types.is_array(type):
            yield "expected vector or array type"
    elif isinstance(value, ir.ElementsAttr) or (isinstance(value, ir.ArrayAttr) and release == 20):
        yield from _elements(value, type, release)
    elif isinstance(value, ir.ArrayAttr):
        if not types.is_array(type):
            yield "expected array or struct type for array attribute" if release >= 22 else "expected array type"
        yield from _array(value, type, 0, release)
    elif not isinstance(value, ir.OpaqueAttr):
        yield "only supports integer, float, string or elements attributes"


def _complex(value: Attribute, members: tuple[Type, ...]) -> Faults:
    """The only struct that 19 has constants of."""
    if len(members) != 2 or members[0] is not members[1]:
        yield plain("expected struct type with two elements of the same type, the type of a complex constant")
    elif not isinstance(value, ir.ArrayAttr) or len(value.items) != 2:
        yield "expected array attribute with two elements, representing a complex constant"
    elif (part := ir.type_of(value.items[0])) is None or part is not ir.type_of(value.items[1]):
        yield "expected array attribute with two elements of the same type"
    elif not isinstance(members[0], ir.IntegerType) and members[0] not in (ir.F16, ir.F32, ir.F64):
        yield plain("expected struct element types to be floating point type or integer type")


def _struct(value: Attribute, members: tuple[Type, ...], release: int) -> Faults:
    if not isinstance(value, ir.ArrayAttr):
        yield f"expected array attribute for {'struct type' if release >= 22 else 'a struct constant'}"
        return
    if len(value.items) != len(members):
        yield f"expected array attribute of size {len(members)}"
    for at, (item, member) in enumerate(zip(value, members, strict=True)):
        if not ir.is_signless(member) and not isinstance(member, ir.FloatType | ir.IndexType):
            yield "expected struct element types to be floating point type or integer type"
        if not isinstance(item, ir.IntegerAttr | ir.FloatAttr):
            if release <= 21:
                yield "expected struct element attribute types to be floating point type or integer type"
            yield "expected element of array attribute to be floating point or integer"
        if ir.type_of(item) is not member:
            yield f"struct element at index {at} is of wrong type"


def _float(written: ir.FloatType, type: Type, release: int) -> Faults:
    """A float that LLVM lacks is held in an integer of its width."""
    is_ppc = type is types.PPC_FP128 and release >= 21
    width = type.width if isinstance(type, ir.FloatType) else _PPC_WIDTH if is_ppc else None
    if width and release >= 22 and type is not written:
        yield "attribute and type have different float semantics"
    if width and width != written.width:
        yield f"expected float type of width {written.width}"
    if isinstance(type, ir.IntegerType) and type.width != written.width:
        yield f"expected integer type of width {written.width}"


def _elements(value: ir.ElementsAttr | ir.ArrayAttr, type: Type, release: int) -> Faults:
    count, element = 1, type
    while types.is_array(element):
        count, element = count * types.length_of(element), types.element_of(element)
    if isinstance(element, ir.VectorType):
        if element.scalable:
            if not (isinstance(value, ir.DenseElementsAttr) and value.is_splat):
                yield "scalable vector type requires a splat attribute"
            return
        count, element = count * element.element_count, element.element
    if element is type:
        yield "expected vector or array type"
    if count != (given := len(value.items) if isinstance(value, ir.ArrayAttr) else value.type.element_count):
        yield f"type and attribute have a different number of elements: {count} vs. {given}"
    if release <= 21 or isinstance(value, ir.ArrayAttr):
        return
    written = value.type.element
    if isinstance(written, ir.FloatType):
        yield from _float(written, element, release)
    if isinstance(written, ir.IntegerType) and not isinstance(element, ir.IntegerType):
        yield "expected integer element type for integer elements attribute"


def _pointers(value: ir.ArrayAttr) -> Faults:
    for at, item in enumerate(value):
        is_symbol = isinstance(item, ir.SymbolRefAttr) and len(item.path) == 1
        if not is_symbol and not any(ir.is_dialect_attr(item, f"llvm.{name}") for name in ("zero", "undef", "poison")):
            yield f"pointer array element at index {at} must be a flat symbol reference, zero, undef, or poison"


def _array(value: ir.ArrayAttr, type: Type, dimension: int, release: int) -> Faults:
    """Nested arrays of structs, or since 23 of pointers."""
    element, length = types.element_of(type), types.length_of(type)
    if len(value.items) != length:
        sizes = f"{len(value.items)} vs. {length}"
        yield f"array attribute size does not match array type size in dimension {dimension}: {sizes}"
    if types.is_pointer(element) and release >= 23:
        yield from _pointers(value)
        return
    if not types.is_array(element) and not types.is_struct(element):
        yield "for array with an array attribute must have a struct element type"
    for at, item in enumerate(value):
        if ir.is_dialect_attr(item, "llvm.zero") or ir.is_dialect_attr(item, "llvm.undef"):
            continue
        if not isinstance(item, ir.ArrayAttr):
            what = f"sub-array in dimension {dimension}" if types.is_array(element) else "struct element"
            yield f"nested attribute for {what} at index {at} must be a zero, or undef, or array attribute"
        elif types.is_array(element):
            yield from _array(item, element, dimension + 1, release)
        elif len(item.items) != (size := len(types.members_of(element))):
            sizes = f"{len(item.items)} vs. {size}"
            yield f"nested array attribute size for struct element at index {at} must match struct size: {sizes}"

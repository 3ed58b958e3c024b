"""The builtin attributes that hold many numbers or strings."""

from mlir_lens import ir
from mlir_lens.bytecode.fields import Fields
from mlir_lens.bytecode.stream import BytecodeError
from mlir_lens.ir import DenseElementsAttr, ShapedType
from mlir_lens.ir.elements import storage_bytes
from mlir_lens.syntax.limits import MAX_INTEGER_DIGITS, MAX_NESTING

_MOST_SPELLED = 100
"""mlir-opt writes more elements than this in hexadecimal."""
_WIDEST_SPELLED = 4 * MAX_INTEGER_DIGITS


def printable(integer: ir.IntegerAttr) -> ir.IntegerAttr:
    if integer.value.bit_length() > _WIDEST_SPELLED:
        raise BytecodeError(f"this bytecode has an integer of more than {_WIDEST_SPELLED:,} bits")
    return integer


def _unpadded(f: Fields, data: bytes, element: ir.Type) -> bytes:
    """MLIR 19 stores the 19 bits of a tf32 in four bytes."""
    if element is ir.FloatType("tf32") and f.source.context.number < 20:
        return b"".join([data[at : at + 3] for at in range(0, len(data), 4)])
    return data


def array(f: Fields) -> ir.DenseArrayAttr:
    element, count, data = f.type(), f.number(), f.blob()
    data, size = _unpadded(f, data, element), storage_bytes(element)
    if not isinstance(element, ir.IntegerType | ir.FloatType) or not size or count * size != len(data):
        raise f.damaged("the data of an array do not fit its type")
    values = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    if isinstance(element, ir.FloatType):
        return ir.DenseArrayAttr(element, tuple([bits % 2**element.width for bits in values]))
    return ir.DenseArrayAttr(element, tuple([printable(ir.IntegerAttr(bits, element)).value for bits in values]))


def _static_type(f: Fields) -> ShapedType:
    type = f.expecting(ShapedType, f.type())
    if not type.has_rank or type.rank > MAX_NESTING or min(type.shape, default=0) < 0:
        raise f.damaged("elements have no static shape")
    return type


def numbers(f: Fields) -> DenseElementsAttr | None:
    """None for elements of a dialect's type."""
    type, data = _static_type(f), f.blob()
    element, count = type.element, type.element_count
    part = element.element if isinstance(element, ir.ComplexType) else element
    if not isinstance(part, ir.IntegerType | ir.FloatType | ir.IndexType):
        return None
    data, size = _unpadded(f, data, part), storage_bytes(element)
    is_packed = isinstance(element, ir.IntegerType) and element.width == 1
    is_splat = data in (b"\0", b"\xff") if is_packed else len(data) == size
    if not is_splat and len(data) != ((count + 7) // 8 if is_packed else count * size):
        raise f.damaged("the data of some elements do not fit their type")
    if not count or not size:
        return DenseElementsAttr(type, (0,) if count else ())
    if is_packed:
        bits = [data[at // 8] >> at % 8 & 1 for at in range(1 if is_splat else count)]
        return _spelled_out(f, type, tuple(bits))
    hexadecimal = DenseElementsAttr(type, f'"0x{data.hex().upper()}"')
    if (count > _MOST_SPELLED and not is_splat) or 8 * size > _WIDEST_SPELLED:
        return hexadecimal
    if isinstance(part, ir.FloatType) and part.width % 8:
        return _spelled_out(f, type, tuple([_masked(each, part.width) for each in hexadecimal.stored]))
    return _spelled_out(f, type, hexadecimal.stored)


def _masked(element: int | tuple[int, int], width: int) -> int | tuple[int, ...]:
    return element % 2**width if isinstance(element, int) else tuple([part % 2**width for part in element])


def _spelled_out(f: Fields, type: ShapedType, elements: tuple[object, ...]) -> DenseElementsAttr:
    f.source.budget.spend(len(elements) * type.rank)  # for the brackets
    return DenseElementsAttr(type, elements)


def strings(f: Fields) -> DenseElementsAttr:
    type, is_splat = _static_type(f), f.number()
    return _spelled_out(f, type, f.many(f.string, 1 if is_splat else type.element_count))


def sparse(f: Fields) -> ir.SparseElementsAttr:
    type = _static_type(f)
    indices, values = f.expecting(DenseElementsAttr, f.attribute()), f.expecting(DenseElementsAttr, f.attribute())
    if indices.type.element is not ir.I64 or indices.type.rank not in (1, 2):
        raise f.damaged("the indices of sparse elements are no list of integers")
    f.source.budget.spend(10 * indices.type.element_count + len(values.spell_literal()))
    return ir.SparseElementsAttr(type, indices, values)

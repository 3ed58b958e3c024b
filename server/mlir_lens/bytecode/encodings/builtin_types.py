"""The builtin types."""

from mlir_lens import ir
from mlir_lens.bytecode.fields import Fields
from mlir_lens.ir import Type

_WIDEST_INTEGER = 2**24 - 1
_FLOATS = dict(enumerate(("bf16", "f16", "f32", "f64", "f80", "f128"), 3)) | dict(
    enumerate(("tf32", "f8E5M2", "f8E4M3", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E3M4"), 21)
)
_FLOATS |= enumerate(("f4E2M1FN", "f6E2M3FN", "f6E3M2FN", "f8E8M0FNU"), 29)


def read(f: Fields) -> Type | None:
    match code := f.number():
        case 0:
            width, sign = divmod(f.number(), 4)
            if width > _WIDEST_INTEGER or sign > 2:
                raise f.damaged("an integer type has no such width or sign")
            return ir.IntegerType(width, "u" if sign == 2 else "s" if sign else "")
        case 1:
            return ir.INDEX
        case 2 | 34:  # a graph type is written as a function's is
            return ir.FunctionType(f.many(f.type), f.many(f.type))
        case 9:
            return ir.ComplexType(f.type())
        case 10 | 11:
            memory_space = f.attribute() if code == 11 else None
            shape, element, layout = f.sizes(), f.type(), f.attribute()
            is_identity = isinstance(layout, ir.OpaqueAttr) and layout.text == _identity_as_text(len(shape))
            return ir.MemRefType(shape, element, None if is_identity else layout, memory_space)
        case 12:
            return ir.NONE
        case 13 | 14:
            encoding = f.attribute() if code == 14 else None
            return ir.TensorType(f.sizes(), f.type(), encoding)
        case 15:
            return ir.TupleType(f.many(f.type))
        case 16 | 17:
            memory_space = f.attribute() if code == 17 else None
            return ir.MemRefType(None, f.type(), None, memory_space)
        case 18:
            return ir.TensorType(None, f.type())
        case 19 | 20:
            flags = f.many(f.boolean) if code == 20 else ()
            shape = f.sizes()
            return ir.VectorType(shape, f.type(), tuple(at for at, is_scalable in enumerate(flags) if is_scalable))
        case 33:
            return ir.OpaqueType("token")
    return ir.FloatType(_FLOATS[code]) if code in _FLOATS else None


def _identity_as_text(rank: int) -> str:
    """Before MLIR 23, a map is written as text."""
    return str(ir.AffineMapAttr.identity(rank))

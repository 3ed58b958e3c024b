"""The builtin attributes."""

from mlir_lens import ir
from mlir_lens.bytecode.encodings import affine, elements, locations
from mlir_lens.bytecode.fields import Fields
from mlir_lens.ir import Attribute


def read(f: Fields) -> Attribute | None:
    match code := f.number():
        case 0:
            return ir.ArrayAttr(f.many(f.attribute))
        case 1:
            return ir.DictionaryAttr.of(dict(f.many(lambda: (f.name(), f.attribute()))))
        case 2 | 3:
            return ir.StringAttr(f.string(), f.type() if code == 3 else ir.NONE)
        case 4:
            return ir.symbol(f.name())
        case 5:
            return ir.symbol(f.name(), *f.many(lambda: _nested_name(f)))
        case 6:
            return ir.TypeAttr(f.type())
        case 7:
            return ir.UNIT
        case 8:
            type = f.type()
            width = 64 if type is ir.INDEX else f.expecting(ir.IntegerType, type).width
            f.source.budget.spend(width // 64)
            return elements.printable(ir.IntegerAttr(f.bits(width), type))
        case 9:
            float_type = f.expecting(ir.FloatType, f.type())
            return ir.FloatAttr(f.bits(float_type.width), float_type)
        case 16:
            type = f.expecting(ir.ShapedType, f.type())
            key = f.choose(f.source.tables.dialect_resources, "resource").key
            f.source.budget.spend(len(key))
            return ir.DenseResourceAttr(type, key)
        case 17:
            return elements.array(f)
        case 18:
            return elements.numbers(f)
        case 19:
            return elements.strings(f)
        case 20:
            return elements.sparse(f)
        case 21:
            return ir.DistinctAttr(f.source.new_identity(), f.attribute())
        case 23:
            return affine.affine_map(f)
        case 24:
            return affine.integer_set(f)
        case 25:
            offset = f.signed()
            return ir.StridedLayoutAttr(f.sizes(), offset)
    return locations.read(f, code)


def _nested_name(f: Fields) -> str:
    name = f.expecting(ir.SymbolRefAttr, f.attribute()).path[0]
    f.source.budget.spend(len(name))
    return name

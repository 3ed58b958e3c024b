"""Says in words what an attribute, or a case of an enum, is."""

from mlir_lens import ir
from mlir_lens.catalog.schema import Availability
from mlir_lens.ide.describe_types import describe_type, of_a_dialect
from mlir_lens.ide.enums import EnumUse
from mlir_lens.ide.markdown import code, counted, escaped, paragraphs
from mlir_lens.ir import Attribute
from mlir_lens.ir.types import spell_size

_MOST_CASES = 40
_WIDEST_SHOWN = 128
"""In bits."""


def describe_attribute(attribute: Attribute) -> str:
    match attribute:
        case ir.IntegerAttr(_, ir.I1):
            return "Boolean."
        case ir.IntegerAttr(value, type):
            return _integer(value, type)
        case ir.FloatAttr(bits, type):
            return f"As {code(type)} it is {code(repr(attribute.value))}, with the bits {code(f'0x{bits:X}')}."
        case ir.StringAttr(value):
            return f"String of {counted(len(value.encode('utf-8', 'replace')), 'byte')}."
        case ir.UnitAttr():
            return "Flag: it says something by being present."
        case ir.TypeAttr(type):
            return describe_type(type)
        case ir.ArrayAttr(items):
            return f"Array of {counted(len(items), 'attribute')}."
        case ir.DictionaryAttr(entries):
            return f"Dictionary of {counted(len(entries), 'attribute')}."
        case ir.DenseArrayAttr(element, values):
            return f"Array of {counted(len(values), code(element) + ' number')}."
        case ir.SymbolRefAttr():
            return "Reference to a symbol that is not defined here."
        case ir.AffineMapAttr(dims, symbols, results):
            return f"Affine map from {_inputs(dims, symbols)} to {counted(len(results), 'result')}."
        case ir.IntegerSetAttr(dims, symbols, constraints):
            return f"Integer set over {_inputs(dims, symbols)}, with {counted(len(constraints), 'constraint')}."
        case ir.StridedLayoutAttr(strides, offset):
            terms = [spell_size(offset), *(f"i{at} * {spell_size(stride)}" for at, stride in enumerate(strides))]
            return f"Memory layout: an element lies at {code(' + '.join(terms))}."
        case ir.ElementsAttr():
            return f"{_elements(attribute)} {describe_type(attribute.type)}"
        case ir.DistinctAttr():
            return "Attribute that equals only those with the same number."
        case ir.Location():
            return "Source location."
        case ir.DialectAttr():
            return f"Attribute {of_a_dialect(attribute)}"
        case ir.OpaqueAttr():
            return "Attribute whose definition is not known."
    return ""


def _inputs(dims: int, symbols: int) -> str:
    return counted(dims, "dimension") + (f" and {counted(symbols, 'symbol')}" if symbols else "")


def _integer(value: int, type: ir.Type) -> str:
    width = type.width if isinstance(type, ir.IntegerType) else 64
    if width > _WIDEST_SHOWN:
        return f"Integer of {width:,} bits."
    bits = value % 2**width
    unsigned = f"; read as unsigned, {code(bits)}" if value < 0 else ""
    return f"Integer {code(value)}, with the bits {code(f'0x{bits:X}')}{unsigned}."


def _elements(attribute: ir.ElementsAttr) -> str:
    if isinstance(attribute, ir.DenseElementsAttr):
        is_splat = isinstance(attribute.data, tuple) and len(attribute.data) == 1
        return "Constant whose elements are all the same." if is_splat else "Constant that lists every element."
    if isinstance(attribute, ir.SparseElementsAttr):
        return "Constant that is zero except where it lists an element."
    return "Constant whose data is in the file's resources."


def describe_case(use: EnumUse, case: str) -> str:
    facts = use.enum.facts
    name = facts["qualified_name"].rpartition("::")[2]
    others = [code(other) for other in use.enum.cases if other != case]
    listed = ", ".join(others[:_MOST_CASES]) + f" and {len(others) - _MOST_CASES} more" * (len(others) > _MOST_CASES)
    role, plural = ("flag", "flags") if use.enum.separator else ("case", "cases")
    return paragraphs(
        f"**{code(case)}**: {role} {use.enum.cases[case]} of {escaped(name)}, for {code(use.holder)}.",
        _needs(facts.get("availability", {}).get(case, {})),
        listed and f"Other {plural}: {listed}.",
    )


def _needs(availability: Availability) -> str:
    version = availability.get("min_version")
    needs = [f"SPIR-V {version.removeprefix('v')}"] if version else []
    for noun, names in (
        ("extension", availability.get("extensions")),
        ("capability", availability.get("capabilities")),
    ):
        needs += [f"the {noun} {' or '.join(map(code, names))}"] if names else []
    return f"Needs {'; '.join(needs)}." if needs else ""

"""Says in words what a type is."""

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.ide.markdown import code, counted
from mlir_lens.ir import DYNAMIC, Type, Unknowable
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.ir.types import spell_size

_SIGNS = {"": "Signless", "s": "Signed", "u": "Unsigned"}
_SIZED = (ir.IntegerType, ir.FloatType, ir.ComplexType)


def describe_type(type: Type) -> str:
    match type:
        case ir.IntegerType(1, ""):
            return "One bit: a boolean."
        case ir.IntegerType(width, sign):
            return f"{_SIGNS[sign]} integer of {width} bits." + " Each op says how to read its sign." * (not sign)
        case ir.FloatType():
            parts = f"{type.format.exponent_bits} of exponent and {type.format.fraction_bits} of fraction"
            return f"Floating-point number of {type.width} bits: {parts}."
        case ir.IndexType():
            return "Integer for sizes and subscripts. The target decides its width."
        case ir.ShapedType():
            return " ".join(filter(None, (_shape(type), _placement(type))))
        case ir.ComplexType(element):
            return f"Complex number whose parts are {code(element)}."
        case ir.FunctionType(inputs, results):
            return f"Function with {counted(len(inputs), 'input')} and {counted(len(results), 'result')}."
        case ir.DialectType():
            return f"Type {of_a_dialect(type)}"
        case ir.OpaqueType():
            return "Type whose definition is not known."
    return ""


def of_a_dialect(instance: ir.DialectType | ir.DialectAttr) -> str:
    """Ends a sentence with its dialect, and lists its parameters."""
    named = zip(instance.definition.parameter_names, instance.parameters, strict=True)
    listed = [f"\n- {name}: {code(_plain(value))}" for name, value in named if value not in (None, (), "")]
    return f"of the {code(instance.name.partition('.')[0])} dialect.\n" + "".join(listed)


def _plain(value: object) -> str:
    return ", ".join(map(_plain, value)) if isinstance(value, tuple) else str(value)


def _shape(type: ir.ShapedType) -> str:
    noun = "Buffer" if isinstance(type, ir.MemRefType) else "Tensor" if isinstance(type, ir.TensorType) else "Vector"
    if not type.has_rank:
        return f"{noun} of {code(type.element)} whose rank is known only at run time."
    if DYNAMIC in type.shape or (isinstance(type, ir.VectorType) and type.scalable):
        return f"{noun} of {code(type.element)} of rank {type.rank}, whose size is known only at run time."
    size = (
        f" ({counted(type.element_count * DEFAULT_LAYOUT.size_of(type.element), 'byte')})"
        if isinstance(type.element, _SIZED) and type.element is not ir.I1
        else ""
    )
    return f"{noun} of {counted(type.element_count, code(type.element) + ' element')}{size}."


def _placement(type: ir.ShapedType) -> str:
    if not isinstance(type, ir.MemRefType):
        return ""
    space, sentences = type.memory_space, []
    if ir.is_dialect_attr(space, "gpu.address_space"):
        sentences.append(f"In {space['value']} memory.")
    elif space:
        sentences.append(f"In memory space {code(str(space).removesuffix(' : i64'))}.")
    try:
        layout = strides_and_offset(type) if type.has_rank and (type.rank > 1 or type.layout) else None
    except Unknowable:
        layout = None
    if layout:
        sentences.append(f"Strides {', '.join(map(spell_size, layout[0]))}; offset {spell_size(layout[1])}.")
    return " ".join(sentences)

"""The parts of vectors, arrays and structs."""

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv.types import component_count
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()

_UNDEFINED_COMPONENT = -1


def _path(op: Operation, composite: Type) -> tuple[list[int], int | None]:
    """The indices into arrays and structs, and the one into the vector that they may lead to."""
    *outer, last = integer_items(op.attributes["indices"])
    return (outer, last) if isinstance(llvm.type_at(composite, outer), ir.VectorType) else ([*outer, last], None)


@patterns.lowers("spirv.CompositeExtract")
def extract(op: Operation, build: LlvmConverter) -> Value:
    composite = build.operand(op, "composite")
    position, component = _path(op, composite.type)
    part = build.extract_value(composite, *position) if position else composite
    return part if component is None else build.extract_element(part, build.i32(component))


@patterns.lowers("spirv.CompositeInsert")
def insert(op: Operation, build: LlvmConverter) -> Value:
    part, composite = build.all_converted(op.operands)
    position, component = _path(op, composite.type)
    if component is not None:
        vector = build.extract_value(composite, *position) if position else composite
        part = build.insert_element(vector, part, build.i32(component))
    return build.insert_value(composite, part, *position) if position else part


@patterns.lowers("spirv.VectorShuffle")
def shuffle(op: Operation, build: LlvmConverter) -> Value:
    """LLVM's shuffle takes two vectors of one length."""
    (first, second), type = build.all_converted(op.operands), build.result_type(op)
    components, split = integer_items(op.attributes["components"]), component_count(first.type)
    if first.type is second.type:
        return build.value("llvm.shufflevector", type, first, second, mask=components)
    result = build.poison(type)
    for at, component in enumerate(components):
        if component != _UNDEFINED_COMPONENT:
            source, index = (first, component) if component < split else (second, component - split)
            target, position = build.i32(at), build.i32(index)
            result = build.insert_element(result, build.extract_element(source, position), target)
    return result

"""The classes and functions that the dialect's constraints name."""

from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.spirv import attributes, types
from mlir_lens.ir import Operation, Type

dialect = Dialect("spirv")

_CLASSES: dict[str, type] = {
    "spirv.ArrayType": types.ArrayType,
    "spirv.CooperativeMatrixType": types.CooperativeMatrixType,
    "spirv.ImageType": types.ImageType,
    "spirv.MatrixType": types.MatrixType,
    "spirv.PointerType": types.PointerType,
    "spirv.RuntimeArrayType": types.RuntimeArrayType,
    "spirv.SampledImageType": types.SampledImageType,
    "spirv.StructType": types.StructType,
    "spirv.TensorArmType": types.ArmTensorType,
    "spirv.VerCapExtAttr": attributes.TripleAttr,
    "GraphType": ir.FunctionType,  # MLIR spells the two alike
}


def _instance_of(cls: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, cls)


for _name, _class in _CLASSES.items():
    dialect.class_test(_name)(_instance_of(_class))


@dialect.term_function("unary_op_result_type", "matching_bool_type")
def booleans_like(type: Type) -> Type:
    return ir.VectorType((type.element_count,), ir.I1) if isinstance(type, ir.VectorType) else ir.I1


@dialect.term_function("bit_enum_contains_any")
def has_any_flag(flags: ir.DialectAttr, wanted: str) -> bool:
    return not set(flags.parameters[0].split("|")).isdisjoint(wanted.split("|"))


@dialect.term_function("is_direct_in_module_like_op")
def is_module_like(op: Operation | None) -> bool:
    return op is not None and op.has_trait("SymbolTable")


def _is_within(op: Operation | None, name_or_trait: str) -> bool:
    if op and not (is_module_like(op) or op.name == name_or_trait or op.has_trait(name_or_trait)):
        op = op.enclosing("SymbolTable", name_or_trait)
    return op is not None and not is_module_like(op)


@dialect.term_function("is_nested_in_function_op_interface")
def is_within_function(op: Operation | None) -> bool:
    return _is_within(op, "FunctionOpInterface")


@dialect.term_function("is_nested_in_graph_arm_op_interface")
def is_within_graph(op: Operation | None) -> bool:
    return _is_within(op, "spirv.ARM.Graph")

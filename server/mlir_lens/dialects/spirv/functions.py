"""Functions and graphs, their calls and returns, and the dialect's attributes on their arguments."""

from mlir_lens import ir
from mlir_lens.dialects.common import functions
from mlir_lens.dialects.common.functions import ArgumentAttributeRule, ResultAttributeRule, SignatureRule
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.spirv.attributes import DECORATION, INTERFACE_VAR_ABI, InterfaceVarABIAttr
from mlir_lens.dialects.spirv.parsing import quoted_enum
from mlir_lens.dialects.spirv.types import ArmTensorType, ArrayType, PointerType
from mlir_lens.dialects.spirv.variables import is_buffer_pointer
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import Attribute, Operation, Type, symbols

dialect = Dialect("spirv")

_FUNCTION = "spirv.func"
_GRAPH = "spirv.ARM.Graph"
_ALIASING = ("Aliased", "Restrict")


@dialect.parses(_FUNCTION, _GRAPH)
def parse_function(p: OpParser, op: OpState) -> None:
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    signature = functions.parse_signature(p)
    op.attributes["function_type"] = ir.TypeAttr(signature.type)
    if op.kind.name == _FUNCTION:
        op.attributes["function_control"] = quoted_enum(p, "function_control")
    op.read_attributes(keyword=True)
    functions.set_attribute_lists(op, signature.input_attributes, signature.result_attributes)
    op.regions.append(p.optional_region(signature.arguments))


@dialect.prints(_FUNCTION, _GRAPH)
def print_function(p: Printer, op: Operation) -> None:
    p.write(f" {p.symbol(op.string('sym_name'))}")
    functions.print_signature(p, op, signature_of(op))
    if op.name == _FUNCTION:
        p.write(f' "{op.enum("function_control")}"')
    p.attributes(op, *functions.SIGNATURE_ATTRIBUTES, "function_control", keyword=True)
    functions.print_body(p, op)


# Functions


@dialect.implements(SignatureRule, _FUNCTION)
def returns_one_value_at_most(op: Operation) -> Faults:
    if len(signature_of(op).results) > 1:
        yield "cannot have more than one result"


@dialect.implements(SignatureRule, _FUNCTION)
def buffer_pointers_say_whether_they_alias(op: Operation) -> Faults:
    for index, type in enumerate(signature_of(op).inputs):
        if not isinstance(type, PointerType):
            continue
        found = attributes_at(op, "arg_attrs", index).get(DECORATION)
        decoration = found.parameters[0] if ir.is_dialect_attr(found, DECORATION) else None
        pointee = type.pointee
        if is_buffer_pointer(pointee) and decoration not in ("AliasedPointer", "RestrictPointer"):
            choices = "'AliasedPointer' or 'RestrictPointer'"
            yield f"with a pointer points to a physical buffer pointer must be decorated either {choices}"
        held = pointee.element if isinstance(pointee, ArrayType) else type
        if not isinstance(pointee, PointerType) and is_buffer_pointer(held) and decoration not in _ALIASING:
            yield "with physical buffer pointer must be decorated either 'Aliased' or 'Restrict'"


@dialect.verifies("spirv.Return")
def function_returns_nothing(op: Operation) -> Faults:
    if (function := op.enclosing(_FUNCTION)) and signature_of(function).results:
        yield "cannot be used in functions returning value"


@dialect.verifies("spirv.ReturnValue")
def returns_what_its_function_does(op: Operation) -> Faults:
    if (function := op.enclosing(_FUNCTION)) is None:
        return
    results, given = signature_of(function).results, op.operands[0].type
    if len(results) != 1:
        yield f"returns 1 value but enclosing function requires {len(results)} results"
    if results[0] is not given:
        yield f" return value's type ({given!r}) mismatch with function's result type ({results[0]!r})"


@dialect.verifies_last("spirv.FunctionCall")
def matches_its_callee(op: Operation) -> Faults:
    reference = op.attr("callee", ir.SymbolRefAttr)
    callee = symbols.resolve(op, reference)
    if callee is None or callee.name != _FUNCTION:
        yield f"callee function '{reference.path[0]}' not found in nearest symbol table"
        return
    type = signature_of(callee)
    if len(type.inputs) != len(op.operands):
        counts = f"expected {len(type.inputs)}, but provided {len(op.operands)}"
        yield f"has incorrect number of operands for callee: {counts}"
    for at, (wanted, given) in enumerate(zip(type.inputs, op.operand_types, strict=True)):
        if wanted is not given:
            types = f"expected operand type {wanted!r}, but provided {given!r}"
            yield f"operand type mismatch: {types} for operand number {at}"
    if len(type.results) != len(op.results):
        counts = f"expected {len(type.results)}, but provided {len(op.results)}"
        yield f"has incorrect number of results has for callee: {counts}"
    if type.results != op.result_types:
        yield f"result type mismatch: expected {type.results[0]!r}, but provided {op.result.type!r}"


# Graphs

dialect.implements(functions.ChecksOwnBody, _GRAPH)(True)


@dialect.implements(SignatureRule, _GRAPH)
def has_an_output(op: Operation) -> Faults:
    if not signature_of(op).results:
        yield "there should be at least one result"


@dialect.verifies(_GRAPH)
def maps_tensors_to_tensors(op: Operation) -> Faults:
    signature = signature_of(op)
    for what, types in (("argument", signature.inputs), ("result", signature.results)):
        for at, type in enumerate(types):
            if not isinstance(type, ArmTensorType):
                yield f"type of {what} #{at} must be a TensorArmType, but got {type!r}"


@dialect.verifies(_GRAPH)
def entry_block_takes_the_inputs(op: Operation) -> Faults:
    yield from functions.entry_block_faults(op, "graph")


@dialect.verifies("spirv.ARM.GraphOutputs")
def gives_what_its_graph_does(op: Operation) -> Faults:
    if (graph := op.enclosing(_GRAPH)) is None:
        return
    results = signature_of(graph).results
    if len(results) != len(op.operands):
        yield f"is returning {len(op.operands)} value(s) but enclosing {_GRAPH} requires {len(results)} result(s)"
    for at, (wanted, given) in enumerate(zip(results, op.operand_types, strict=True)):
        if wanted is not given:
            yield plain(f"type of return operand {at} ({given!r}) doesn't match graph result type ({wanted!r})")


# Attributes of arguments and results, on a function of any dialect


def _describes_a_variable(type: Type, name: str, value: Attribute) -> Faults:
    if name == DECORATION:
        if not ir.is_dialect_attr(value, DECORATION):
            yield plain(f"'{name}' must be a spirv::DecorationAttr")
    elif name != INTERFACE_VAR_ABI:
        yield plain(f"found unsupported '{name}' attribute on region argument")
    elif not isinstance(value, InterfaceVarABIAttr):
        yield plain(f"'{name}' must be a spirv::InterfaceVarABIAttr")
    elif value.storage_class and not isinstance(type, ir.IntegerType | ir.IndexType | ir.FloatType):
        yield plain(f"'{name}' attribute cannot specify storage class when attaching to a non-scalar value")


@dialect.implements(ArgumentAttributeRule, "spirv")
def suits_an_argument(op: Operation, index: int, name: str, value: Attribute) -> Faults:
    return _describes_a_variable(signature_of(op).inputs[index], name, value)


@dialect.implements(ResultAttributeRule, "spirv")
def suits_a_result(op: Operation, index: int, name: str, value: Attribute) -> Faults:
    if op.name != _GRAPH:
        yield plain("cannot attach SPIR-V attributes to region result which is not part of a spirv::GraphARMOp type")
    yield from _describes_a_variable(signature_of(op).results[index], name, value)

"""The ops that are one instruction, laid out as the catalog says, and those that only stand for a global id."""

from mlir_lens import ir
from mlir_lens.backends.spirv.binary import Id, Instruction, Section, case_number, instruction, literal_words
from mlir_lens.backends.spirv.decorations import decorate_from
from mlir_lens.backends.spirv.scope import Scope
from mlir_lens.catalog.schema import Encoding
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.constants import type_of_value
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.context import OpDefinition

_GIVEN_AS_CONSTANTS = ("spirv.scope", "spirv.memory_semantics", "spirv.coop_matrix_layout_khr")
"""The enums that an instruction takes as the id of a constant."""
_CALL_ANNOTATIONS = ("arg_attrs", "res_attrs")


def encoding_of(op: Operation) -> Encoding:
    if not isinstance(op.kind, OpDefinition) or op.is_opaque or "encoding" not in op.kind.facts:
        raise Refusal("no instruction stands for it here")
    return op.kind.facts["encoding"]


def _attribute_words(attribute: Attribute, scope: Scope) -> list[int]:
    match attribute:
        case ir.TypeAttr(type):
            return [scope.declarations.type(type)]
        case ir.SymbolRefAttr():
            return [scope.referenced(attribute)]
        case ir.DialectAttr() if attribute.name in _GIVEN_AS_CONSTANTS:
            return [scope.declarations.integer(*literal_words(attribute))]
    return literal_words(attribute)


def operand_words(op: Operation, scope: Scope) -> list[int]:
    """What follows the result's id."""
    words: list[int] = []
    for name in encoding_of(op)["arguments"]:
        if name in op.kind.operands.index:
            words += map(scope.value, op.operand_group(name))
        elif name in op.attributes and name not in _CALL_ANNOTATIONS:
            words += _attribute_words(op.attributes[name], scope)
        elif name == "memory_access" and "source_memory_access" in op.attributes:
            words.append(case_number("MemoryAccess", "None"))
    if op.name == "spirv.GenericCastToPtrExplicit":
        words.append(case_number("StorageClass", op.result.typed(types.PointerType).storage_class))
    return words


def _result_words(op: Operation, scope: Scope) -> list[int]:
    """The result's type and id."""
    if not op.results:
        return [scope.declarations.type(ir.NONE), scope.binary.new_id()] if op.name == "spirv.FunctionCall" else []
    type = op.result.type
    if isinstance(type, types.PointerType) and op.name.endswith("AccessChain"):
        return [scope.declarations.inner_pointer(type), scope.define(op.result)]
    return [scope.declarations.type(type), scope.define(op.result)]


def encode(op: Operation, scope: Scope) -> Instruction:
    encoding = encoding_of(op)
    operands, result = operand_words(op, scope), _result_words(op, scope)
    if result:
        decorate_from(scope.binary, result[1], op, encoding["arguments"])
    if name := encoding.get("instruction_set"):
        return instruction("ExtInst", *result, scope.binary.instruction_set(name), encoding["opcode"], *operands)
    return instruction(encoding["opcode"], *result, *operands)


def _specialized_operation(op: Operation, scope: Scope) -> Id:
    wrapped = op.regions[0].entry.ops[0]
    type, operands = scope.declarations.type(op.result.type), operand_words(wrapped, scope)
    made = scope.define(op.result)
    scope.binary.add(Section.GLOBALS, "SpecConstantOp", type, made, encoding_of(wrapped)["opcode"], *operands)
    return made


def bind_global(op: Operation, scope: Scope) -> bool:
    """Whether the op's result is declared outside any function, and so has its id now."""
    declarations, value = scope.declarations, op.attributes.get("value")
    match op.name:
        case "spirv.Constant" if value:
            made = declarations.constant(op.result.type, value)
        case "spirv.EXT.ConstantCompositeReplicate" if value and (part_type := type_of_value(value)):
            made = declarations.replicated(op.result.type, part_type, value)
        case "spirv.Undef":
            made = declarations.undefined(op.result.type)
        case "spirv.mlir.addressof":
            made = scope.referenced(op.attributes["variable"])
        case "spirv.mlir.referenceof":
            made = scope.referenced(op.attributes["spec_const"])
        case "spirv.SpecConstantOperation":
            made = _specialized_operation(op, scope)
        case "spirv.ARM.GraphConstant":
            scope.binary.extend(Section.GLOBALS, [encode(op, scope)])
            made = scope.value(op.result)
        case _:
            return False
    scope.values[op.result] = made
    return True

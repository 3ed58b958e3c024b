"""The ids of a module's symbols and values. Global variables and specialization constants are declared on first use."""

from mlir_lens import ir
from mlir_lens.backends.spirv.binary import Binary, Id, Section, blaming, case_number
from mlir_lens.backends.spirv.declarations import Declarations, scalar_form
from mlir_lens.backends.spirv.decorations import decorate_from
from mlir_lens.dialects.spirv.types import PointerType
from mlir_lens.ir import Attribute, Operation, Type, Value, symbols
from mlir_lens.passes.patterns import Refusal


class Scope:
    def __init__(self, module: Operation) -> None:
        self.module = module
        self.binary = Binary()
        self.declarations = Declarations(self.binary, has_signed_types=module.enum("memory_model") != "OpenCL")
        self.values: dict[Value, Id] = {}
        self._symbols: dict[Operation, Id] = {}
        self._being_declared: set[Operation] = set()

    def value(self, value: Value) -> Id:
        if value not in self.values:
            raise Refusal(f"{value.name or 'an operand'} is not defined in code that leads here")
        return self.values[value]

    def define(self, value: Value) -> Id:
        """A new id for it, with the name that the source gives it."""
        made = self.values[value] = self.binary.new_id()
        if value.name.startswith("%") and not value.name[1].isdigit():
            self.binary.name(made, value.name[1:])
        return made

    def referenced(self, reference: Attribute) -> Id:
        found = symbols.resolve_in(self.module, reference) if isinstance(reference, ir.SymbolRefAttr) else None
        if found is None:
            raise Refusal(f"{reference} names nothing in its spirv.module")
        return self.symbol(found)

    def symbol(self, op: Operation) -> Id:
        if op in self._being_declared:
            raise Refusal(f"@{op.symbol_name} is defined in terms of itself")
        if (known := self._symbols.get(op)) is None:
            known = self._symbols[op] = self.binary.new_id()
            with blaming(op):
                self.binary.name(known, op.string("sym_name"))
                decorate_from(self.binary, known, op)
                if not op.regions:
                    self._being_declared.add(op)
                    opcode, type, operands = self._declaration(op)
                    self.binary.add(Section.GLOBALS, opcode, self.declarations.type(type), known, *operands)
                    self._being_declared.remove(op)
        return known

    def _declaration(self, op: Operation) -> tuple[str, Type, list[int]]:
        match op.name, op.attributes.get("default_value"):
            case "spirv.GlobalVariable", _:
                type, initializer = op.type_attr("type", PointerType), op.attributes.get("initializer")
                initial = [self.referenced(initializer)] if initializer else []
                return "Variable", type, [case_number("StorageClass", type.storage_class), *initial]
            case "spirv.SpecConstant", ir.IntegerAttr(number, scalar) | ir.FloatAttr(number, scalar):
                opcode, words = scalar_form(scalar, number)
                return f"Spec{opcode}", scalar, words
            case "spirv.SpecConstantComposite", _:
                parts = [self.referenced(each) for each in op.attr("constituents", ir.ArrayAttr)]
                return "SpecConstantComposite", op.type_attr("type", Type), parts
            case "spirv.EXT.SpecConstantCompositeReplicate", _:
                part = self.referenced(op.attributes["constituent"])
                return "SpecConstantCompositeReplicateEXT", op.type_attr("type", Type), [part]
        raise Refusal("it is not a variable, a specialization constant or a function")

"""What a definition asks of one operand, result, attribute or region."""

from functools import cached_property, lru_cache
from typing import Any

from mlir_lens import ir
from mlir_lens.catalog import schema
from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.terms import about, compile_term, evaluate_on, is_instance
from mlir_lens.catalog.vocabulary import DENSE_ARRAY_ELEMENTS
from mlir_lens.ir import Attribute, Type, Unknowable
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef, Definitions


class Constraint:
    def __init__(self, facts: schema.Constraint, dialect: LoadedDialect, context: Definitions) -> None:
        self.facts = facts
        self.summary = facts.get("summary", "")
        self.storage = facts.get("storage", "")
        self._dialect = dialect
        self._context = context
        self._test = compile_term(facts.get("test", True), dialect)
        self._allows_type = lru_cache(maxsize=32)(self._allows)

    def allows(self, subject: object) -> bool:
        """True also where it cannot be decided."""
        return self._allows_type(subject) if isinstance(subject, Type) else self._allows(subject)

    def _allows(self, subject: object) -> bool:
        try:
            return bool(self._test(about(subject)))
        except Unknowable:
            return True

    def is_of_class(self, subject: Type | Attribute) -> bool:
        """The looser test that MLIR's parser applies. True also where it cannot be decided."""
        class_name = "StringAttr" if self.storage == "SymbolName" else self.facts.get("definition") or self.storage
        if "enum" in self.facts:
            return self.allows(subject)
        try:
            return not class_name or is_instance(subject, class_name, self._dialect)
        except Unknowable:
            return True

    @cached_property
    def built(self) -> Type | None:
        """The one type that satisfies it; for an attribute, the type that its syntax leaves out."""
        try:
            built = evaluate_on(self.facts.get("builds"), None, self._dialect)
        except Unknowable:
            return None
        return built if isinstance(built, Type) else None

    @cached_property
    def definition(self) -> AttrOrTypeDef | None:
        return self._context.attr_or_type_def(self.facts["definition"]) if "definition" in self.facts else None

    @cached_property
    def integer_enum(self) -> Enum | None:
        """The enum of an attribute that is stored as a plain integer."""
        return self._dialect.enums[self.facts["enum"]] if "enum" in self.facts else None

    @property
    def enum(self) -> Enum | None:
        return self.integer_enum or (self.definition.enum if self.definition else None)

    def attribute_from(self, value: Any) -> Attribute:
        """The attribute for a plain value: a keyword, a number, a string, a type or a sequence."""
        if isinstance(value, Attribute):
            return value
        if value == () and self.enum:
            value = self.enum.spelling(0)  # a default written `{}`
        if enum := self.integer_enum:
            number = enum.number(value) if isinstance(value, str) else value
            if isinstance(number, int):
                return ir.IntegerAttr(number, ir.IntegerType(enum.facts["width"]))
        elif self.definition and self.definition.enum:
            if isinstance(value, str) and (number := self.definition.enum.number(value)) is not None:
                made: Attribute = self.definition.make(self.definition.enum.spelling(number))
                return made
        elif self.storage in DENSE_ARRAY_ELEMENTS:
            return ir.DenseArrayAttr(DENSE_ARRAY_ELEMENTS[self.storage], tuple(value))
        else:
            match self.storage, value:
                case "IntegerAttr" | "BoolAttr", int():
                    return ir.IntegerAttr(value, self.built or ir.I64)
                case "UnitAttr", True:
                    return ir.UNIT
                case "StringAttr" | "SymbolName", str():
                    return ir.StringAttr(value)
                case "SymbolRefAttr" | "FlatSymbolRefAttr", str():
                    return ir.symbol(value)
                case "TypeAttr", Type():
                    return ir.TypeAttr(value)
                case "ArrayAttr", list() | tuple():
                    return ir.ArrayAttr(tuple(value))
        raise ValueError(f"cannot make a {self.storage} of {value!r}")

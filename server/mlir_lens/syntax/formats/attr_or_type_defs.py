"""The definition of one of a dialect's types or attributes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mlir_lens import ir
from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.schema import AttrOrTypeFacts, Parameter
from mlir_lens.ir import Show, Type
from mlir_lens.syntax import hooks
from mlir_lens.syntax.formats.attr_or_type_format import AttrOrTypeFormat
from mlir_lens.syntax.formats.spacing import UnreadableFormat
from mlir_lens.syntax.grammars.cursor import ParseError

if TYPE_CHECKING:
    from mlir_lens.syntax.context import Dialect
    from mlir_lens.syntax.grammars.reader import Reader


def handwritten_facts(*parameter_names: str, classes: Sequence[str] = ()) -> AttrOrTypeFacts:
    """The facts of a family that TableGen does not define, for a dialect's `extends` hook."""
    parameters = [Parameter(name=name, kind="custom") for name in parameter_names]
    return AttrOrTypeFacts(parameters=parameters, interfaces=list(classes), handwritten_syntax=bool(parameters))


class AttrOrTypeDef:
    def __init__(self, full_name: str, facts: AttrOrTypeFacts, dialect: Dialect) -> None:
        self.full_name = full_name
        self.hook_name = full_name
        """What its hooks are found by. Empty for a project's own definition, which they may not fit."""
        self.name = full_name[1:]
        self.facts = facts
        self.dialect = dialect
        self.parameters = facts.get("parameters", [])
        self.parameter_names = tuple(parameter["name"] for parameter in self.parameters)
        self.classes = frozenset(facts.get("interfaces", ()))

    def __repr__(self) -> str:
        return self.full_name

    @cached_property
    def enum(self) -> Enum | None:
        """Where its one parameter is an enum."""
        is_enum = len(self.parameters) == 1 and self.parameters[0]["kind"] == "enum"
        return self.dialect.enums[self.parameters[0]["of"]] if is_enum and "is_list" not in self.parameters[0] else None

    @cached_property
    def _syntax(self) -> tuple[Callable[[Reader], Sequence[Any]], Callable[..., str]] | None:
        parse, spell = hooks.parses_parameters.get(self.hook_name), hooks.prints_parameters.get(self.hook_name)
        if parse and spell:
            return parse, spell
        if self.facts.get("handwritten_syntax"):
            return None
        try:
            format = AttrOrTypeFormat(self)
        except UnreadableFormat:
            return None
        return format.parse, format.spell

    @property
    def is_readable(self) -> bool:
        return self._syntax is not None

    @property
    def has_body(self) -> bool:
        """Whether an op's format may write an instance without its name."""
        return self.is_readable and ("syntax" in self.facts or "handwritten_syntax" in self.facts)

    def default_of(self, parameter: Parameter) -> Any:
        """What an absent parameter holds."""
        default = parameter.get("default")
        if parameter.get("is_list"):
            return ()
        return default if isinstance(default, int | str) and parameter["kind"] not in ("type", "attribute") else None

    def make(self, *values: Any, **named: Any) -> Any:
        """Parameters that are not given take their defaults."""
        rest = (named.get(each["name"], self.default_of(each)) for each in self.parameters[len(values) :])
        if make := hooks.makes_instance.get(self.hook_name):
            return make(*values, *rest)
        carrier = ir.DialectType if self.full_name[0] == "!" else ir.DialectAttr
        return carrier(self, (*values, *rest))

    # Reading

    def parse_parameters(self, p: Reader) -> Sequence[Any]:
        assert self._syntax
        return p.nested(self._syntax[0], p)

    def parse_absent_body(self, p: Reader, start: int) -> Sequence[Any]:
        text, pos, last_end = p.text, p.pos, p.last_end
        p.text, p.pos = "", 0
        try:
            return self.parse_parameters(p)
        except ParseError as error:
            p.text = text
            raise p.plain_error(error.diagnostic.message, start) if error.diagnostic else error from None
        finally:
            p.text, p.pos, p.last_end = text, pos, last_end

    def complete(self, p: Reader, start: int, values: Sequence[Any], type: Type | None) -> Any:
        """The verified instance. `type` is the one written after an attribute."""
        values = [
            (type or ir.NONE) if parameter["kind"] == "self_type" else value
            for parameter, value in zip(self.parameters, values, strict=True)
        ]
        if (verify := hooks.verifies_parameters.get(self.hook_name)) and (complaint := verify(*values)):
            raise p.plain_error(complaint, start)
        return self.make(*values)

    def parse_stripped(self, p: Reader, type: Type | None = None) -> Any:
        """An instance written without its name."""
        start = p.pos
        instance = self.complete(p, start, self.parse_parameters(p), type)
        p.mark(start, instance)
        return instance

    # Printing

    def spell_body(self, values: tuple[Any, ...], show: Show) -> str:
        assert self._syntax, f"{self.full_name} has no syntax"
        return self._syntax[1](show, *values)

    def render(self, parameters: tuple[Any, ...], show: Show) -> str:
        body = self.spell_body(parameters, show)
        dialect, _, mnemonic = self.name.partition(".")
        is_pretty = not body or (body[0] == "<" and body[-1] == ">")
        text = f"{self.name}{body}" if is_pretty else f"{dialect}<{mnemonic}{body}>"
        for parameter, value in zip(self.parameters, parameters, strict=True):
            if parameter["kind"] == "self_type" and value not in (None, ir.NONE):
                text += f" : {show(value)}"
        return text

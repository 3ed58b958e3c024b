"""The definition of one of a dialect's types or attributes, and where a reader looks those up."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeVar

from mlir_lens import ir
from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.enums import Enum
from mlir_lens.catalog.schema import AttrOrTypeFacts, Parameter
from mlir_lens.catalog.terms import Vocabulary
from mlir_lens.ir import Attribute, Show, Type
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.kinds import OpKind
from mlir_lens.syntax.grammars.cursor import Cursor, ParseError

_Answer = TypeVar("_Answer")

ParametersRule: Hook[Callable[..., str | None]] = Hook()
"""Takes the parameters, and returns what is wrong with them."""
Constructor: Hook[Callable[..., Type | Attribute]] = Hook()
"""Takes the parameters, for a type or attribute with a class of its own."""


class Definitions(Vocabulary, Protocol):
    """What reading asks of a context."""

    number: int
    partial_dialects: Collection[str]
    type_cache: dict[str, Type]
    caches: dict[object, Any]

    def has_dialect(self, name: str) -> bool: ...

    @property
    def is_named(self) -> bool: ...

    def alternatives(self) -> Iterator[Definitions]: ...

    def load(self, dialect: str) -> LoadedDialect | None: ...

    def kind(self, name: str) -> OpKind: ...

    def definition(self, name: str) -> OpKind | None: ...

    def any_definition(self, name: str) -> OpKind | None: ...

    def attr_or_type_def(self, name: str) -> AttrOrTypeDef | None: ...


class BodySyntax(NamedTuple):
    parse: Callable[[Any], Sequence[Any]]
    """Takes the reader."""
    spell: Callable[..., str]


def _by_identity(part: object) -> str:
    """Debug information shares its parts, and written out it would be far too long."""
    return str(id(part))


class AttrOrTypeDef:
    def __init__(
        self,
        full_name: str,
        facts: AttrOrTypeFacts,
        dialect: LoadedDialect,
        context: Definitions,
        compile: Callable[[AttrOrTypeDef], BodySyntax | None],
    ) -> None:
        self.full_name = full_name
        self.is_upstream = True
        """False for a project's own definition, which upstream's answers may not fit."""
        self.nearer: AttrOrTypeDef | None = None
        """Its namesake in the next release towards the base. What both spell alike is an instance of that one."""
        self.name = full_name[1:]
        self.facts = facts
        self.dialect = dialect
        self.context = context
        self._compile = compile
        self.parameters = facts.get("parameters", [])
        self.parameter_names = tuple(parameter["name"] for parameter in self.parameters)
        self.classes = frozenset(facts.get("interfaces", ()))

    def hook(self, hook: Hook[_Answer], *names: str) -> _Answer | None:
        """For the first of the names that has an answer; by default for its own."""
        answers = self.dialect.overriding(hook, *names or [self.full_name], with_upstream=self.is_upstream)
        return answers[0] if answers else None

    def __repr__(self) -> str:
        return self.full_name

    @cached_property
    def enum(self) -> Enum | None:
        """Where its one parameter is an enum."""
        is_enum = len(self.parameters) == 1 and self.parameters[0]["kind"] == "enum"
        return self.dialect.enums[self.parameters[0]["of"]] if is_enum and "is_list" not in self.parameters[0] else None

    @cached_property
    def _syntax(self) -> BodySyntax | None:
        return self._compile(self)

    @cached_property
    def _constructor(self) -> Callable[..., Type | Attribute] | None:
        return self.hook(Constructor)

    @cached_property
    def _rule(self) -> Callable[..., str | None] | None:
        return self.hook(ParametersRule)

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
        values += tuple([named.get(each["name"], self.default_of(each)) for each in self.parameters[len(values) :]])
        if self.nearer and (same := self._spelt_alike_by(self.nearer, values)) is not None:
            return self.nearer.make(*same)
        if self._constructor:
            return self._constructor(*values)
        carrier = ir.DialectType if self.full_name[0] == "!" else ir.DialectAttr
        return carrier(self, values)

    def _spelt_alike_by(self, other: AttrOrTypeDef, values: tuple[Any, ...]) -> tuple[Any, ...] | None:
        """The parameters of the instance of `other` that has the same text."""
        given = dict(zip(self.parameter_names, values, strict=True))
        stated = {
            each["name"] for each in self.parameters if not each.get("optional") or given[each["name"]] is not None
        }
        if not other.is_readable or any(
            each["name"] not in stated and not each.get("optional") for each in other.parameters
        ):
            return None
        theirs = tuple([given.get(each["name"], other.default_of(each)) for each in other.parameters])
        for parameter, value in zip(other.parameters, theirs, strict=True):
            enum = other.dialect.enums[parameter["of"]] if parameter["kind"] == "enum" else None
            if enum and isinstance(value, str) and enum.number(value) is None:
                return None
        return theirs if other.spell_body(theirs, _by_identity) == self.spell_body(values, _by_identity) else None

    # Reading

    def parse_parameters(self, p: Cursor) -> Sequence[Any]:
        assert self._syntax
        return p.nested(self._syntax.parse, p)

    def parse_absent_body(self, p: Cursor, start: int) -> Sequence[Any]:
        text, pos, last_end = p.text, p.pos, p.last_end
        p.text, p.pos = "", 0
        try:
            return self.parse_parameters(p)
        except ParseError as error:
            p.text = text
            raise p.plain_error(error.diagnostic.message, start) if error.diagnostic else error from None
        finally:
            p.text, p.pos, p.last_end = text, pos, last_end

    def complete(self, p: Cursor, start: int, values: Sequence[Any], type: Type | None) -> Any:
        """The verified instance. `type` is the one written after an attribute."""
        values = [
            (type or ir.NONE) if parameter["kind"] == "self_type" else value
            for parameter, value in zip(self.parameters, values, strict=True)
        ]
        if self._rule and (complaint := self._rule(*values)):
            raise p.plain_error(complaint, start)
        return self.make(*values)

    def parse_stripped(self, p: Cursor, type: Type | None = None) -> Any:
        """An instance written without its name."""
        start = p.pos
        instance = self.complete(p, start, self.parse_parameters(p), type)
        p.mark(start, instance)
        return instance

    # Printing

    def spell_body(self, values: tuple[Any, ...], show: Show) -> str:
        assert self._syntax, f"{self.full_name} has no syntax"
        return self._syntax.spell(show, *values)

    def render(self, parameters: tuple[Any, ...], show: Show) -> str:
        body = self.spell_body(parameters, show)
        dialect, _, mnemonic = self.name.partition(".")
        is_pretty = not body or (body[0] == "<" and body[-1] == ">")
        text = f"{self.name}{body}" if is_pretty else f"{dialect}<{mnemonic}{body}>"
        for parameter, value in zip(self.parameters, parameters, strict=True):
            if parameter["kind"] == "self_type" and value not in (None, ir.NONE):
                text += f" : {show(value)}"
        return text

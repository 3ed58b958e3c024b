"""Learns what may stand at a place by running the real parser up to it, and recording what that asks for."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from mlir_lens.catalog.schema import Element
from mlir_lens.ide.completion.op_templates import directive_subject, is_declarative
from mlir_lens.ir import Attribute, Type
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.formats.format_parser import FormatCompiler, Step, Test, part_name
from mlir_lens.syntax.formats.format_types import Found, type_key
from mlir_lens.syntax.formats.generic_form import parse_generic
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.op_parser import Mention, OpParser, OpState, Use
from mlir_lens.syntax.tree.items import Body, Item
from mlir_lens.syntax.tree.marking import Rereader
from mlir_lens.syntax.tree.source import Source

_Item = TypeVar("_Item")

STAND_IN = "__cursor__"
"""Takes the place of the word being typed. No grammar knows it, so a parser tries all that it allows."""


@dataclass
class Dictionary:
    owner: str
    """`op`, `argument`, or nothing for one inside another attribute."""
    nesting: int
    keys: list[str] = field(default_factory=list)


@dataclass
class Expectation:
    """What the parser asked for at the cursor, and what it had read by then."""

    is_reached: bool = False
    is_op_name: bool = False
    is_definition: bool = False
    """The name of a new value or symbol."""
    sigils: set[str] = field(default_factory=set)
    """Of what may start here: `%`, `^`, `@`, `!` for any type, `#` for any attribute."""
    keywords: list[str] = field(default_factory=list)
    attribute_keywords: list[str] = field(default_factory=list)
    """Those that start a builtin attribute."""
    cases: list[str] = field(default_factory=list)
    """Keywords of an enum or a struct."""
    key_of: Dictionary | None = None
    value_of: str | None = None
    """The key in the op's own dictionary whose value starts here."""
    parts: list[str] = field(default_factory=list)
    """The parts of the op's format that may start here."""
    part: str | None = None
    """The one that holds the cursor, or else the last before it."""
    is_nested: bool = False
    """Inside a type or an attribute."""
    op: OpState | None = None
    name_end: int = 0
    uses: defaultdict[str | None, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The values before the cursor, by part."""
    end: int | None = None
    """Of the item, where it is complete before the cursor."""


class Probe(Rereader):
    def __init__(self, source: Source, item: Item, cursor: int, rest: str, context: Context | None = None) -> None:
        """`rest` takes the place of the text from `cursor` on."""
        super().__init__(source, item, context=context)
        self.text = source.text[:cursor] + rest
        self.found = Expectation()
        self._cursor = cursor
        self._part: str | None = None
        self._dictionaries: list[Dictionary] = []
        self._parentheses = 0

    def run(self, start: int, rule: Callable[["Probe"], object]) -> Expectation:
        self.advance(start)
        with suppress(ParseError):
            rule(self)
            if self.last_end <= self._cursor:
                self.found.end = self.last_end
        return self.found

    # The rules to start from

    def any_item(self) -> None:
        if self.text.startswith(("#", "!"), self.pos):
            is_type = self.text[self.pos] == "!"
            self.advance(self.token_at(self.pos).end)
            self.expect("=")
            self.type() if is_type else self.attribute()
        elif self.text.startswith("^", self.pos):
            self.successor()
            if self.at("("):
                self.arguments(typed=True)
            self.expect(":")
        else:
            self._any_op()

    def _any_op(self) -> None:
        results: list[tuple[Use, int]] = []
        self._results(results)
        self.named_results = sum(count for _, count in results)
        if any(name.start == self._cursor for name, _ in results):
            self.found.is_reached = self.found.is_definition = True
            raise self.unreadable()
        if self._is_at_cursor():
            self.found.is_op_name = True
            raise self.unreadable()
        start, is_generic = self.pos, self.at('"')
        written = self.keyword_or_string()
        name = written if is_generic or "." in written else self._implied_name(written)
        if not self.context.definition(name) and (borrowed := self.text_context.any_definition(name)):
            self.context = borrowed.context
        kind = self.context.kind(name)
        self.found.op, self.found.name_end = OpState(self, kind, start), self.last_end
        if is_generic:
            parse_generic(self, self.found.op)
        elif not isinstance(kind, OpDefinition) or kind.parser is None:
            raise self.unreadable()
        else:
            (_announcing_parser(kind) if is_declarative(kind) else kind.parser)(self, self.found.op)

    # Recording

    def _is_at_cursor(self) -> bool:
        if self.pos != self._cursor:
            return False
        self.found.is_reached = True
        self.found.is_nested |= self._nesting > 1
        return True

    def _note(self, sigil: str) -> None:
        if self._is_at_cursor():
            self.found.sigils.add(sigil)

    @contextmanager
    def reading(self, part: str) -> Iterator[None]:
        start, self._part = self.pos, part
        if self._is_at_cursor():
            self.found.parts.append(part)
        try:
            yield
        except ParseError:
            if start <= self._cursor:
                self.found.part = part
            raise
        else:
            if start <= self._cursor and self.pos != start:
                self.found.part = part
        finally:
            self._part = None

    def at(self, punctuation: str) -> bool:
        if punctuation in ("%", "^", "@", "!"):
            self._note(punctuation)
        return super().at(punctuation)

    def expect(self, punctuation: str, context: str = "") -> None:
        self._is_at_cursor()
        super().expect(punctuation, context)

    def accept(self, punctuation: str) -> bool:
        self._is_at_cursor()
        return super().accept(punctuation)

    def accept_keyword(self, word: str) -> bool:
        return self.optional_keyword((word,)) is not None

    def optional_keyword(self, allowed: Collection[str] | None = None) -> str | None:
        if self._is_at_cursor():
            found = self.found
            (found.attribute_keywords if "#" in found.sigils else found.keywords).extend(allowed or ())
        return super().optional_keyword(allowed)

    def optional_integer(self) -> int | None:
        """`true` and `false` pass for integers, but are seldom meant."""
        return None if self._is_at_cursor() else super().optional_integer()

    def misspelt(self, message: str, start: int, keywords: Iterable[str]) -> ParseError:
        if start == self._cursor:
            self.found.cases += keywords if isinstance(keywords, dict | list | tuple) else sorted(keywords)
        return self.unreadable()

    def optional_use(self) -> Use | None:
        self._note("%")
        if (use := super().optional_use()) and use.start < self._cursor:
            self.found.uses[self._part].append(self.text[use.start : self.last_end])
        return use

    def new_name(self) -> Use:
        self.found.is_definition |= self._is_at_cursor()
        return super().new_name()

    def successor(self) -> Mention:
        self._note("^")
        return super().successor()

    def optional_symbol_name(self) -> str | None:
        self._note("@")
        if self._is_at_cursor() and (op := self.found.op) and not self._nesting:
            is_symbol = "sym_name" in op.kind.inherent or "FunctionOpInterface" in op.kind.traits
            self.found.is_definition |= is_symbol and "sym_name" not in op.attributes
        return super().optional_symbol_name()

    def type(self) -> Type:
        self._note("!")
        self.found.is_nested |= self.pos == self._cursor and self._nesting > 0
        return super().type()

    def attribute(self, type: Type | None = None) -> Attribute:
        self._note("#")
        if self.pos == self._cursor:
            dictionary = self._dictionaries[-1] if self._dictionaries else None
            if dictionary and dictionary.owner == "op" and self.text[self.last_end - 1] == "=":
                self.found.value_of = dictionary.keys[-1] if self._nesting == dictionary.nesting else None
        return super().attribute(type)

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        return self.attribute(type) if self.pos == self._cursor else super().optional_attribute(type)

    def body(self, *, is_inline: bool) -> Body:
        """The tree of a broken op may lack the region that the cursor is in."""
        if self._is_at_cursor():
            self.found.is_op_name = True
            raise self.unreadable()
        return super().body(is_inline=is_inline)

    # Dictionaries

    def bracketed(self, opener: str, item: Callable[[], _Item], context: str = "") -> list[_Item]:
        if opener == "{":
            # The generic form, and some hand-written parsers, read the op's own dictionary as an attribute.
            is_inner = self._nesting > (self._part is None) or self._dictionaries
            owner = "" if is_inner else "argument" if self._parentheses else "op"
            self._dictionaries.append(Dictionary(owner, self._nesting))
        self._parentheses += opener == "("
        items = super().bracketed(opener, item, context)
        self._parentheses -= opener == "("
        if opener == "{":
            self._dictionaries.pop()
        return items

    def optional_keyword_or_string(self) -> str | None:
        is_key = bool(self._dictionaries) and self.text[self.last_end - 1] in "{,"
        if is_key and self._is_at_cursor():
            self.found.key_of = self._dictionaries[-1]
        word = super().optional_keyword_or_string()
        if is_key and word:
            self._dictionaries[-1].keys.append(word)
        return word


def probe_item(source: Source, item: Item, cursor: int, rest: str, start: int) -> Expectation:
    """Of the item that begins at `start`. Where no release is named, as the first that reads it up to the cursor."""
    own = Probe(source, item, cursor, rest).run(start, Probe.any_item)
    is_over = own.end is not None and "\n" in source.text[own.end : cursor]
    if own.is_reached or is_over or own.op is None or not own.op.kind.is_registered:
        return own
    others = (
        Probe(source, item, cursor, rest, each).run(start, Probe.any_item) for each in source.context.alternatives()
    )
    return next((other for other in others if other.is_reached), own)


def _announced(part: str, step: Step) -> Step:
    def announced(p: OpParser, state: OpState, found: Found) -> object:
        assert isinstance(p, Probe)
        with p.reading(part):
            return step(p, state, found)

    return announced


class _AnnouncingCompiler(FormatCompiler):
    """Its parser tells the probe which part of the op it is reading."""

    def _variable(self, part: Element, *, is_optional: bool = False) -> tuple[Test, Step]:
        starts, step = super()._variable(part, is_optional=is_optional)
        name = part_name(part)

        def announced_starts(p: OpParser) -> bool:
            assert isinstance(p, Probe)
            with p.reading(name):
                return starts(p)

        return announced_starts, _announced(name, step)

    def _types(self, part: Element, *, is_qualified: bool) -> Step:
        return _announced(type_key(part_name(part)), super()._types(part, is_qualified=is_qualified))

    def _functional_type(self, inputs: str, results: str) -> Step:
        return _announced(type_key(inputs), super()._functional_type(inputs, results))

    def _directive(self, name: str, arguments: list[Element]) -> Step:
        return _announced(directive_subject(arguments), super()._directive(name, arguments))


@memoized()
def _announcing_parser(op: OpDefinition) -> Callable[[OpParser, OpState], None]:
    return _AnnouncingCompiler(op).compile()

"""What an op's own parser works with: names of values and blocks, regions, and the state that it fills."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from mypy_extensions import mypyc_attr

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation, Type, Unknowable, Value
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.kinds import NO_ATTRIBUTES, OPERAND_SEGMENTS, OpKind
from mlir_lens.syntax.grammars.builtin_reader import BuiltinReader
from mlir_lens.syntax.grammars.cursor import SUFFIX, ParseError
from mlir_lens.syntax.grammars.definitions import Definitions
from mlir_lens.syntax.grammars.trail import AliasRead

USE = re.compile(rf"(%{SUFFIX})(?: *#([0-9]{{1,9}}))?")
LABEL = re.compile(rf"\^{SUFFIX}")

ResultTypes: Hook[Callable[[Operation], Sequence[Type]]] = Hook()
"""From an op that has only its operands' types and its attributes."""


class InferenceError(Exception):
    """The operands allow no result type. The message is reported as it stands."""


class Doubt(ParseError):
    """The release being tried reads on here, but loses something that another may make sense of."""


class Use(NamedTuple):
    name: str
    number: int
    """The `1` of `%pair#1`."""
    start: int


class Mention(NamedTuple):
    name: str
    start: int


class Argument(NamedTuple):
    """An argument of a region's entry block that is named before the region."""

    use: Use
    type: Type = ir.UNKNOWN
    attributes: Mapping[str, Attribute] = NO_ATTRIBUTES

    def typed(self, type: Type) -> Argument:
        return self._replace(type=type)


class RegionSyntax(NamedTuple):
    body: Any = None
    """What the parser's `region` has made of it. None for a region that the text leaves out."""
    arguments: tuple[Argument, ...] = ()


@mypyc_attr(allow_interpreted_subclasses=True)
class OpParser(BuiltinReader):
    """Names are only read here. The document binds them."""

    def __init__(self, text: str, context: Definitions) -> None:
        super().__init__(text, context)
        self.mentions: dict[int, str] = {}
        """Every name of a value or block in the op being read, by its start."""
        self.named_results = 0
        """How many results the text names before the op being read. A region inside it overwrites this."""
        self.default_dialect = "builtin"
        self.heeds_doubts = False

    def doubt(self, reason: str, at: int | None = None) -> None:
        """Has the other releases tried first, where none is named."""
        if self.heeds_doubts:
            raise Doubt(self.plain_error(reason, at).diagnostic)

    def forget_since(self, count: int) -> None:
        """Drop the traces of a failed attempt. Its aliases still decide that it fails."""
        self.trail[count:] = [trace for trace in self.trail[count:] if isinstance(trace, AliasRead)]

    def is_unclosed(self, opener: int) -> bool:
        """Whether the `{` there has no `}`."""
        return False

    def optional_use(self) -> Use | None:
        start = self.pos
        if (found := self.take(USE)) is None:
            return None
        self.mentions[start] = found[1]
        return Use(found[1], int(found[2] or 0), start)

    def use(self) -> Use:
        if (use := self.optional_use()) is None:
            raise self.wrong_token("expected SSA operand")
        return use

    def uses(self, opener: str = "") -> list[Use]:
        """None or more, with commas, inside the brackets that `opener` starts."""
        if opener:
            return self.bracketed(opener, self.use, " in operand list")
        return self.separated(self.use) if self.at("%") else []

    def optional_uses(self, opener: str) -> list[Use]:
        return self.uses(opener) if self.at(opener) else []

    def exactly(self, count: int, opener: str = "") -> list[Use]:
        start = self.pos
        if count and not opener and not self.at("%"):
            raise self.wrong_token("expected operand")
        if len(uses := self.uses(opener)) != count:
            raise self.error(f"expected {count} operands", start)
        return uses

    def new_name(self) -> Use:
        """A value that is being defined."""
        use = self.use()
        if self.last_end != use.start + len(use.name):
            raise self.plain_error("result number not allowed in argument list", use.start + len(use.name))
        return use

    def argument(self, *, typed: bool = False, attributes: bool = False) -> Argument:
        name = self.new_name()
        argument = Argument(
            name,
            self.colon_type() if typed else ir.UNKNOWN,
            self.optional_dictionary() if attributes else NO_ATTRIBUTES,
        )
        self.optional_location()
        return argument

    def arguments(self, *, typed: bool = False, attributes: bool = False) -> list[Argument]:
        """In parentheses."""
        return self.bracketed("(", lambda: self.argument(typed=typed, attributes=attributes), " in argument list")

    def assignments(self) -> tuple[list[Argument], list[Use]]:
        """`(%a = %x, %b = %y)`"""

        def assignment() -> tuple[Argument, Use]:
            argument = self.argument()
            self.expect("=")
            return argument, self.use()

        if not self.accept("("):
            raise self.error("expected '('")
        pairs = [] if self.at(")") else self.separated(assignment)
        if not self.accept(")"):
            raise self.wrong_token("expected ',' or ')'")
        return [argument for argument, _ in pairs], [use for _, use in pairs]

    def successor(self) -> Mention:
        start = self.pos
        if (found := self.take(LABEL)) is None:
            raise self.wrong_token("expected block name")
        self.mentions[start] = found[0]
        return Mention(found[0], start)

    def successor_with_operands(self) -> tuple[Mention, list[Use], list[Type]]:
        """`^next(%a : i32)`"""
        successor = self.successor()
        if not self.accept("("):
            return successor, [], []
        uses = self.uses()
        if uses:
            self.expect(":", " in operand list")
        types = self.types() if uses else []
        self.expect(")")
        return successor, uses, types

    def region(self, arguments: Iterable[Argument] = ()) -> RegionSyntax:
        """`{...}`. The arguments have their types."""
        raise NotImplementedError

    def inline_region(self) -> RegionSyntax:
        """One op, with no braces around it."""
        raise NotImplementedError

    def optional_region(self, arguments: Iterable[Argument] = ()) -> RegionSyntax:
        return self.region(arguments) if self.at("{") and not self.at("{-#") else RegionSyntax()


class OpState:
    """An op as its text states it."""

    __slots__ = ("_p", "attributes", "extra", "kind", "operands", "regions", "result_types", "start", "successors")

    def __init__(self, p: OpParser, kind: OpKind, start: int) -> None:
        self._p = p
        self.kind = kind
        self.start = start
        """Of the op's name."""
        self.operands: list[tuple[Use, Type]] = []
        self.result_types: list[Type] = []
        self.attributes: dict[str, Attribute] = {}
        self.regions: list[RegionSyntax] = []
        self.successors: list[Mention] = []
        self.extra: Hashable = None
        """Passed on to the op's `completes` hook."""

    def add(self, uses: Use | Sequence[Use], types: Type | Sequence[Type]) -> None:
        """Append operands: all of one type, or one type each."""
        listed = [uses] if isinstance(uses, Use) else uses
        if isinstance(types, Type):
            self.operands += [(use, types) for use in listed]
        elif len(types) == len(listed):
            self.operands += zip(listed, types, strict=True)
        else:
            counts = f"got {len(listed)} operands and {len(types)} types"
            place = listed[0].start if listed else self.start
            if self._p.release == 19:
                raise self._p.error(f"{len(listed)} operands present, but expected {len(types)}", place)
            raise self._p.error(f"number of operands and types do not match: {counts}", place)

    def read_attributes(self, *, keyword: bool = False, refused: Collection[str] = ()) -> None:
        """An optional `{...}` or `attributes {...}`, with the op's own attributes held to their constraints."""
        start = self._p.pos
        entries = self._p.optional_keyword_dictionary() if keyword else self._p.optional_dictionary()
        if not entries:
            return
        if misplaced := next((name for name in refused if name in entries), None):
            reason = "cannot be parsed from attr-dict when strict properties in assembly format is enabled"
            raise self._p.error(f"inherent attribute '{misplaced}' {reason}", start)
        if complaint := next(self.kind.attribute_complaints(dict(sorted(entries.items()))), None):
            raise self._p.error(f"'{self.kind.name}' op {complaint}", start)
        if any(
            not isinstance(entries[name], ir.IntegerAttr) for name in self.kind.enum_properties.intersection(entries)
        ):
            raise self._p.unreadable()  # MLIR keeps it beside the property of that name, and we cannot hold both
        if repeated := sorted(self.attributes.keys() & entries.keys()):
            raise self._p.error(f"attribute '{repeated[0]}' occurs more than once in the attribute list", self.start)
        self.attributes.update(entries)

    def set_segments(self, *sizes: int) -> None:
        """How many operands each named group has."""
        self.attributes[OPERAND_SEGMENTS] = ir.i32_array(sizes)

    def infer_results(self) -> None:
        """By the op's `infers` hook, from the operands and attributes so far."""
        infer = ResultTypes.of(self.kind)
        assert infer, f"{self.kind.name} has no way to infer its results"
        operands = [Value(type) for _, type in self.operands]
        try:
            self.result_types = list(
                infer(Operation(self.kind, operands, (), {**self.kind.defaults, **self.attributes}))
            )
        except InferenceError as error:
            raise self._p.plain_error(str(error), self.start) from None
        except Unknowable:
            raise self._p.unreadable() from None

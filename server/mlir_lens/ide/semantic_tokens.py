"""Says what each word of a text is.

A text is cut into runs, whose tokens depend only on their keys. So an edit costs one run, and a look at the keys.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Literal

from mlir_lens import ir
from mlir_lens.document import Chunk, Document
from mlir_lens.document.scopes import definition_site
from mlir_lens.document.walking import bodies_of, chunks_meeting, name_starts, own_spans
from mlir_lens.ide.entities import SYMBOL, is_function, is_module, unquoted
from mlir_lens.ide.enums import enum_uses
from mlir_lens.syntax.grammars.cursor import KEYWORD, SUFFIX
from mlir_lens.syntax.grammars.type_grammar import is_type_keyword
from mlir_lens.syntax.tree.items import AliasItem, Body, Item, LabelItem, OpItem, UnreadItem
from mlir_lens.text.edits import Span

Kind = Literal[
    "function",
    "namespace",
    "variable",
    "parameter",
    "label",
    "type",
    "macro",
    "decorator",
    "property",
    "enumMember",
    "keyword",
    "number",
    "string",
    "comment",
]
Token = tuple[int, int, Kind, bool]
"""Its start and end in the chunk, its kind, and whether it is a definition. None spans lines."""

_TOKEN = re.compile(
    r'(?=[\w%^#!@"/?*\[])(?:'  # failing at once on punctuation and spaces saves trying each branch
    rf"(?P<variable>%{SUFFIX})(?:#[0-9]++)?|(?P<word>{KEYWORD.pattern})(?P<key>[ \t]*+=(?!=))?"
    r"|(?P<shape>(?:[1-9][0-9]*+|[?*]|\[[0-9]++\]|(?<=tensor<|memref<)0)x(?:(?:[0-9]++|\?|\[[0-9]++\])x)*+)"
    r"|(?P<number>0x[0-9a-fA-F]++|[0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?)"
    rf'|(?P<label>\^{SUFFIX})|(?P<sigil>[#!](?!-\}}){SUFFIX})|(?P<symbol>{SYMBOL})|(?P<string>"(?:[^"\\\r\n]++|\\.)*+"?)'
    r"|(?P<comment>//[^\r\n]*+))"
)
_LITERALS: dict[str | None, Kind] = {"shape": "number", "number": "number", "string": "string", "comment": "comment"}
_LARGE_ITEM = 8_000
_ITEM_THAT_ENDS_A_RUN = 1_000
_LONGEST_OWN_TEXT = 100_000
"""What lies beyond this is the data of a constant."""


@dataclass(frozen=True)
class Run:
    """The runs of a chunk cover it."""

    chunk: Chunk
    span: Span
    parameters: frozenset[str]
    items: tuple[Item, ...] = ()
    """The siblings that it is made of, with the blank text before each."""
    owner: Item | None = None
    """Or the item whose own text it is."""

    @property
    def key(self) -> Hashable:
        items = list(self.items)
        holders = [self.owner] if self.owner else []
        for item in items:
            for body in item.bodies:
                items += body
                holders.append(item)
        # Whether a name in an unknown op's header is an argument depends on what it is bound to.
        bindings = [each.op.operands for each in holders if isinstance(each, OpItem) and each.op.is_opaque]
        return self.chunk.slice(*self.span), self.parameters, self.owner, *bindings, *items

    def tokens(self, *, has_literals: bool) -> list[Token]:
        """`has_literals`: also the numbers, strings and comments, which any grammar can tell."""
        lexer = _Lexer(self.chunk, has_literals)
        if self.owner:
            lexer.own_text(*self.span, self.owner, self.owner.start, self.parameters)
        else:
            lexer.siblings(self.items, self.span, self.parameters)
        return lexer.tokens


def runs(document: Document, span: Span) -> Iterator[Run]:
    """Those that touch the span, in order."""
    for chunk, part in chunks_meeting(document, span):
        yield from (run for run in _runs_in(chunk, chunk.source.root, 0, frozenset(), part) if _meet(run.span, part))


def _meet(left: Span, right: Span) -> bool:
    return left.start <= right.end and right.start <= left.end


def _runs_in(chunk: Chunk, body: Body, start: int, parameters: frozenset[str], wanted: Span) -> Iterator[Run]:
    """Runs end at pages and after long items, so that an edit does not move the ends of the others."""
    end = chunk.source.pieces.length if body.owner is None else start + body.length
    pending: list[Item] = []
    position = start
    for item in body:
        is_large = item.length > _LARGE_ITEM
        if pending and (is_large or item.page is not pending[0].page or pending[-1].length > _ITEM_THAT_ENDS_A_RUN):
            yield Run(chunk, Span(start, position), parameters, tuple(pending))
            start, pending = position, []
        position += item.lead + item.length
        if not is_large:
            pending.append(item)
        else:
            if _meet(Span(start, position), wanted):
                yield Run(chunk, Span(start, start + item.lead), parameters)
                yield from _runs_of(chunk, item, start + item.lead, parameters, wanted)
            start = position
    yield Run(chunk, Span(start, end), parameters, tuple(pending))


def _runs_of(chunk: Chunk, item: Item, start: int, parameters: frozenset[str], wanted: Span) -> Iterator[Run]:
    bodies = bodies_of(item, start)
    for own in own_spans(item, start):
        yield Run(chunk, own, parameters, owner=item)
        if inner := next(bodies, None):
            yield from _runs_in(chunk, *inner, parameters | _arguments(chunk, inner[0]), wanted)


def _arguments(chunk: Chunk, body: Body) -> set[str]:
    """Those of the region's entry block. A name cannot be defined again where it is visible, so it says enough."""
    scope = chunk.scopes[body]
    names = {argument.name for block in scope.region.blocks[:1] for argument in block.arguments}
    return names | {name for name, guess in (scope.guesses or {}).items() if guess.raw_users}


class _Lexer:
    def __init__(self, chunk: Chunk, has_literals: bool) -> None:
        self.tokens: list[Token] = []
        self._chunk = chunk
        self._text = chunk.text
        self._has_literals = has_literals
        self._enum_cases: dict[int, set[str]] = {}
        """By the identity of a form."""

    def siblings(self, items: Body | tuple[Item, ...], span: Span, parameters: frozenset[str]) -> None:
        position = span.start
        for item in items:
            start = position + item.lead
            self._blank(position, start)
            position = start + item.length
            done = start
            for body, begin in bodies_of(item, start) if item.bodies else ():
                self.own_text(done, begin, item, start, parameters)
                done = begin + body.length
                self.siblings(body, Span(begin, done), parameters | _arguments(self._chunk, body))
            self.own_text(done, position, item, start, parameters)
        self._blank(position, span.end)

    def _blank(self, start: int, end: int) -> None:
        if self._has_literals:
            comments = _TOKEN.finditer(self._text, start, end)
            self.tokens += [(*found.span(), "comment", False) for found in comments if found["comment"]]

    def own_text(self, begin: int, stop: int, item: Item, item_start: int, parameters: frozenset[str]) -> None:
        if isinstance(item, UnreadItem):
            return
        text, add = self._text, self.tokens.append
        results_end = name_start = -1
        arguments: set[int] = set()
        if isinstance(item, OpItem):
            form, last = item.form, len(item.form.result_counts) - 1
            results_end = item_start + (item.offsets[last] + len(item.names[last]) if last >= 0 else 0)
            name_start = results_end + form.name_gap if form.name_length else -1
            arguments = self._argument_starts(item, item_start) if item.bodies else arguments
        elif isinstance(item, LabelItem):
            results_end = stop
            parameters |= set(item.names[1:] if item is item.body.first else ())
        for found in _TOKEN.finditer(text, begin, min(stop, begin + _LONGEST_OWN_TEXT)):
            group, (start, end) = found.lastgroup, found.span()
            if group == "variable":
                is_parameter = start in arguments or (
                    found[1] in parameters and (start >= results_end or isinstance(item, LabelItem))
                )
                is_definition = start < results_end or start in arguments
                add((start, found.end(1), "parameter" if is_parameter else "variable", is_definition))
            elif start == name_start:
                add((start, end, "function", False))
            elif group == "word":
                add((start, end, self._word(found[0], item), False))
            elif group == "key":
                add((start, found.end("word"), "property", False))
            elif group == "label":
                add((start, end, "label", start == item_start))
            elif group == "sigil":
                is_alias = "." not in found[0] and not text.startswith("<", end)
                kind: Kind = "type" if text[start] == "!" else "macro" if is_alias else "decorator"
                add((start, end, kind, isinstance(item, AliasItem) and start == item_start))
            elif group == "symbol":
                add((start, end, *_symbol(found, item)))
            elif self._has_literals:
                add((start, end, _LITERALS[group], False))

    def _argument_starts(self, item: OpItem, start: int) -> set[int]:
        """Of the names in its header that define arguments of its regions."""
        slots = {slot for region in item.form.regions for slot, _ in region.arguments}
        if item.op.is_opaque:
            operands = zip(item.form.operands, item.op.operands, strict=True)
            slots &= {form.slot for form, value in operands if definition_site(value) == (item, form.slot)}
        starts = name_starts(item, start)
        return {starts[slot] for slot in slots}

    def _word(self, word: str, item: Item) -> Kind:
        if isinstance(item, OpItem):
            if id(item.form) not in self._enum_cases:
                self._enum_cases[id(item.form)] = {case for use in enum_uses(item.op) for case in use.cases}
            if word in self._enum_cases[id(item.form)]:
                return "enumMember"
            if word in item.form.attributes:
                return "property"
        if is_type_keyword(word):
            return "type"
        return "variable" if isinstance(item, AliasItem) and _is_affine_name(word, item) else "keyword"


def _is_affine_name(word: str, alias: AliasItem) -> bool:
    is_affine = isinstance(alias.value, ir.AffineMapAttr | ir.IntegerSetAttr)
    return is_affine and word not in ("affine_map", "affine_set", "floordiv", "ceildiv", "mod")


def _symbol(found: re.Match[str], item: Item) -> tuple[Kind, bool]:
    """A use is told by its op alone, so that no other text can change it."""
    op = item.op if isinstance(item, OpItem) else None
    if found.string.startswith("::", found.end()):
        return "namespace", False
    is_named = op is not None and op.symbol_name == unquoted(found[0])
    if op and is_named and (op.kind.is_registered or op.regions):
        return "namespace" if is_module(op) else "function" if is_function(op) else "variable", True
    is_data = op is not None and any(word in op.name for word in ("global", "addressof", "referenceof"))
    return "variable" if is_data else "function", False

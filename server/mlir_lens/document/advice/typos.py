"""What a misspelt value, block, symbol, alias, type, attribute or keyword may have been meant to be."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NoReturn

from mlir_lens import ir
from mlir_lens.document.advice.mistakes import (
    LONGEST_READ,
    Mistake,
    Suggestion,
    abbreviated,
    found_in_own_text,
    respellings,
    unquoted,
)
from mlir_lens.ir import Operation, dominance, symbols
from mlir_lens.syntax.grammars.cursor import KEYWORD, ParseError
from mlir_lens.syntax.grammars.type_grammar import USUAL_TYPE_KEYWORDS
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.syntax.tree.marking import Rereader
from mlir_lens.text.edits import Span
from mlir_lens.text.suggestions import Lots, similar, similar_in

_WORD = re.compile(r"[\w.]+")
_KEY = re.compile(r"[{,]\s*(\w+)\s*(?=[=,}])")
_FOREIGN_TYPE = re.compile(r"(?:(?P<f>fp|float)|(?P<bf>bfloat)|(?P<i>u?int|[su]))(?P<width>[0-9]+)(?:_t)?")
_FOREIGN_TYPES = {"bool": "i1", "double": "f64", "float": "f32", "half": "f16", "idx": "index", "int": "i32"}
"""As other languages call them."""
_FOREIGN_KEYWORDS = {"prod": "mul", "shared": "workgroup", "sum": "add"}


def suggestions(mistake: Mistake) -> Iterator[list[Suggestion]]:
    chunk, item, error = mistake
    written = chunk.slice(error.span.start, min(error.span.end, error.span.start + LONGEST_READ))
    if written.startswith(("#", "!")):
        yield from respellings(
            error.span, _attrs_and_types(mistake, written) if "." in written else _aliases(mistake, written)
        )
    if mistake.is_in_syntax:
        yield from _keywords(mistake)
    if not isinstance(item, OpItem):
        return
    if written.startswith("^"):
        labels = {block.name for block in (mistake.scope.labels or {}).values()}
        yield from respellings(error.span, () if written in labels else similar_in(written, [labels]))
    elif written.startswith("%"):
        yield from respellings(error.span, _values(mistake, item.op, written))
    elif item.form.kind.is_registered:
        yield from _symbols(mistake, item.op)
        yield from _keys(mistake, item.op)


def _values(mistake: Mistake, user: Operation, name: str) -> Iterator[list[str]]:
    scope, tables = mistake.scope, [outer.values for outer in mistake.scope.outwards()]
    if not name[1:].isdigit() and not any(name in table for table in tables):
        for lot in similar_in(name, tables):
            yield [
                each for each in lot if (value := scope.find(each, mistake.item)) and dominance.dominates(value, user)
            ]


def _aliases(mistake: Mistake, name: str) -> Iterator[list[str]]:
    aliases = mistake.chunk.source.aliases
    for lot in () if name in aliases else similar_in(name, [aliases]):
        yield [each for each in lot if each[0] == name[0]]


def _attrs_and_types(mistake: Mistake, name: str) -> Lots:
    """A dialect that we do not know may be another project's, so there only its own name may be misspelt."""
    context, sigil = mistake.chunk.context, name[0]
    prefix, _, mnemonic = name[1:].partition(".")
    if dialect := context.load(prefix):
        known = dialect.facts["types" if sigil == "!" else "attributes"]
        return () if mnemonic in known else similar(name, (f"{sigil}{prefix}.{each}" for each in known))
    names = (f"{sigil}{other}.{mnemonic}" for lot in similar(prefix, context.dialect_names) for other in lot)
    return (tuple(filter(context.attr_or_type_def, names)),)


# Keywords


class _Listener(Rereader):
    """Notes the keywords that the parser asks for, until it fails."""

    asked: defaultdict[int, list[str]]

    def optional_keyword(self, allowed: Collection[str] | None = None) -> str | None:
        start = self.pos
        if (word := super().optional_keyword(allowed)) is None and allowed:
            self.asked[start] += allowed
        return word

    def accept_keyword(self, word: str) -> bool:
        return self.optional_keyword((word,)) is not None

    def misspelt(self, message: str, start: int, keywords: Iterable[str]) -> ParseError:
        self.asked[start] += keywords
        return self.unreadable()

    def _recover(self, error: ParseError, *_: object) -> NoReturn:
        raise error


def _keywords(mistake: Mistake) -> Iterator[list[Suggestion]]:
    """For the word that the error is on, and the last one that was not as asked."""
    chunk, item, error = mistake
    start = item.start
    if error.span.start > start + LONGEST_READ:
        return
    listener = _Listener(chunk.source, item, Span(start, min(error.span.end + 200, chunk.source.pieces.length)))
    listener.asked = defaultdict(list)
    with suppress(ParseError):
        listener.item(is_top_level=item.body is chunk.source.root)
    blamed = error.span.start - start
    for at in dict.fromkeys([blamed, max(listener.asked, default=blamed)]):
        span = unquoted(chunk, listener.token_at(at).shifted(start))
        if _WORD.fullmatch(word := chunk.slice(*span)) and not word.isdigit():
            yield from respellings(span, similar(word, sorted(listener.asked[at])))
            yield from respellings(span, _types(word) if at == blamed and word not in USUAL_TYPE_KEYWORDS else ())
            yield from respellings(span, [[each for each in listener.asked[at] if each == _FOREIGN_KEYWORDS.get(word)]])


def _types(word: str) -> Lots:
    if foreign := _FOREIGN_TYPE.fullmatch(word):
        return ((next(kind for kind in ("f", "bf", "i") if foreign[kind]) + foreign["width"],),)
    if word in _FOREIGN_TYPES:
        return ((_FOREIGN_TYPES[word],),)
    return similar(word, USUAL_TYPE_KEYWORDS) or tuple((each,) for each in abbreviated(word, USUAL_TYPE_KEYWORDS))


# Names that the verifier misses


def _keys(mistake: Mistake, op: Operation) -> Iterator[list[Suggestion]]:
    written = list(found_in_own_text(mistake, _KEY))
    absent = sorted(op.kind.inherent - {key for _, key in written})
    for span, key in written:
        yield from respellings(span, () if key in op.kind.inherent else similar(key, absent))


def _references(op: Operation) -> Iterator[ir.SymbolRefAttr]:
    for value in op.attributes.values():
        parts = value.parts() if isinstance(value, ir.ArrayAttr) else (value,)
        yield from (part for part in parts if isinstance(part, ir.SymbolRefAttr))


def _unresolved(op: Operation) -> Iterator[tuple[str, Operation]]:
    """Each name that is missing, with the table that lacks it."""
    for reference in _references(op):
        table = symbols.nearest_table(op)
        for name in reference.path:
            if table and table.regions and not (found := symbols.lookup_in(table, name)):
                yield name, table
            table = found if table and table.regions else None


def _symbols(mistake: Mistake, op: Operation) -> Iterator[list[Suggestion]]:
    for name, table in _unresolved(op):
        lots = similar_in(name, [table.regions[0].raw_symbol_names], but=[op.symbol_name or ""])
        for span, _ in found_in_own_text(mistake, re.compile(rf"(@{re.escape(name)})(?![\w$.])")) if lots else ():
            yield from respellings(span, ([f"@{each}" for each in lot if KEYWORD.fullmatch(each)] for lot in lots))

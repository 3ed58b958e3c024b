"""Completes the names of dialects and ops."""

import re
from collections.abc import Iterator, Sequence

from mlir_lens import releases
from mlir_lens.dialects.docs import OpDocs
from mlir_lens.ide.completion.fitting import Fitter
from mlir_lens.ide.completion.items import Completion, Kind, matcher
from mlir_lens.ide.completion.place import Place
from mlir_lens.ide.completion.signatures import signature_of_op
from mlir_lens.ide.lifetimes import existence, lifetime, lifetime_in, releases_with_dialect, with_newer
from mlir_lens.ide.markdown import code_block, paragraphs
from mlir_lens.ide.records import op_docs
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.tree.items import ANY_DIALECT

_NEARBY = 10_000
_MOST_FITTED = 12
_DIALECT_PREFIX = re.compile(r"(?<![\w$.%@])([a-z]\w*+)\.")
_NOTHING_FOLLOWS = re.compile(r"\s*(?://|\}|$)")


def dialects_nearby(place: Place) -> list[str]:
    """Those that the text around the cursor names."""
    cursor, chunk = place.word.span.start, place.chunk
    names = _DIALECT_PREFIX.findall(chunk.text, max(cursor - _NEARBY, 0), cursor + _NEARBY)
    return sorted(filter(chunk.context.has_dialect, set(names)))


def dialect_completions(context: Context, sigil: str = "", first: Sequence[str] = ()) -> Iterator[Completion]:
    newer = () if context.is_named else range(context.number + 1, releases.ALL.stop)
    names = context.dialect_names.union(*(context.release.numbered(release).names for release in newer))
    for name in dict.fromkeys([*first, *sorted(names)]):
        detail = ", ".join(filter(None, ("dialect", lifetime(releases_with_dialect(name)))))
        yield Completion(sigil + name, Kind.DIALECT, detail)


def _offered(context: Context, name: str) -> OpDefinition | None:
    return next(filter(None, (each.definition(name) for each in with_newer(context))), None) if name else None


def op_completions(place: Place) -> Iterator[Completion]:
    """Before the first dot: dialects, the ops that need no prefix here, and those of the dialects in use."""
    context, word = place.chunk.context, place.word
    dialect, dot, _ = word.typed.partition(".")
    if dot:
        yield from _ops(place, dialect)
        return
    if not word.is_quoted:
        default = place.body.default_dialect
        yield from _ops(place, "builtin" if default == ANY_DIALECT else default, is_short=True)
    nearby = dialects_nearby(place)
    yield from dialect_completions(context, first=nearby)
    for name in nearby if word.typed else ():
        yield from _ops(place, name)


def _ops(place: Place, dialect: str, *, is_short: bool = False) -> Iterator[Completion]:
    context, matches = place.chunk.context, matcher(place.word.typed)
    has_results, parent = "=" in place.text_before, place.body.owner and place.body.owner.form.kind
    for name in sorted({name for each in with_newer(context) for name in each.op_names(dialect)}):
        label = name.partition(".")[2] if is_short else name
        if not matches(label) or (is_short and "." in label) or (op := _offered(context, name)) is None:
            continue
        parents = op.facts.get("parents")
        is_misplaced = parents and parent and parent.is_registered and parent.name not in parents
        if not is_misplaced and (op.results.all or not has_results):
            yield Completion(label, Kind.OP, lifetime_in(op.context, name), op_name=name)


def with_snippets(place: Place, items: list[Completion]) -> Iterator[Completion]:
    """Only the first few are fitted to the values in scope, which takes some trials each."""
    if place.word.is_quoted or not place.expected.is_op_name or not _NOTHING_FOLLOWS.match(place.text_after):
        yield from items
        return
    fitter = Fitter(place)
    for rank, item in enumerate(items):
        op = _offered(place.chunk.context, item.op_name)
        if op and (snippet := fitter.snippet(op, uses_values=rank < _MOST_FITTED)):
            yield item._replace(template=(item.label, *snippet.template), edits=snippet.edits)
        else:
            yield item


def op_documentation(context: Context, name: str) -> str | None:
    """In Markdown."""
    if (op := _offered(context, name)) is None:
        return None
    docs, signature = op_docs(context, op) or OpDocs(""), signature_of_op(op)
    return paragraphs(
        docs.summary,
        existence(lifetime_in(op.context, name)),
        signature and code_block(signature.label),
        docs.details,
        docs.example and f"**Example**\n{code_block(docs.example)}",
    )

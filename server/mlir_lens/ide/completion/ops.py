"""Completes the names of dialects and ops."""

import re
from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.dialects.docs import OpDocs
from mlir_lens.ide.completion.items import Completion, Kind, matcher
from mlir_lens.ide.completion.op_templates import op_template
from mlir_lens.ide.completion.place import Place
from mlir_lens.ide.completion.signatures import signature_of_op
from mlir_lens.ide.completion.templates import Hole, Template
from mlir_lens.ide.completion.values import returned_types
from mlir_lens.ide.markdown import code_block, paragraphs
from mlir_lens.ide.records import op_docs
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.definitions import OpDefinition
from mlir_lens.syntax.tree import ANY_DIALECT

_NEARBY = 10_000
_DIALECT_PREFIX = re.compile(r"(?<![\w$.%@])([a-z]\w*+)\.")
_NOTHING_FOLLOWS = re.compile(r"\s*(?://|\}|$)")


def dialects_nearby(place: Place) -> list[str]:
    """Those that the text around the cursor names."""
    cursor, chunk = place.word.span.start, place.chunk
    names = _DIALECT_PREFIX.findall(chunk.text, max(cursor - _NEARBY, 0), cursor + _NEARBY)
    return sorted(filter(chunk.context.has_dialect, set(names)))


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
    for name in dict.fromkeys([*nearby, *sorted(context.dialect_names)]):
        yield Completion(name, Kind.DIALECT, "dialect")
    for name in nearby if word.typed else ():
        yield from _ops(place, name)


def _ops(place: Place, dialect: str, *, is_short: bool = False) -> Iterator[Completion]:
    context, matches = place.chunk.context, matcher(place.word.typed)
    wants_syntax = not place.word.is_quoted and _NOTHING_FOLLOWS.match(place.text_after)
    has_results, parent = "=" in place.text_before, place.body.owner and place.body.owner.form.kind
    for name in sorted(context.op_names(dialect)):
        label = name.partition(".")[2] if is_short else name
        if not matches(label) or (is_short and "." in label) or (op := context.definition(name)) is None:
            continue
        parents = op.facts.get("parents")
        is_misplaced = parents and parent and parent.is_registered and parent.name not in parents
        if not is_misplaced and (op.results.all or not has_results):
            syntax = _syntax(place, op) if wants_syntax else None
            yield Completion(label, Kind.OP, template=(label, *syntax) if syntax else None, op_name=name)


def _syntax(place: Place, op: OpDefinition) -> Template | None:
    """A terminator such as `return` gets as many operands as the op around it has results."""
    template = op_template(op)
    is_yield = "IsTerminator" in op.traits and [group.arity for group in op.operands.all] == ["variadic"]
    types = returned_types(place) if is_yield and template == () else ()
    if not types or ir.UNKNOWN in types:
        return template
    values = (piece for at in range(len(types)) for piece in (", " if at else " ", Hole(f"value{at}", "%value")))
    return *values, f" : {', '.join(map(str, types))}"


def op_documentation(context: Context, name: str) -> str | None:
    """In Markdown."""
    if (op := context.definition(name)) is None:
        return None
    docs, signature = op_docs(context, op) or OpDocs(""), signature_of_op(op)
    return paragraphs(
        docs.summary,
        signature and code_block(signature.label),
        docs.details,
        docs.example and f"**Example**\n{code_block(docs.example)}",
    )

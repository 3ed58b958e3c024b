"""The outline: modules, functions, globals and aliases, and in a log the passes."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mlir_lens import ir
from mlir_lens.document import Chunk, Document
from mlir_lens.document.dump_logs import is_dump
from mlir_lens.ide.entities import Symbol, definition_of, is_module
from mlir_lens.syntax.tree.items import AliasItem, Body, OpItem
from mlir_lens.text.edits import Span

Kind = Literal["pass", "module", "function", "global", "type", "constant"]
_LONGEST_DETAIL = 120


class Entry(NamedTuple):
    name: str
    kind: Kind
    detail: str
    span: Span
    name_span: Span
    children: list["Entry"]


def outline(document: Document) -> list[Entry]:
    for chunk in document.chunks:
        chunk.read_all()
    return [entry for chunk in document.chunks for entry in _chunk_entries(chunk)]


def _chunk_entries(chunk: Chunk) -> list[Entry]:
    entries = list(_entries(chunk, chunk.source.root))
    if not is_dump(chunk):
        return entries
    from mlir_lens.logs.headers import header_of  # only logs need it

    line = chunk.text.partition("\n")[0].rstrip()
    if not (header := header_of(line)):
        return entries
    symbols = (entry.name for entry in entries[:1] if entry.name.startswith("@"))
    subject = str(header.scope or next(symbols, ""))
    name = f"{header.when} {header.title}{' (failed)' * header.failed}"
    start = chunk.start
    return [Entry(name, "pass", subject, Span(start, start + len(chunk.text)), Span(start, start + len(line)), entries)]


def _entries(chunk: Chunk, body: Body) -> Iterator[Entry]:
    for item in body:
        if isinstance(item, AliasItem) and item.name and not isinstance(item.value, ir.Location):
            span = item.span.shifted(chunk.start)
            detail = chunk.text[item.start : item.span.end][:_LONGEST_DETAIL].partition("=")[2].strip()
            kind: Kind = "type" if item.name[0] == "!" else "constant"
            yield Entry(item.name, kind, detail, span, Span(span.start, span.start + len(item.name)), [])
        elif isinstance(item, OpItem) and (item.bodies or "sym_name" in item.form.attributes):
            children = [entry for inner in item.bodies for entry in _entries(chunk, inner)]
            entry = op_entry(chunk, item, children)
            yield from [entry] if entry else children


def op_entry(chunk: Chunk, item: OpItem, children: list[Entry]) -> Entry | None:
    op = item.op
    name_span = definition_of(chunk, Symbol(op)) if op.symbol_name is not None else None
    is_probably_a_use = op.is_opaque and not op.regions and (op.results or op.enclosing("FunctionOpInterface"))
    if (name_span is None and not is_module(op)) or is_probably_a_use:
        return None
    type = op.optional_attr("function_type", ir.TypeAttr)
    is_function = op.has_trait("FunctionOpInterface") or (op.is_opaque and bool(op.regions))
    return Entry(
        name=op.name if name_span is None else f"@{op.symbol_name}",
        kind="module" if is_module(op) else "function" if is_function else "global",
        detail=(str(type) if type else "" if name_span is None else op.name)[:_LONGEST_DETAIL],
        span=item.span.shifted(chunk.start),
        name_span=(name_span or item.name_span).shifted(chunk.start),
        children=children,
    )

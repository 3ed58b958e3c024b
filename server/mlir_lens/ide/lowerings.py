"""The lowerings that a place in a document offers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.document.rewriting.lowering import FUNCTIONS, Job, ScopeName, functions_tied_to
from mlir_lens.document.rewriting.rereading import checked_edits
from mlir_lens.document.walking import items_meeting
from mlir_lens.ir import Operation
from mlir_lens.passes.default_path import takes_default_path
from mlir_lens.passes.lowering import TARGET_TITLES, lowering_to
from mlir_lens.passes.origins import reading_from
from mlir_lens.syntax.tree.items import Body, OpItem
from mlir_lens.text.edits import Edit, Span

_MOST_NAMED = 3


@dataclass(frozen=True)
class Offer:
    document: Document
    job: Job

    @property
    def kind(self) -> str:
        return f"refactor.rewrite.lower.{self.job.scope}.{self.job.target}"

    @property
    def title(self) -> str:
        ops = self.job.ops
        if self.job.scope == "op":
            subject = ops[0].name if len(ops) == 1 else f"the {len(ops)} selected ops"
        else:
            names = [f"@{op.symbol_name}" for op in ops]
            if len(names) > _MOST_NAMED + 1:
                names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
            listed = f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
            subject = f"{self.job.scope}{'s' * (len(ops) > 1)} {listed}"
        return f"Lower {subject} to {TARGET_TITLES[self.job.target]}"

    def edits(self) -> list[Edit]:
        """In the document's offsets. Raises `CannotRewrite`."""
        with reading_from(self.document.name, self.document.buffer, self.job.chunk.start):
            return checked_edits(self.job.lowered(), self.document.buffer.newline)

    def is_needless(self, *, most_text: int) -> bool:
        """Whether it is for modules with nothing to lower. One of more text than `most_text` is not searched."""
        job = self.job
        if job.scope != "module" or any(text_length([op]) > most_text for op in job.ops):
            return False
        lowering, inside = lowering_to(job.target), (op for module in job.ops for op in module.regions[0].walk())
        return not job.chunk.source.unread and not any(op.name in FUNCTIONS or lowering.handles(op) for op in inside)

    def obstacle(self, *, most_text: int) -> str | None:
        """Why it cannot work. It is tried only where it has to copy no more text than `most_text`."""
        job = self.job
        copied: Iterable[Operation] = (op if job.scope != "op" else op.enclosing(*FUNCTIONS) or op for op in job.ops)
        try:
            if job.makes_kernels:
                copied = job.chunk.module.children()
            if text_length(set(copied)) <= most_text:
                job.lowered()
            else:
                job.check_source()
        except CannotRewrite as refusal:
            return str(refusal)
        return None


def text_length(ops: Iterable[Operation]) -> int:
    return sum(op.origin.length for op in ops if isinstance(op.origin, OpItem))


def op_at(document: Document, offset: int) -> Operation | None:
    """The innermost op at the offset. Anywhere on a line with an op, that op is meant."""
    chunk, buffer = document.chunk_at(offset), document.buffer
    line = buffer.line_span(buffer.line_of(offset))
    text = buffer.slice(*line)
    first = line.start + len(text) - len(text.lstrip())
    items = [chunk.source.root.item_at(at - chunk.start) for at in (offset, first)]
    found = [item for item in items if isinstance(item, OpItem)]
    starting = [item for item in found if item.start + chunk.start >= line.start]
    item = next(iter(starting or found), None)
    return item.op if item else None


def _selected(body: Body, span: Span) -> Iterator[Operation]:
    """The ops whose names lie in the span."""
    for item, _ in items_meeting(body, span):
        if isinstance(item, OpItem) and span.start < item.name_span.end and item.name_span.start < span.end:
            yield item.op


def _scopes(here: Operation, selected: list[Operation]) -> Iterator[tuple[ScopeName, list[Operation]]]:
    yield "op", selected or [here]
    if function := here if here.name in FUNCTIONS else here.enclosing(*FUNCTIONS):
        yield "function", functions_tied_to(function)
    if module := here if here.name == "gpu.module" else here.enclosing("gpu.module"):
        yield "module", [module]


def lowerings_at(document: Document, span: Span, chips: ChipChoice) -> Iterator[Offer]:
    chunk = document.chunk_at(span.start)
    selected = list(_selected(chunk.source.root, span.shifted(-chunk.start))) if span.end > span.start else []
    if (here := selected[0] if selected else op_at(document, span.start)) is None:
        return
    for scope, ops in _scopes(here, selected):
        for target in TARGET_TITLES:
            chosen = [op for op in ops if lowering_to(target).handles(op)] if scope == "op" else ops
            if chosen:
                yield Offer(document, Job(chunk, scope, chosen, target, chips))


def module_lowerings(document: Document, target: str, chips: ChipChoice) -> Iterator[Offer]:
    """One for all the `gpu.module`s of each chunk, or where it has none, for its functions of linalg ops."""
    for chunk in document.chunks:
        if modules := [op for op in chunk.module.walk() if op.name == "gpu.module"]:
            yield Offer(document, Job(chunk, "module", modules, target, chips))
        elif functions := [op for op in chunk.module.walk() if takes_default_path(op) and op.name in FUNCTIONS]:
            yield Offer(document, Job(chunk, "function", functions, target, chips))

"""The types of values that their definitions do not spell out, and how values differ among threads."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.document import Chunk, Document
from mlir_lens.document.walking import chunks_meeting, items_meeting, name_starts
from mlir_lens.ide.entities import local_names
from mlir_lens.syntax.tree.items import OpItem, Reading
from mlir_lens.syntax.tree.marking import marks_in, outermost_types, show_with_aliases
from mlir_lens.text.edits import Span

_LONGEST_LABEL = 60
_GROUP_SIZE = re.compile(r"\s*:\s*[0-9]+")


class Hint(NamedTuple):
    offset: int
    label: str


def inlay_hints(document: Document, span: Span) -> list[Hint]:
    hints = []
    for chunk, part in chunks_meeting(document, span):
        labels: dict[int, dict[int, str]] = {}
        """By the identity of a form, which many ops share."""
        for item, start in items_meeting(chunk.source.root, part):
            if not isinstance(item, OpItem) or item.form.reading is not Reading.CUSTOM or not item.names:
                continue
            if id(item.form) not in labels:
                labels[id(item.form)] = dict(_labels(chunk, item))
            starts = name_starts(item, start) if labels[id(item.form)] else []
            for slot, label in labels[id(item.form)].items():
                end = starts[slot] + len(item.names[slot])
                is_group = slot < len(item.form.result_counts) and item.form.result_counts[slot] > 1
                size = _GROUP_SIZE.match(chunk.slice(end, start + item.length)) if is_group else None
                if part.touches(offset := end + (size.end() if size else 0)):
                    hints.append(Hint(chunk.start + offset, label))
    return sorted(hints)


def uniformity_hints(document: Document, span: Span) -> list[Hint]:
    """After the name of each value in GPU code whose uniformity is known, other than a constant."""
    from mlir_lens.ide.describe_uniformity import LABELS, Inquiry  # start-up time counts

    hints = []
    for chunk, part in chunks_meeting(document, span):
        inquiry = Inquiry(chunk, document.chips)
        for item, _ in items_meeting(chunk.source.root, part):
            if isinstance(item, OpItem) and (item.op.is_opaque or item.op.has_trait("ConstantLike")):
                continue
            for (_, end), value, is_definition in local_names(chunk, item):
                if is_definition and part.touches(end) and isinstance(value, ir.Value) and "#" not in value.name:
                    divergence = inquiry.divergence(value)
                    if divergence and divergence.level is not None:
                        hints.append(Hint(chunk.start + end, LABELS[divergence.level]))
    return sorted(hints)


def _labels(chunk: Chunk, item: OpItem) -> Iterator[tuple[int, str]]:
    """By slot."""
    results = iter(item.form.result_types)
    defined = [(slot, [next(results) for _ in range(count)]) for slot, count in enumerate(item.form.result_counts)]
    defined += [(slot, [type]) for region in item.form.regions for slot, type in region.arguments]
    marks = marks_in(chunk.source, item) if defined else []
    written, show = outermost_types(marks), show_with_aliases(marks)
    for slot, types in defined:
        if not written.issuperset(types) and ir.UNKNOWN not in types:
            label = ", ".join(map(show, types))
            label = label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
            yield slot, f": {label}" if len(types) == 1 else f": ({label})"

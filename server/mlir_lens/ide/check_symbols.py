"""Where the CHECK lines of a test name one of its symbols."""

import re
from collections.abc import Iterator, Sequence

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.document import Document
from mlir_lens.ide.check_variables import runs_in
from mlir_lens.ir.attributes import spell_name
from mlir_lens.lit_tests.writing.generating import Anchor, anchors_of
from mlir_lens.text.edits import Edit, Span

_END = r"(?![\w$.-])"


def _is_about(directive: Directive, own: Anchor, anchors: Sequence[Anchor], document: Document) -> bool:
    """Of several symbols with one name, a directive means the one in its chunk and module, and there the nearest."""
    chunk = document.chunks.index(document.chunk_at(directive.start))
    modules = [each.span for each in anchors if each.is_module and each.span.touches(directive.start)]

    def remoteness(anchor: Anchor) -> tuple[bool, int, int]:
        distance = max(anchor.span.start - directive.start, directive.start - anchor.span.end, 0)
        return anchor.chunk != chunk, -sum(each.touches(anchor.span.start) for each in modules), distance

    namesakes = [each for each in anchors if each.symbol == own.symbol]
    return min(namesakes, key=remoteness) == own and (own.chunk == chunk or len(namesakes) == 1)


def renamed_in_checks(document: Document, definition: Span, old: str, new: str) -> Iterator[Edit]:
    """With the names that outlining and the C interface make of it, and a label that is the bare name."""
    directives = {each for _, own in runs_in(document.text) for each in own if old in each.pattern}
    anchors = anchors_of(document) if directives else []
    own = next((each for each in reversed(anchors) if each.symbol == old and each.span.touches(definition.start)), None)
    name, symbols = re.escape(old), {each.symbol for each in anchors}
    mention = re.compile(rf'@"{name}"|@(_mlir_ciface_)?{name}(_kernel(?:_\d+)?)?{_END}|(?<=sym_name = "){name}(?=")')
    label = re.compile(rf"(?:^|(?<=func )){name}(?=[(]|$)")
    for directive in directives if own else ():
        if not (own and _is_about(directive, own, anchors, document)):
            continue
        for found in mention.finditer(directive.pattern):
            whole = f"{found[1] or ''}{new}{found[2] or ''}"
            if not (any(found.groups()) and found[0][1:] in symbols):
                spelled = f"@{spell_name(whole)}" if found[0].startswith("@") else new
                yield Edit(*found.span(), spelled).shifted(directive.pattern_start)
        if directive.kind is Kind.LABEL and (bare := label.search(directive.pattern)):
            yield Edit(*bare.span(), new).shifted(directive.pattern_start)

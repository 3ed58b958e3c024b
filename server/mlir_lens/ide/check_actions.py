"""The actions that write and update the CHECK lines and the expected diagnostics of a test."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from mlir_lens.document import Document
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.assists.site import Assist
from mlir_lens.text.edits import Edit, Span, line_edits

if TYPE_CHECKING:  # only a test needs them
    from mlir_lens.lit_tests.opts import Setup
    from mlir_lens.lit_tests.writing.updating import Wish

WRITE_CHECKS = "refactor.rewrite.checks"


class Testing(NamedTuple):
    """What the actions need besides the text."""

    setup: "Setup"
    failures: Sequence[Span] = ()


def _edits(document: Document, setup: "Setup", wish: "Wish", place: Span) -> list[Edit]:
    from mlir_lens.lit_tests.writing.updating import updated

    update = updated(document, setup, wish)
    if update.text == document.text:
        raise CannotRewrite(next(iter([*update.obstacles, *update.left]), "there is nothing to change"), place)
    return line_edits(document.text, update.text)


def check_actions(document: Document, span: Span, testing: Testing) -> Iterator[tuple[str, Assist]]:
    """Each with its kind. Those for a chunk and for the file are offered in comments and on a function's first line."""
    from mlir_lens.lit_tests.writing.generating import anchors_in
    from mlir_lens.lit_tests.writing.updating import Wish

    def assist(title: str, wish: Wish) -> Assist:
        return Assist(title, partial(_edits, document, testing.setup, wish, span))

    lines, buffer, chunk = document.comments.run_lines, document.buffer, document.chunk_at(span.start)
    if not (lines.filechecks or lines.has_flag("verify-diagnostics")):
        return
    what = "CHECK lines" if lines.filechecks else "expected diagnostics"
    verb = "Generate or update" if lines.filechecks else "Update"
    line = buffer.line_span(buffer.line_of(span.start))
    if failing := [
        each for each in testing.failures if each.start <= max(span.end, line.end) and line.start <= each.end
    ]:
        yield "quickfix", assist(f"Update the {what} that fail here", Wish(failing[0]))
        if len(testing.failures) > 1:
            yield "quickfix", assist(f"Update all the {what} that fail", Wish())
    whole, start = Span(chunk.start, chunk.start + len(chunk.text)), chunk.start
    is_on_top = buffer.slice(*line).lstrip().startswith("//")
    for anchor in anchors_in(chunk, 0):
        if anchor.symbol and not anchor.is_module and start <= span.start <= anchor.span.end:
            wish = Wish(Span(start, anchor.span.end), anchor.symbol, generates=True)
            yield f"{WRITE_CHECKS}.function", assist(f"{verb} the {what} of @{anchor.symbol}", wish)
        is_on_top |= line.touches(anchor.span.start)
        start = (anchor.span.start if anchor.is_module else anchor.span.end) + 1
    if is_on_top and len(document.chunks) > 1:
        yield f"{WRITE_CHECKS}.chunk", assist(f"{verb} the {what} of this chunk", Wish(whole, generates=True))
    if is_on_top:
        yield f"{WRITE_CHECKS}.file", assist(f"{verb} the {what} of the file", Wish(generates=True))

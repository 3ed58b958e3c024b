"""Indents items by their depth, and the comments between them."""

import re

from mlir_lens.ide.formatting.spacing import Gap, OwnText, Rigour, rigour_for
from mlir_lens.syntax.grammars.trail import Foreign
from mlir_lens.syntax.tree.items import Body, Item, LabelItem, MetadataItem, OpForm, OpItem, UnreadItem
from mlir_lens.syntax.tree.source import Source
from mlir_lens.text.edits import Edit, Span

_STEP = 2
_TAB_WIDTH = 4
_BLANK = " \t"
_LINE = re.compile(r"(?:\r\n?|\n)(?P<indent>[ \t]*+)(?P<comment>[^\r\n]*+)")
_INDENT = re.compile(r"(?P<indent>[ \t]*+)(?P<comment>[^\r\n]*+)")
_TRAILING = re.compile(r"[ \t]++(?=[\r\n]|\Z)")
_FOR_TOOLS = re.compile(r"// -----|//+\s*(?!TODO|FIXME|NOTE)[A-Z][A-Z0-9_]++[\w-]*+(?:\{LITERAL\})?:|.*\bCHECK[\w-]*+:")
"""Dividers, and the lines of lit and FileCheck."""


def _width(indent: str) -> int:
    return len(indent.expandtabs(_TAB_WIDTH))


class Layout:
    """One pass over a text, from left to right."""

    def __init__(self, source: Source, within: Span) -> None:
        self._source = source
        self._text = source.text
        self._within = within
        self._edits: list[Edit] = []
        self._indent = 0
        """That of the present line, once it is formatted."""
        self._shift = 0
        """How far the present line moves."""
        self._may_end_in_space = False
        """Whether mlir-opt may leave a space or two at the end of the present line."""
        self._tidy: dict[int, OpForm] = {}
        """By identity, the forms of one-line ops that need no edit. Ops that differ only in names share theirs."""

    def edits(self) -> list[Edit]:
        self._body(self._source.root, Span(0, len(self._text)), 0)
        return self._edits

    def _set(self, start: int, end: int, blank: str) -> None:
        if self._text[start:end] != blank and self._within.start <= start and end <= self._within.end:
            self._edits.append(Edit(start, end, blank))

    def _move(self, line: re.Match[str], indent: int | None) -> None:
        """None leaves it where it is."""
        width = _width(line["indent"])
        self._indent, self._shift = (width, 0) if indent is None else (indent, indent - width)
        if indent is not None:
            self._set(*line.span("indent"), " " * indent)

    # Between items

    def _body(self, body: Body, span: Span, indent: int) -> None:
        """The line of its closing brace included."""
        outer, end = max(indent - _STEP, 0), span.start
        for item in body:
            gap, end = end, end + item.lead + item.length
            start = gap + item.lead
            if gap > self._within.end:
                return
            if end < self._within.start:
                continue
            is_kept = item in self._source.broken or isinstance(item, UnreadItem)
            wanted = None if is_kept else outer if isinstance(item, LabelItem) else indent
            if line := self._gap(gap, start, wanted):
                self._move(line, wanted)
            elif item.lead > 1 and not is_kept:
                self._set(gap, start, " ")
            self._may_end_in_space = is_kept
            if not is_kept and not isinstance(item, MetadataItem):
                self._item(item, Span(start, end))
        if line := self._gap(end, span.end, indent, is_last=True):
            self._move(line, outer)
        elif span.end > end + 1 and self._text[end : span.end].isspace():
            self._set(end, span.end, " " if body.owner else "")

    def _gap(self, start: int, end: int, indent: int | None, *, is_last: bool = False) -> re.Match[str] | None:
        """Tidies the blank lines and comments there. Returns the line of the token that follows, if it starts one."""
        text = self._text
        lines = list(_LINE.finditer(text, start, end))
        if start == 0 and (first := _INDENT.match(text, 0, end)):
            lines.insert(0, first)
        if not lines:
            return None
        if start and text[start] in _BLANK and (trailing := _TRAILING.match(text, start, end)):
            self._trim(trailing)
        following = None if lines[-1]["comment"] else lines.pop()
        is_code_indented = bool(following and following["indent"]) or (is_last and bool(self._indent - self._shift))
        for line in lines:
            if not line["comment"]:
                self._set(*line.span("indent"), "")
            elif indent is not None and (line["indent"] or not is_code_indented):
                self._comment(line, indent)
        return following

    def _trim(self, trailing: re.Match[str]) -> None:
        if trailing[0] not in (" ", "  ") or self._text[trailing.start() - 1] == "{" or not self._may_end_in_space:
            self._set(*trailing.span(), "")

    def _comment(self, line: re.Match[str], indent: int) -> None:
        if not _FOR_TOOLS.match(line["comment"]):
            self._set(*line.span("indent"), " " * indent)

    # Inside an item

    def _item(self, item: Item, span: Span) -> None:
        form = item.form if isinstance(item, OpItem) else None
        rigour = rigour_for(item)
        self._may_end_in_space = rigour is not Rigour.FULL
        if id(form) in self._tidy and not item.bodies:
            return
        own = OwnText(self._text, item, rigour)
        is_verbatim = self._has_opaque_text(item)
        edits, margin, shift = len(self._edits), self._indent, self._shift
        start, passed = span.start, 0
        for body in sorted(item.bodies, key=lambda body: body.own_offset):
            opened = span.start + body.own_offset + passed
            self._own(own, Span(start, opened), margin, shift, is_verbatim)
            start, passed = opened + body.length, passed + body.length
            self._body(body, Span(opened, start), self._body_margin(margin, start) + _STEP)
            self._may_end_in_space, shift = rigour is not Rigour.FULL, self._shift
        self._own(own, Span(start, span.end), margin, shift, is_verbatim)
        is_judged_whole = self._within.start <= span.start and span.end <= self._within.end
        if form and is_judged_whole and len(self._edits) == edits and self._text.find("\n", *span) < 0:
            self._tidy[id(form)] = form

    def _has_opaque_text(self, item: Item) -> bool:
        """MLIR keeps the body of an unknown dialect's type or attribute as it is written, spaces and all."""
        foreign = (trace for trace in item.traces if isinstance(trace, Foreign))
        return any(self._text[item.place(trace.span).start] in "#!" for trace in foreign)

    def _body_margin(self, margin: int, closer: int) -> int:
        """That of the op, unless the region's braces line up on a continuation line, as in `linalg.reduce`."""
        before = self._text[self._text.rfind("\n", 0, closer) + 1 : closer]
        return self._indent if not before.strip() and _width(before) + self._shift == self._indent else margin

    def _own(self, own: OwnText, span: Span, margin: int, shift: int, is_verbatim: bool) -> None:
        """Continuation lines move with the line that they continue, and so stay aligned."""
        for gap in own.gaps(span):
            if gap.wanted is not None:
                self._set(gap.start, gap.end, gap.wanted)
            elif not (is_verbatim and gap.is_in_angles):
                self._line_break(gap, margin, shift)

    def _line_break(self, gap: Gap, margin: int, shift: int) -> None:
        if trailing := _TRAILING.match(self._text, gap.start, gap.end):
            self._trim(trailing)
        *others, last = _LINE.finditer(self._text, gap.start, gap.end)
        for line in others:
            if not line["comment"]:
                self._set(*line.span("indent"), "")
            elif line["indent"]:
                self._comment(line, max(_width(line["indent"]) + shift, margin))
        self._move(last, max(_width(last["indent"]) + shift, margin))

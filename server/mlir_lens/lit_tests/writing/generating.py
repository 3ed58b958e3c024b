"""Writes the directives of the functions that have none."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.document import Chunk, Document
from mlir_lens.lit_tests.shell import Check
from mlir_lens.lit_tests.writing.comments import clear_of_annotations, indentation_of, insertion
from mlir_lens.lit_tests.writing.labels import label_tokens
from mlir_lens.lit_tests.writing.mending import note_captures
from mlir_lens.lit_tests.writing.outputs import Section, is_module, op_name_in, symbol_in
from mlir_lens.lit_tests.writing.spelling import Speller
from mlir_lens.syntax.tree.items import Item, OpItem
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span

_LONGEST_HEADER = 2_000
_WIDEST_SIGNATURE = 90
"""A longer one gets a directive for each argument."""


class Anchor(NamedTuple):
    """An op of the source that lies directly in a module, or a module."""

    span: Span
    chunk: int
    symbol: str
    is_module: bool


class Line(NamedTuple):
    kind: Kind
    pattern: str
    """With the indentation that shows its depth."""


class Part(NamedTuple):
    """Where some lines go. All runs of FileCheck that agree on them can share them."""

    line: int
    """Of the source. They go before it."""
    symbol: str
    is_body: bool


Plan = dict[Part, list[Line]]


def anchors_in(chunk: Chunk, number: int) -> Iterator[Anchor]:
    """`number` is the chunk's."""

    def within(items: Iterable[Item]) -> Iterator[Anchor]:
        for item in (each for each in items if isinstance(each, OpItem)):
            end = min(item.bodies[0].start if item.bodies else item.span.end, item.start + _LONGEST_HEADER)
            holds_ops = is_module(op_name_in(header := chunk.slice(item.start, end)))
            yield Anchor(
                item.span.shifted(chunk.start), number, "" if header[0] == "%" else symbol_in(header), holds_ops
            )
            for body in item.bodies if holds_ops else ():
                yield from within(body)

    chunk.read_all()
    return within(chunk.source.root)


def anchors_of(document: Document) -> list[Anchor]:
    return [each for number, chunk in enumerate(document.chunks) for each in anchors_in(chunk, number)]


def _header(speller: Speller, section: Section) -> Iterator[Line]:
    line = section.lines[0]
    tokens = speller.output.tokens[line]
    label = label_tokens(speller.output, line) if section.symbol and tokens[-1].text == "{" else range(0)
    if not label:
        yield Line(Kind.PLAIN, speller.line(line))
    elif not any(each.entity for each in tokens):
        yield Line(Kind.LABEL, speller.part(line, range(len(tokens))))
    elif speller.output.is_matched_in_full:  # a label can have no variable, and no `SAME` can continue it
        yield Line(Kind.PLAIN, speller.line(line))
    else:
        yield Line(Kind.LABEL, speller.part(line, label))
        is_long = len(speller.output.lines[line]) > _WIDEST_SIGNATURE
        arguments = (at for at in range(label.stop + 1, len(tokens)) if tokens[at].text[0] == "%" and tokens[at].space)
        starts = [label.stop, *(arguments if is_long else ())]
        for start, stop in zip(starts, [*starts[1:], len(tokens)], strict=True):
            yield Line(Kind.SAME, "    " + speller.part(line, range(start, stop)))


def _body(speller: Speller, section: Section) -> Iterator[Line]:
    depths = speller.output.depths
    for line in section.lines[1:]:
        yield Line(Kind.NEXT, " " * (depths[line] - depths[section.lines[0]]) + speller.line(line))


class _Planner:
    def __init__(self, check: Check, speller: Speller, anchors: Sequence[Anchor], buffer: Buffer) -> None:
        self._speller, self._anchors, self._buffer = speller, anchors, buffer
        self._sections, line_of = speller.output.sections, speller.output.line_of
        self._matches = sorted(
            ((line_of(match.span.start), each) for each, match in check.checker.matches.items() if each.start),
            key=lambda pair: pair[1].start,
        )
        self._checked = {line for line, each in self._matches if each.kind is not Kind.NOT}
        for _, directive in self._matches:
            note_captures(speller, check.checker, directive)
        speller.uses = {entity: use for entity, use in speller.uses.items() if not entity.name.startswith("%")}
        self._lasting = {name for name in check.checker.variables if name.startswith("$")}
        self._has_chunks = max((each.chunk for each in self._sections), default=0) > 0
        self._homes = self._paired()

    def _paired(self) -> dict[Section, Anchor]:
        """By name and in order."""
        named = [each for each in self._sections if each.symbol], [each for each in self._anchors if each.symbol]
        ours, theirs = ([(each.chunk * self._has_chunks, each.symbol) for each in side] for side in named)
        runs = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
        return {named[0][low + at]: named[1][first + at] for low, first, size in runs for at in range(size)}

    def _places(self) -> Iterator[tuple[Section, int]]:
        """The line of the source that each goes before. What a pass has added goes with the next function."""
        by_chunk: dict[int, list[Anchor]] = {}
        for anchor in self._anchors:
            by_chunk.setdefault(anchor.chunk * self._has_chunks, []).append(anchor)
        line_of, chunk, following = self._buffer.line_of, -1, 0
        for section in reversed(self._sections):
            if not (own := by_chunk.get(section.chunk)):
                continue
            if section.chunk != chunk:
                has_any = any(each.chunk == section.chunk for each in self._homes)
                last = line_of(max(each.span.end for each in own)) + 1
                chunk, following = section.chunk, last if has_any else line_of(own[0].span.start)
            if section in self._homes:
                following = line_of(self._homes[section].span.start)
            is_outermost = section.is_alias or self._speller.output.depths[section.lines[0]] == 0
            yield (
                section,
                min(following, line_of(own[0].span.start))
                if is_outermost and section not in self._homes
                else following,
            )

    def _in_order(self, section: Section, line: int) -> int:
        """It must stand after the directives that match earlier output, and before the others."""
        before = [each.line + 1 for at, each in self._matches if at < section.lines[0]]
        first = max(before, default=0)
        after = (each.line for at, each in self._matches if at >= section.lines.stop and each.line >= first)
        line = clear_of_annotations(self._buffer, line)
        return max(first, min(line, next(after, line)))

    def _wanted(self, places: Sequence[tuple[Section, int]], scope: Span, symbol: str) -> set[Section]:
        def is_in_scope(section: Section, line: int) -> bool:
            start = self._homes[section].span.start if section in self._homes else self._buffer.line_start(line)
            return scope.touches(start) and (not symbol or section in self._homes) and not section.is_alias

        wanted = {each for each, line in places if is_in_scope(each, line) and self._checked.isdisjoint(each.lines)}
        tokens = self._speller.output.tokens
        named = {token.entity.line for each in wanted for line in each.lines for token in tokens[line] if token.entity}
        for alias in (each for each in reversed(self._sections) if each.is_alias):
            if alias.lines[0] in named - self._checked:
                wanted.add(alias)
                named |= {token.entity.line for token in tokens[alias.lines[0]] if token.entity}
        return wanted

    def plan(self, scope: Span, symbol: str) -> Plan:
        places = list(self._places())[::-1]
        wanted, plan, speller, chunk = self._wanted(places, scope, symbol), Plan(), self._speller, -1
        for section, line in (each for each in places if each[0] in wanted):
            if section.symbol or section.chunk != chunk:
                kept = {name for name in speller.taken if name.startswith("$") and section.chunk == chunk}
                speller.taken, chunk = self._lasting | kept, section.chunk
            line, name = self._in_order(section, line), section.symbol or speller.output.lines[section.lines[0]]
            while Part(line, name, False) in plan:
                name += "'"
            plan[Part(line, name, False)] = list(_header(speller, section))
            plan[Part(line, name, True)] = list(_body(speller, section))
        return plan


def plan_for(
    check: Check, speller: Speller, anchors: Sequence[Anchor], buffer: Buffer, scope: Span, symbol: str
) -> Plan:
    """For what starts in `scope`. With a symbol, that is one function, and nothing that the passes add."""
    return _Planner(check, speller, anchors, buffer).plan(scope, symbol)


Runs = Sequence[tuple[Collection[str], Plan | None]]
"""The prefixes of each run of FileCheck, and its plan, unless its output is not known."""


def _shared(runs: Runs, part: Part, prefixes: Iterable[str]) -> dict[str, list[Line]] | None:
    """A prefix can have the lines on which all its runs agree. None where some run would be left without any."""
    chosen: dict[str, list[Line]] = {}
    open_runs = {at for at, (_, plan) in enumerate(runs) if plan and plan.get(part)}
    for prefix in prefixes:
        sharers = {at for at, (own, _) in enumerate(runs) if prefix in own}
        wishes = [plan.get(part, []) for at in sharers if (plan := runs[at][1])]
        if sharers <= open_runs and all(each == wishes[0] for each in wishes):
            chosen[prefix] = wishes[0]
            open_runs -= sharers
    return None if open_runs else chosen


def _parts(runs: Runs) -> list[Part]:
    """In an order that suits each plan."""
    merged: list[Part] = []
    for _, plan in runs:
        known, at = set(merged), 0
        for part in plan or ():
            if part in known:
                at = merged.index(part, at) + 1 if part in merged[at:] else at
            else:
                merged.insert(at, part)
                at += 1
    return merged


def edits_for(runs: Runs, existing: Iterable[Directive], buffer: Buffer) -> tuple[list[Edit], list[Part]]:
    """With the parts on which runs differ that have no prefix of their own."""
    users = Counter(prefix for prefixes, _ in runs for prefix in prefixes)
    unused, width = users.keys() - {each.prefix for each in existing}, max(map(len, users), default=0) + len("-LABEL: ")
    texts: dict[Part, list[str]] = {}
    conflicts = []
    for part in _parts(runs):
        widest = [prefix for prefix, _ in users.most_common()]
        # FileCheck fails on a prefix that has no directive.
        chosen = _shared(runs, part, sorted(widest, key=lambda each: each not in unused)) or _shared(runs, part, widest)
        conflicts += [part] * (chosen is None)
        unused -= (chosen or {}).keys()
        indentation = indentation_of(buffer, part.line)
        texts[part] = [
            f"{indentation}// {f'{prefix}{kind}:':{width}}{pattern}"
            for prefix, lines in (chosen or {}).items()
            for kind, pattern in lines
        ]
    left_out = {part._replace(is_body=is_body) for part in conflicts for is_body in (False, True)}
    edits = [insertion(buffer, part.line, lines) for part, lines in texts.items() if lines and part not in left_out]
    return edits, conflicts

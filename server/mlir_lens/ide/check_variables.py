"""The `[[VARIABLES]]` of CHECK lines: their definitions and uses, renaming, and completion."""

import re
from collections.abc import Iterator

from mlir_lens.checks.filecheck.bindings import bindings_of
from mlir_lens.checks.filecheck.directives import Directive, directives_in
from mlir_lens.checks.filecheck.options import Options
from mlir_lens.checks.filecheck.patterns import NAME, Mention, mentions_in
from mlir_lens.checks.run_lines import RunLines
from mlir_lens.document import Document
from mlir_lens.ide import Refused
from mlir_lens.ide.completion import Completions
from mlir_lens.ide.completion.items import Completion, Kind, matcher
from mlir_lens.text.edits import Edit, Span, apply_edits

_BEGUN = re.compile(r"\[\[#?(\$?\w*)$")
_REST_OF_A_NAME = re.compile(r"\w*")
_LONGEST_DETAIL = 80


def runs_in(text: str) -> list[tuple[Options, list[Directive]]]:
    """Each run of FileCheck with its directives. A file that names none has the default one."""
    return [(options, list(directives_in(text, options))) for options in RunLines(text).filechecks or [Options()]]


def _is_in_a_pattern(document: Document, offset: int) -> bool:
    """This is cheap."""
    buffer = document.buffer
    start = max(buffer.line_start(buffer.line_of(offset)), offset - 10_000)
    return "[[" in buffer.slice(start, offset).partition("//")[2]


def _bindings(text: str) -> Iterator[tuple[Mention, Mention | None]]:
    for options, directives in runs_in(text):
        yield from bindings_of(directives, options)


def mentions_at(document: Document, offset: int) -> list[Mention]:
    """All those of the variable there. Where a line is shared by runs that each define it, they are one variable."""
    linked: dict[Mention, set[Mention]] = {}
    for mention, definition in _bindings(document.text) if _is_in_a_pattern(document, offset) else ():
        linked.setdefault(mention, set()).add(definition or mention)
        linked.setdefault(definition or mention, set()).add(mention)
    found: set[Mention] = set()
    pending = [each for each in linked if each.span.touches(offset)]
    while pending:
        found.add(mention := pending.pop())
        pending += linked[mention] - found
    return sorted(found, key=lambda each: each.span)


def renaming(document: Document, mentions: list[Mention], typed: str) -> list[Edit]:
    """Raises `Refused`."""
    if not NAME.fullmatch(name := typed.strip().removeprefix("[[").removesuffix("]]")):
        raise Refused(f"'{typed}' is not a legal name: a variable's has letters, digits and _, and may start with $.")
    if not mentions[0].span.end:
        raise Refused(f"{mentions[0].name} is defined by -D in a RUN line.")
    edits = [Edit(*each.span, name) for each in mentions if each.name != name]

    def shape(text: str) -> list[int]:
        bindings = list(_bindings(text))
        numbers = {mention: at for at, (mention, _) in enumerate(bindings)}
        return [-1 if definition is None else numbers.get(definition, -2) for _, definition in bindings]

    if shape(document.text) != shape(apply_edits(document.text, edits)):
        raise Refused(f"With the name {name}, some use would get its value from another definition.")
    return edits


def variable_completions(document: Document, offset: int) -> Completions | None:
    """After `[[`: the variables that earlier directives define, the nearest first."""
    buffer = document.buffer
    start, end = buffer.line_span(buffer.line_of(offset))
    if not (
        _is_in_a_pattern(document, offset) and (begun := _BEGUN.search(buffer.slice(max(start, offset - 200), offset)))
    ):
        return None
    runs = [
        own for _, own in runs_in(document.text) if any(each.pattern_start <= offset <= each.span.end for each in own)
    ]
    earlier = sorted({each for own in runs for each in own if each.start < offset}, key=lambda each: -each.start)
    items: dict[str, Completion] = {}
    fits = matcher(begun[1])
    for directive in earlier:
        for name, span, is_definition in mentions_in(directive):
            if is_definition and span.end < offset - len(begun[1]) and fits(name):
                items.setdefault(name, Completion(name, Kind.VALUE, directive.pattern[:_LONGEST_DETAIL]))
    rest = _REST_OF_A_NAME.match(buffer.slice(offset, end))
    word = Span(offset - len(begun[1]), offset + (rest.end() if rest else 0))
    return Completions(word, list(items.values())) if runs else None

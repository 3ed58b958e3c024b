"""Finds what the source calls each value of the output, by running the `opt` again and asking it for locations."""

import re
from collections.abc import Iterator
from contextlib import suppress

from mlir_lens.checks.run_lines import is_opt
from mlir_lens.lit_tests.scripts import BadScript, Skipped
from mlir_lens.lit_tests.shell import Check, Shell
from mlir_lens.lit_tests.writing.outputs import OP_NAME, VALUE, Entity, Output
from mlir_lens.project.findings import STDIN
from mlir_lens.project.locations import linked_lines
from mlir_lens.text.buffer import Buffer

_LOCATING_FLAGS = ("--mlir-print-debuginfo", "--mlir-print-local-scope")
_PLACE = re.compile(r'"(?:within split at [^"]*:(\d+) offset |[^"]*)":(\d+):(?=\d)')
_LOCATED_ARGUMENT = re.compile(rf'({VALUE.pattern}): [^%]*? loc\("{STDIN}":(\d+):(\d+)\)')
_LONGEST_HEADER = 50
"""In lines."""


def _with_locations(shell: Shell, check: Check) -> str:
    """Each place is in the whole file, which is called `STDIN`."""
    steps = []
    for step in check.earlier:
        given = {f"--{word.lstrip('-')}" for word in step.words}
        more = [flag for flag in _LOCATING_FLAGS if flag not in given and any(map(is_opt, step.words[:2]))]
        steps.append(
            step._replace(words=[*step.words, *more], redirects=[each for each in step.redirects if each[0] == "<"])
        )
    with suppress(Skipped, BadScript):
        printed = shell.pipe(steps)[1].decode(errors="replace")
        return _PLACE.sub(lambda found: f'"{STDIN}":{int(found[2]) + int(found[1] or 1) - 1}:', printed)
    return ""


def _header(source: Buffer, line: int) -> str:
    """The code of the op that starts there, up to the end of a line on which its parentheses are closed."""
    text = ""
    for number in range(line, min(line + _LONGEST_HEADER, source.line_count)):
        text += source.line_text(number).partition("//")[0] + " "
        following = source.line_text(number + 1).strip()
        if text.count("(") <= text.count(")") and not re.match(r"\w+ ?\(%", following):
            break
    return text


def _results(line: str) -> list[str]:
    found = OP_NAME.match(line)
    return VALUE.findall(found["results"] or "") if found else []


def _names(output: Output, printed: str, source: Buffer) -> Iterator[tuple[Entity, str]]:
    numbers = [number for number in range(len(output.lines)) if output.is_ir(number)]
    located = [line for line in printed.split("\n") if line.strip() and not line.startswith("//")]
    linked = linked_lines("\n".join(located)) if located else []
    if not len(numbers) == len(located) == len(linked):
        return
    last_results = {origin: number for number, (bare, origin) in zip(numbers, linked, strict=True) if _results(bare)}
    for number, line, (bare, origin) in zip(numbers, located, linked, strict=True):
        header = "" if origin is None else _header(source, origin)
        if header.rstrip().endswith("{") and not bare.rstrip().endswith("{"):
            header = ""  # the ops that a loop is lowered to do not give its results
        ours, theirs = VALUE.findall(bare), VALUE.findall(header)
        if len(ours) != len(theirs) or len(_results(bare)) != len(_results(header)):
            ours, theirs = _results(bare), _results(header)
        if len(ours) == len(theirs) and (not _results(bare) or last_results[origin] == number):
            yield from ((Entity(number, own), name) for own, name in zip(ours, theirs, strict=True))
        for own, row, column in _LOCATED_ARGUMENT.findall(line):
            if name := VALUE.match(source.line_text(max(int(row) - 1, 0)), max(int(column) - 1, 0)):
                yield Entity(number, own), name[0]


def source_names(shell: Shell, check: Check, output: Output) -> dict[Entity, str]:
    """An op that is lowered to several gives its names to the last of them."""
    return dict(_names(output, _with_locations(shell, check), shell.document.buffer))

"""The pass pipelines in a file's RUN lines. Only pass flags are taken from them: nothing is ever executed."""

import re
import shlex
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from mlir_lens.passes.pipeline import Step, steps_from_flags
from mlir_lens.passes.registry import all_passes
from mlir_lens.project.compiler import PIPELINE_FLAGS

_DIRECTIVE = re.compile(r"^[ \t]*+//[ \t]*+(RUN|DEFINE|REDEFINE):([^\r\n]*)", re.MULTILINE)
_OPT = re.compile(r"(?:.*[-/%])?opt(?:-\d+)?")
_SEPARATOR = re.compile(r"[|&;]+")
_DRIVER_FLAG = re.compile(
    r"o|color|(?:allow-unregistered|debug|dump-pass|elide-resource|emit-bytecode|irdl|load|log|mlir|no-implicit"
    r"|output-split|profile-actions|remark|remarks|run-reproducer|show-dialects|split-input|verify)(?:-.*)?"
)
_PASS_IN_PIPELINE = re.compile(r"([\w.-]++)(?!\s*\()(?:\s*\{(?:[^{}]|\{[^{}]*\})*+\})?")
_NO_PASS = "any()"
_LONGEST_COMMAND = 100_000
"""Substitutions that double each other could otherwise fill the memory."""


class RunLine(NamedTuple):
    flags: tuple[str, ...]
    """Each is `name` or `name=value`, for a pass or a whole pipeline."""

    @property
    def passes(self) -> list[str]:
        parts = (flag.partition("=") for flag in self.flags)
        return [
            each
            for name, _, value in parts
            for each in (_PASS_IN_PIPELINE.findall(value) if name in PIPELINE_FLAGS else [name])
        ]

    @property
    def missing(self) -> list[str]:
        """The passes that we do not have."""
        return [name for name in dict.fromkeys(self.passes) if name not in all_passes()]

    def steps(self) -> list[Step]:
        """Without the missing passes. Raises `PipelineError`."""
        flags = []
        for flag in self.flags:
            name, _, value = flag.partition("=")
            if name in PIPELINE_FLAGS:
                ours = _PASS_IN_PIPELINE.sub(lambda found: found[0] if found[1] in all_passes() else _NO_PASS, value)
                flags.append(f"{name}={ours}")
            elif name in all_passes():
                flags.append(flag)
        return steps_from_flags(flags)


def run_lines(text: str) -> list[RunLine]:
    """Those that name a pass, each pipeline once."""
    found = (RunLine(tuple(_pass_flags(command))) for command in _commands(text))
    return [line for line in dict.fromkeys(found) if line.passes]


def _commands(text: str) -> Iterator[str]:
    definitions: dict[str, str] = {}
    pending = ""
    for keyword, rest in _DIRECTIVE.findall(text) if "RUN:" in text else ():
        pending += rest.rstrip()
        if pending.endswith("\\"):
            pending = pending[:-1]
            continue
        if keyword == "RUN":
            yield _expanded(pending, definitions)
        else:
            name, _, value = pending.partition("=")
            definitions[name.strip()] = value.strip()
        pending = ""


def _expanded(command: str, definitions: dict[str, str]) -> str:
    """As in lit, the latest definition is substituted first, so it can use the earlier ones."""
    for name, value in reversed(definitions.items()):
        if len(command) + command.count(name) * len(value) <= _LONGEST_COMMAND:
            command = command.replace(name, value)
    return command


def _pass_flags(command: str) -> Iterator[str]:
    """Of each `opt` program in a shell pipeline."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars="|&;")
    lexer.whitespace_split = True
    try:
        words = list(lexer)
    except ValueError:  # a quote is open
        return
    for _, group in groupby(words, key=lambda word: bool(_SEPARATOR.fullmatch(word))):
        remaining = iter(group)
        if not any(not word.startswith("-") and _OPT.fullmatch(word) for word in remaining):
            continue
        yield from flags_among(remaining)


def flags_among(words: Iterator[str]) -> Iterator[str]:
    """Without their dashes, and without those that steer the program itself."""
    for word in words:
        name, has_value, _ = (flag := word.lstrip("-")).partition("=")
        if word.startswith("-") and name and not _DRIVER_FLAG.fullmatch(name):
            yield f"{name}={next(words, '')}" if name in PIPELINE_FLAGS and not has_value else flag

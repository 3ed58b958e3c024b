"""Runs a project's own `opt` program. Nothing here touches a document, so any thread may call it."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from mlir_lens.checks import expectations
from mlir_lens.checks.run_lines import PIPELINE_FLAGS, RunLines
from mlir_lens.document.splitting import MARKER, SPLIT_FLAG, chunk_spans, marker_of
from mlir_lens.process import ProcessError, Runner
from mlir_lens.project.findings import diagnostics_in, telling_lines
from mlir_lens.project.locations import with_blank_locations
from mlir_lens.project.stamps import Stamp, stamp_of
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span

_PASS_SECTION = re.compile(r"^ {4}Passes:.*?(?=^ {2}-|\Z)", re.MULTILINE | re.DOTALL)
_PASS_IN_HELP = re.compile(r"^ {6}--([\w.-]+)[ \t-]*+([^\r\n]*)", re.MULTILINE)
_OPTION = re.compile(r"(?<![\w-])([\w-]++)\s*=")
_OUTWARD_WORDS = re.compile(
    r"(?:^|[-_])(?:cmd|command|dir|directory|exec|executable|file|filename|folder|path|plugin|program|script|toolkit)s?"
    r"(?:$|[-_])|^(?:l|o|opts|out)$|(?:^|[-_])(?:output|to)$|^(?:dump|load)[-_]",
    re.IGNORECASE,
)
"""In the name of an option that reaches outside the IR."""
_EXPECTATION = re.compile(r"expected-(?=error|note|remark|warning)")
_MOST_LOG_LINES = 20
_MOST_LOG = 2_000


class CompilerError(Exception):
    """It was not run, or it crashed or ran out of time. The message has the end of its output."""


class Outcome(NamedTuple):
    output: str | None
    """None where it rejected the input."""
    diagnostics: list[Diagnostic]


class Verdict(NamedTuple):
    diagnostics: list[Diagnostic]
    accepted: list[Span]
    """The chunks that it has read and verified."""


def _as_input(text: str) -> bytes:
    """Every place stays where it is. MLIR 22 complains of unmet `expected-` lines even when not asked to check them."""
    return _EXPECTATION.sub("expected_", with_blank_locations(text)).encode(errors="replace")


@dataclass(frozen=True)
class Compiler:
    program: Path
    seconds: float

    @property
    def name(self) -> str:
        return self.program.name

    def check(self, text: str, runner: Runner) -> Verdict:
        """What it says about a file, without any pass, and without what a lit test expects it to say."""
        marker, chunks = marker_of(text) or MARKER, chunk_spans(text)
        split = f"--{SPLIT_FLAG}" + ("" if marker == MARKER else f"={marker}")
        flags = [split] * (len(chunks) > 1) + reading_flags(text)
        try:
            output, found = self.run(text, flags, runner)
        except CompilerError as error:
            return Verdict([Diagnostic(Span(0, 0), str(error))], [])
        accepted = _without_errors(text, chunks, found)
        # A failed run may have stopped early, and no run has yet seen the locations.
        if accepted and (output is None or with_blank_locations(text) != text):
            rest = f"\n{marker}\n".join(text[start:end] for start, end in accepted)
            accepted = accepted if self._succeeds(rest, flags, runner) else []
        unexpected = expectations.compare(Buffer(text), found).unexpected if "expected-" in text else found
        return Verdict(unexpected, accepted)

    def _succeeds(self, text: str, flags: Sequence[str], runner: Runner) -> bool:
        stdin = _EXPECTATION.sub("expected_", text).encode(errors="replace")
        try:
            runner.run([str(self.program), *flags], seconds=self.seconds, stdin=stdin)
        except ProcessError:
            return False
        return True

    def passes(self) -> Mapping[str, str]:
        """Those that its `--help` lists, each with its summary."""
        return _passes_of(self, stamp_of(self.program))

    def pass_flags(self, flags: Sequence[str]) -> tuple[list[str], list[str]]:
        """Of `name` or `name=value` flags: the arguments for those that are its passes, and the others' names.

        A program that lists no passes is given just `--pass-pipeline`, in which nothing else can be named.
        """
        listed = self.passes()
        arguments, others = [], []
        for flag in flags:
            name, _, value = flag.partition("=")
            if name not in PIPELINE_FLAGS and name not in listed:
                others.append(name)
            elif option := next(filter(_OUTWARD_WORDS.search, _OPTION.findall(value)), None):
                raise CompilerError(f"the option '{option}' may name a file or a program, so {self.name} is not run")
            else:
                arguments.append(f"--pass-pipeline={value}" if name in PIPELINE_FLAGS else f"--{flag}")
        return arguments, others

    def run(self, text: str, arguments: Sequence[str], runner: Runner) -> Outcome:
        """Raises `CompilerError`."""
        stdin = _as_input(text)
        try:
            output, log = runner.run([str(self.program), *arguments], seconds=self.seconds, stdin=stdin)
        except ProcessError as error:
            found = diagnostics_in(error.log, Buffer(text))
            if error.status == 1 and any(each.severity is Severity.ERROR for each in found):
                return Outcome(None, found)
            raise CompilerError(self._account(error)) from None
        return Outcome(output.decode(errors="replace"), diagnostics_in(log, Buffer(text)))

    def _account(self, error: ProcessError) -> str:
        if error.status is None:
            headline = str(error).replace(f"{self.program} ", f"{self.name} ")
        elif error.status < 0:
            headline = f"{self.name} crashed with signal {-error.status}"
        else:
            headline = f"{self.name} {'failed' if error.status == 1 else 'crashed'} with status {error.status}"
        end = "\n".join(telling_lines(error.log)[-_MOST_LOG_LINES:])[-_MOST_LOG:]
        return f"{headline}; its output ends with:\n{end}" if end else headline


@lru_cache(16)
def _passes_of(compiler: Compiler, stamp: Stamp) -> Mapping[str, str]:
    text = ""
    with suppress(ProcessError):
        text = Runner().run([str(compiler.program), "--help"], seconds=compiler.seconds).output.decode(errors="replace")
    return dict(_PASS_IN_HELP.findall("".join(_PASS_SECTION.findall(text))))


def _without_errors(text: str, chunks: Sequence[Span], found: Sequence[Diagnostic]) -> list[Span]:
    """The chunks that neither have an error nor expect one."""
    expected = expectations.expectations_in(Buffer(text)) if "expected-error" in text else ()
    places = [each.span.start for each in expected if each.kind == "error"]
    places += (each.span.start for each in found if each.severity is Severity.ERROR)
    failed = {bisect_right(chunks, place, key=lambda chunk: chunk.start) - 1 for place in places}
    return [chunk for at, chunk in enumerate(chunks) if at not in failed]


def reading_flags(text: str) -> list[str]:
    """The one flag of a RUN line that is no pass and is passed on: without it the file could not be read."""
    return ["--allow-unregistered-dialect"] * RunLines(text).has_flag("allow-unregistered-dialect")

"""The one reader of a lit test's RUN lines: their directives, commands and words. Nothing here executes any."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from mlir_lens.checks.filecheck.options import Options, UnknownFlag, is_filecheck, options_in
from mlir_lens.passes.invocations import PIPELINE_FLAGS as PIPELINE_FLAGS

BAD_PIPELINE = "bad-pipeline"
"""The code of the warnings on their passes."""
CHECK_FAILED, RUN_FAILED = "check-failed", "run-failed"
"""Those of a directive that does not hold, and of any other failure of a test."""
UPSTREAM_OPT = re.compile(r"mlir-opt(?:-(\d{1,4}))?")
"""The name of LLVM's own program, with its release if it gives one."""

_DIRECTIVE = re.compile(r"//[ \t]*+(RUN|DEFINE|REDEFINE):([^\r\n]*)")
_QUOTED = re.compile(r"""'(?P<single>[^']*+)(?P<end>'?)|"(?P<double>(?:[^"\\]|\\.?)*+)(?P<stop>"?)|\\(?P<escaped>.)""")
_WORD = re.compile(rf"(?:{_QUOTED.pattern}|>&|[^\s|&;])++|(?P<separator>[|&;]++)")
_OPT = re.compile(r"(?!-)(?:.*[-/%])?opt(?:-\d+)?")
_TOOLS_THAT_READ_NO_IR = ("FileCheck", "cat", "grep", "sed", "echo", "diff", "rm", "mkdir", "count", "split-file")
_BEFORE_A_PROGRAM = re.compile(r"not|--crash|env|[A-Za-z_]\w*=.*", re.DOTALL)
_QUIET_FLAG = re.compile(
    r"-$|--?(?:o|split-input-file|output-split-marker|verify-[\w-]+|allow-unregistered-dialect|no-implicit-module"
    r"|mlir-[\w-]+|emit-bytecode[\w-]*)(?:=|$)"
)
"""Those with which mlir-opt reports nothing more than without."""
_DRIVER_FLAG = re.compile(
    r"o|h|color|(?:allow-unregistered|debug|disable-symbolication|dump-pass|elide-resource|emit-bytecode|help|irdl"
    r"|list-passes|load|log|mlir|no-implicit|output-split|profile-actions|remark|remarks|run-reproducer|show-dialects"
    r"|split-input|stats|time-passes|verify|version)(?:-.*)?"
)
_MOST_EXPANDED = 1_000_000
"""Characters that all the substitutions of a file may go through. Some that double each other would fill the memory."""


class Directive(NamedTuple):
    keyword: str
    start: int
    """Of its text, which follows the colon."""
    text: str

    @property
    def is_continued(self) -> bool:
        return self.text.rstrip().endswith("\\")


class Command(NamedTuple):
    """That of a RUN line, with the lines that continue it."""

    written: str
    expanded: str
    """With the values of the DEFINE lines before it."""
    directives: Sequence[Directive] = ()


def directives_in(text: str) -> Iterator[Directive]:
    """Those that have a line to themselves."""
    for found in _DIRECTIVE.finditer(text):
        if not text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip(" \t/"):
            yield Directive(found[1], found.start(2), found[2])


def joined(directives: Iterable[Directive]) -> str:
    """The text of some that continue each other."""
    return "".join(each.text.rstrip()[:-1] if each.is_continued else each.text for each in directives)


def _unquoted(found: re.Match[str]) -> str:
    return found["single"] or found["escaped"] or re.sub(r'\\(["\\])', r"\1", found["double"] or "")


def invocations_in(command: str) -> list[list[str]]:
    """The words of each program in it, as a shell would pass them. An open quote runs to the end."""
    groups = groupby(_WORD.finditer(command), key=lambda word: bool(word["separator"]))
    return [[_QUOTED.sub(_unquoted, word[0]) for word in words] for is_separator, words in groups if not is_separator]


def word_spans(command: str) -> list[list[tuple[int, int]]]:
    """Where each of those is written."""
    groups = groupby(_WORD.finditer(command), key=lambda word: bool(word["separator"]))
    return [[word.span() for word in words] for is_separator, words in groups if not is_separator]


def has_open_quote(command: str) -> bool:
    return any("" in found.group("end", "stop") for found in _QUOTED.finditer(command))


def is_opt(word: str) -> bool:
    """Whether it names mlir-opt, or another project's program of that kind."""
    return bool(_OPT.fullmatch(word))


def flags_among(words: Iterator[str]) -> Iterator[str]:
    """Without their dashes, and without those that steer the program itself."""
    for word in words:
        name, has_value, _ = (flag := word.lstrip("-")).partition("=")
        if word.startswith("-") and name and not _DRIVER_FLAG.fullmatch(name):
            yield f"{name}={next(words, '')}" if name in PIPELINE_FLAGS and not has_value else flag


def program_start(words: Sequence[str]) -> int:
    """Which of them names the program, after `not` and `env` with what they take."""
    return len(list(takewhile(_BEFORE_A_PROGRAM.fullmatch, words[:-1])))


def _programs_of(command: Command) -> Iterator[list[str]]:
    """Each with its arguments."""
    return (words[program_start(words) :] for words in invocations_in(command.expanded))


def filechecks_of(command: Command) -> Iterator[Options]:
    """The options of each run of FileCheck in it. One with a flag that we do not know is left out."""
    for program, *arguments in _programs_of(command):
        with suppress(UnknownFlag):
            yield from [options_in(arguments)] if is_filecheck(program) else ()


class RunLines:
    def __init__(self, text: str) -> None:
        self.directives = list(directives_in(text)) if "RUN:" in text else []
        self._text = text

    def __bool__(self) -> bool:
        return bool(self.directives)

    @cached_property
    def commands(self) -> list[Command]:
        """As in lit, the latest definition is substituted first, so it can use the earlier ones."""
        commands: list[Command] = []
        definitions: dict[str, str] = {}
        first, room = 0, _MOST_EXPANDED
        for end, directive in enumerate(self.directives, 1):
            if directive.is_continued and end < len(self.directives):
                continue
            written = expanded = joined(own := self.directives[first:end])
            first = end
            if directive.keyword != "RUN":
                name, _, value = written.partition("=")
                definitions[name.strip()] = value.strip()
                continue
            for name, value in reversed(definitions.items()):
                if (room := room - 1 - len(expanded) - expanded.count(name) * len(value)) < 0:
                    break
                expanded = expanded.replace(name, value)
            commands.append(Command(written, expanded, own))
        return commands

    def _invocations(self) -> Iterator[list[str]]:
        return (words for command in self.commands for words in _programs_of(command))

    def has_flag(self, name: str) -> bool:
        return any(f"-{name}" in directive.text for directive in self.directives)

    def value_of(self, name: str) -> str | None:
        """Of the first flag with that name. It is empty for a flag that has none."""
        if not self.has_flag(name):
            return None
        flags = (word.partition("=") for words in self._invocations() for word in words)
        return next((value for flag, _, value in flags if flag.endswith(f"-{name}")), "")

    @cached_property
    def stray(self) -> int | None:
        """The offset of a `RUN:` that does not start its comment. lit runs it, but we do not read it."""
        ends = {each.start for each in self.directives}
        return next((each.start() for each in re.finditer("RUN:", self._text) if each.end() not in ends), None)

    @cached_property
    def filechecks(self) -> list[Options]:
        return list(dict.fromkeys(options for command in self.commands for options in filechecks_of(command)))

    @cached_property
    def are_all_known(self) -> bool:
        """False where a substitution may stand for FileCheck or its flags, or it has a flag that we do not know."""
        calls = list(self._invocations())
        checks = [words for words in calls if is_filecheck(words[0])]
        return (
            self.stray is None
            and not any(words[0].startswith("%") and not is_opt(words[0]) and words[0] != "%if" for words in calls)
            and not any(
                re.search(r"%(?![stSp]\b|\})", word) for words in checks for word in words[1:] if word[:2] != "-D"
            )
            and len(checks) == sum(1 for command in self.commands for _ in filechecks_of(command))
        )

    @cached_property
    def do_more_than_verify(self) -> bool:
        """Whether they run passes, or another tool than mlir-opt, which may report things of its own."""
        return any(
            not is_opt(tool) or any(word.startswith(("-", "%{")) and not _QUIET_FLAG.match(word) for word in arguments)
            for tool, *arguments in self._invocations()
            if not tool.startswith(_TOOLS_THAT_READ_NO_IR)
        )

"""The RUN lines of a lit test, and what they say about how the file is read."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_DIRECTIVE = re.compile(r"//[ \t]*+(?:RUN|(?:RE)?DEFINE):([^\r\n]*)")
_WORD = re.compile(r"""(?:'[^']*'|"[^"]*"|>&|[^\s|&;])+|[|&;]+""")
_TOOLS_THAT_READ_NO_IR = ("FileCheck", "cat", "grep", "sed", "echo", "diff", "rm", "mkdir", "count", "split-file")
_DRIVER_FLAG = re.compile(
    r"-$|--?(?:o|split-input-file|output-split-marker|verify-[\w-]+|allow-unregistered-dialect|no-implicit-module"
    r"|mlir-[\w-]+|emit-bytecode[\w-]*)(?:=|$)"
)


class RunLine(NamedTuple):
    start: int
    command: str


class RunLines:
    def __init__(self, text: str) -> None:
        found = _DIRECTIVE.finditer(text) if "RUN:" in text else ()
        self.lines = [
            RunLine(each.start(1), each[1])
            for each in found
            if not text[text.rfind("\n", 0, each.start()) + 1 : each.start()].strip(" \t/\ufeff")
        ]

    def __bool__(self) -> bool:
        return bool(self.lines)

    def has_flag(self, name: str) -> bool:
        return any(f"-{name}" in line.command for line in self.lines)

    def value_of(self, name: str) -> str | None:
        """Of the first flag with that name. It is empty for a flag that has none."""
        if not self.has_flag(name):
            return None
        flags = (word.partition("=") for words in self._invocations() for word in words)
        value = next((value for flag, _, value in flags if flag.endswith(f"-{name}")), "")
        return re.sub(r"""'([^']*)'|"([^"]*)\"""", r"\1\2", value)

    def _invocations(self) -> Iterator[list[str]]:
        words: list[str] = []
        script = "".join(line.command.rstrip() + "\n" for line in self.lines).replace("\\\n", " ")
        for word in _WORD.findall(script.replace("\n", " ; ")):
            if word[0] in "|&;":
                yield words
                words = []
            elif words or word not in ("not", "--crash"):
                words.append(word)

    @property
    def do_more_than_verify(self) -> bool:
        """Whether they run passes, or another tool than mlir-opt, which may report things of its own."""
        return any(
            not re.search(r"-opt(?:-[0-9]+)?$", tool)
            or any(word.startswith(("-", "%{")) and not _DRIVER_FLAG.match(word) for word in arguments)
            for tool, *arguments in filter(None, self._invocations())
            if not tool.startswith(_TOOLS_THAT_READ_NO_IR)
        )

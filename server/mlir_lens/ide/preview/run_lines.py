"""The pass pipelines in a file's RUN lines. Only pass flags are taken from them: nothing is ever executed."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from mlir_lens.checks.run_lines import PIPELINE_FLAGS, RunLines, flags_among, has_open_quote, invocations_in, is_opt
from mlir_lens.passes.invocations import Invocation, invocations_in_flags
from mlir_lens.passes.pipeline import known_passes
from mlir_lens.passes.reproducers import reproduced_pipelines
from mlir_lens.syntax.context import Context

_PASS_IN_PIPELINE = re.compile(r"([\w.-]++)(?!\s*\()(?:\s*\{((?:[^{}]|\{[^{}]*\})*+)\})?")
_CONDITION = re.compile(r"%if\b[^%]*+%\{((?:[^%]|%(?!\}))*+)%\}(?:\s*%else\s*%\{(?:[^%]|%(?!\}))*+%\})?")
CHIP_OPTIONS = ("chip", "chipset", "cubin-chip")
_CHIP_OPTION = re.compile(rf"(?<![\w-])(?:{'|'.join(CHIP_OPTIONS)})=([\w:+-]+)")


class RunLine(NamedTuple):
    flags: tuple[str, ...]
    """Each is `name` or `name=value`, for a pass or a whole pipeline."""
    uses_definitions: bool = False
    is_reproducer: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.flags)

    @property
    def chip_names(self) -> list[str]:
        return _CHIP_OPTION.findall(self.text)

    @property
    def passes(self) -> list[str]:
        parts = (flag.partition("=") for flag in self.flags)
        return [
            each
            for name, _, value in parts
            for each in (
                [found[1] for found in _PASS_IN_PIPELINE.finditer(value)] if name in PIPELINE_FLAGS else [name]
            )
        ]

    def missing(self, context: Context) -> list[str]:
        """The passes that we do not have."""
        return [name for name in dict.fromkeys(self.passes) if name not in known_passes(context)]

    def with_options(self, changed: Callable[[str, str], str]) -> "RunLine":
        """`changed` is given the name and the options of each pass that has some."""

        def in_a_pipeline(found: re.Match[str]) -> str:
            options = found[2] and changed(found[1], found[2])
            return f"{found[1]}{{{options}}}" if options else found[1]

        flags = []
        for name, _, value in (flag.partition("=") for flag in self.flags):
            value = _PASS_IN_PIPELINE.sub(in_a_pipeline, value) if name in PIPELINE_FLAGS else changed(name, value)
            flags.append(f"{name}={value}" if value else name)
        return self._replace(flags=tuple(flags))

    def invocations(self) -> list[Invocation]:
        """Raises `PipelineError`."""
        return invocations_in_flags(self.flags)


def run_lines(text: str) -> list[RunLine]:
    """Those that name a pass, each pipeline once. That of a crash reproducer counts as one."""
    found: dict[tuple[str, ...], RunLine] = {}
    for written, command, _ in RunLines(text).commands:
        flags = tuple(_pass_flags(command))
        found.setdefault(flags, RunLine(flags, written != command and flags != tuple(_pass_flags(written))))
    for pipeline in reproduced_pipelines(text):
        flags = (f"{PIPELINE_FLAGS[0]}={pipeline}",)
        found.setdefault(flags, RunLine(flags, is_reproducer=True))
    return [line for line in found.values() if line.passes]


def index_again(index: int, earlier: Sequence[str], now: Sequence[str]) -> int | None:
    """Where the line is now that had this index among the earlier ones. It may have been moved, or edited."""
    if not 0 <= index < len(earlier):
        return None
    if (line := earlier[index]) in now:
        return now.index(line)

    def likeness(one: str, other: str) -> float:
        return SequenceMatcher(None, one, other, autojunk=False).quick_ratio()

    # Each new line is taken for an edit of the lost one that it is most like.
    lost = [each for each in earlier if each not in now]
    heirs = (new for new in now if new not in earlier and max(lost, key=lambda old: likeness(old, new)) == line)
    heir = max(heirs, key=lambda new: likeness(line, new), default=None)
    return None if heir is None else now.index(heir)


def _pass_flags(command: str) -> Iterator[str]:
    """Of each `opt` program in it. Of an `%if`, the first branch counts."""
    for words in map(iter, () if has_open_quote(command) else invocations_in(_CONDITION.sub(r"\1", command))):
        if any(map(is_opt, words)):
            yield from flags_among(words)

"""What every mode works with: the corpus, the two tools, and the rows of the result."""

import random
import re
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tools import MLIR_LENS
from tools.corpus import Case, Corpus, Group, is_in_group
from tools.oracle import CANONICAL, MLIR_OPT, Outcome, run_each

Errors = list[Outcome] | None
"""Those that `mlir-lens check` reports for a program; None where it crashed."""

_FILES_A_CHECK = 500


class Row(NamedTuple):
    label: str
    results: list[tuple[Case, str]]
    """Each case with why it failed, which is empty if it passed."""

    @classmethod
    def of(cls, label: str, cases: Iterable[Case], faults: Iterable[str]) -> "Row":
        return cls(label, list(zip(cases, faults, strict=True)))

    @property
    def failures(self) -> list[tuple[Case, str]]:
        return [(case, fault) for case, fault in self.results if fault]

    @property
    def score(self) -> tuple[int, int]:
        return len(self.results) - len(self.failures), len(self.results)


def texts_of(cases: Iterable[Case]) -> list[str]:
    return [case.text for case in cases]


def outputs_of(outcomes: Iterable[Outcome]) -> list[str]:
    return [outcome.output for outcome in outcomes]


@dataclass(frozen=True)
class Trial:
    corpus: Corpus
    tool: Sequence[str] = MLIR_LENS
    mlir_opt: str = MLIR_OPT
    sample_size: int | None = None
    seed: int = 1
    pass_flags: Sequence[str] = ()
    """The rows of `lower`. With none, it tries all that it knows."""
    release: str | None = "22"
    """What mlir-lens is told that `mlir_opt` is."""

    def command(self, name: str) -> list[str]:
        return [*self.tool, name, *(["--mlir", self.release] if self.release else [])]

    def sample(self, cases: Sequence[Case]) -> list[Case]:
        return random.Random(self.seed).sample(cases, min(len(cases), self.sample_size or len(cases)))

    def upstream(self, group: Group) -> list[Case]:
        return self.sample([case for case in self.corpus.cases("llvm") if is_in_group(case.text, group)])

    def theirs(self, texts: Sequence[str], *flags: str) -> list[Outcome]:
        return run_each([self.mlir_opt, *flags], texts)

    def ours(self, texts: Sequence[str], *flags: str) -> list[Outcome]:
        return run_each([*self.command("opt"), *flags], texts)

    def judged(self, cases: Sequence[Case], *flags: str) -> dict[Case, Outcome]:
        return dict(zip(cases, self.theirs(texts_of(cases), *flags), strict=True))

    def accepted(self, cases: Sequence[Case], *flags: str) -> dict[Case, str]:
        """Those that mlir-opt takes, each with what it prints."""
        return {case: verdict.output for case, verdict in self.judged(cases, *flags).items() if verdict.output}

    def canonical(self, outcomes: Sequence[Outcome]) -> list[Outcome]:
        """Each output as mlir-opt canonicalizes it. A failure stays as it is."""
        again = self.theirs(outputs_of(outcomes), *CANONICAL)
        return [second if first.output else first for first, second in zip(outcomes, again, strict=True)]

    def errors(self, cases: Iterable[Case]) -> list[Errors]:
        texts = texts_of(cases)
        batches = (texts[start : start + _FILES_A_CHECK] for start in range(0, len(texts), _FILES_A_CHECK))
        return [errors for batch in batches for errors in self._check(batch)]

    def _check(self, texts: Sequence[str]) -> list[Errors]:
        """A batch that crashes is halved, until the program at fault stands alone."""
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{number}.mlir") for number in range(len(texts))]
            for path, text in zip(paths, texts, strict=True):
                path.write_text(text, "utf-8")
            done = subprocess.run(
                [*self.command("check"), *paths], capture_output=True, encoding="utf-8", errors="replace"
            )
        if done.returncode not in (0, 1) or "Traceback (most recent" in done.stderr:
            half = len(texts) // 2
            return self._check(texts[:half]) + self._check(texts[half:]) if half else [None]
        found: list[list[Outcome]] = [[] for _ in texts]
        for number, line, message in re.findall(r"(\d+)\.mlir:(\d+):\d+: error: (.*)", done.stdout + done.stderr):
            found[int(number)].append(Outcome(line=int(line), message=message))
        return list(found)

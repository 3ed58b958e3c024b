"""The figures of docs/lit.md: our FileCheck and the CHECK lines that we write, judged by FileCheck 22 on a corpus.

python -m tools.lit_trial CORPUS [matching | writing | updating] [--sample N]
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from mlir_lens import dialects
from mlir_lens.checks.filecheck.directives import directives_in
from mlir_lens.checks.filecheck.matching import filecheck
from mlir_lens.checks.filecheck.options import Options, is_filecheck
from mlir_lens.checks.run_lines import RunLines, filechecks_of, invocations_in
from mlir_lens.document import Document
from mlir_lens.interpreter import prepare_own_process
from mlir_lens.lit_tests.opts import Setup
from mlir_lens.lit_tests.running import run_lines_of, shell_for
from mlir_lens.lit_tests.writing.comments import removal, with_distances_kept
from mlir_lens.lit_tests.writing.updating import Wish, updated
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import apply_edits
from mlir_lens.trust import Trust

FILECHECK = ("FileCheck-22",)
_PYTHON_FILECHECK = (sys.executable, "-m", "filecheck")
_OP = re.compile(r"(?m)^ {4,}(?:%[^=\n]*= )?(\w+\.[\w.]+)")
_OPERAND = re.compile(r"(?m)^ {4,}(?:%[^=\n]*= )?\w+\.[\w.]+ (%[\w.$-]+)(?=[, ](?!=))")

Scores = Iterator[tuple[str, bool]]


class Run(NamedTuple):
    flags: Sequence[str]
    options: Options
    output: str


def runs_of(text: str, path: Path) -> Iterator[Run]:
    """Of each RUN line that has one FileCheck, where the installed mlir-opt gives its input."""
    with shell_for(Document(text, dialects.upstream()), Setup(path, Trust())) as shell:
        for result in run_lines_of(shell):
            words = [each for each in invocations_in(result.command.expanded) if each and is_filecheck(each[0])]
            if len(words) == len(result.checks) == 1 and "%" not in "".join(
                flags := [each for each in words[0][1:] if each != "%s"]
            ):
                yield Run(flags, result.checks[0].checker.options, result.checks[0].output)


def failing_lines(text: str, run: Run, program: Sequence[str] = FILECHECK) -> set[int] | None:
    """None where it passes."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", newline="") as file:
        file.write(text)
        file.flush()
        done = subprocess.run([*program, file.name, *run.flags], input=run.output.encode(), capture_output=True)
        lines = re.findall(rf"(?m)^{file.name}:(\d+):\d+: error", done.stderr.decode(errors="replace"))
    return {int(each) - 1 for each in lines} if done.returncode else None


def _changed(output: str, what: re.Pattern[str], new: str, rng: random.Random) -> str | None:
    if not (places := list(what.finditer(output))):
        return None
    start, end = rng.choice(places).span(1)
    return output[:start] + new + output[end:]


def disturbed(output: str, rng: random.Random) -> Iterator[tuple[str, str]]:
    for name, what, new in (("an op", _OP, "other.op"), ("an operand", _OPERAND, "%other")):
        if changed := _changed(output, what, new, rng):
            yield name, changed


def matching(text: str, path: Path, rng: random.Random, *, tries_the_package: bool = False) -> Scores:
    for run in runs_of(text, path):
        lines = run.output.splitlines(keepends=True)
        at = rng.randrange(len(lines) or 1)
        swapped = "".join(lines[:at] + lines[at : at + 2][::-1] + lines[at + 2 :])
        for output in (run.output, swapped, *(each for _, each in disturbed(run.output, rng))):
            theirs, failures = (
                failing_lines(text, run._replace(output=output)),
                filecheck(text, run.options, output).failures,
            )
            yield "ours has FileCheck's verdict", (theirs is None) == (not failures)
            if theirs:
                yield (
                    "ours blames its first line",
                    min(theirs) in {each.directive.line for each in failures if each.directive},
                )
            if tries_the_package:
                other = failing_lines(text, run._replace(output=output), _PYTHON_FILECHECK)
                yield "the filecheck package has its verdict", (theirs is None) == (other is None)


def without_directives(text: str) -> str:
    buffer, commands = Buffer(text), RunLines(text).commands
    found = {
        each.line: each.span
        for command in commands
        for options in filechecks_of(command)
        for each in directives_in(text, options)
    }
    return apply_edits(text, with_distances_kept(buffer, [removal(buffer, span) for span in found.values()]))


def _written(text: str, path: Path, wish: Wish) -> str:
    return updated(Document(text, dialects.upstream()), Setup(path, Trust()), wish).text


def writing(text: str, path: Path, rng: random.Random) -> Scores:
    bare = without_directives(text)
    if not any(runs_of(bare, path)):
        return
    written = _written(bare, path, Wish(generates=True))
    yield "CHECK lines are written", written != bare
    for run in runs_of(written, path) if written != bare else ():
        if not any(directives_in(written, run.options)):
            continue
        passes = failing_lines(written, run._replace(flags=[*run.flags, "--allow-unused-prefixes"])) is None
        yield "they pass", passes
        for name, output in disturbed(run.output, rng) if passes else ():
            changed = Run([*run.flags, "--allow-unused-prefixes"], run.options, output)
            yield f"they fail when {name} changes", failing_lines(written, changed) is not None


def updating(text: str, path: Path, rng: random.Random) -> Scores:
    """Of the tests that fail as they are, and of others with a pass added."""
    if all(failing_lines(text, run) is None for run in runs_of(text, path)):
        extra = rng.choice(["--canonicalize", "--cse", "--convert-to-llvm"])
        text = re.sub(r"(?m)^(// RUN:.*mlir-opt [^|\n]*)(\| FileCheck)", rf"\1{extra} \2", text)
    if any(failing_lines(text, run) for run in runs_of(text, path)):
        written = _written(text, path, Wish())
        yield (
            "a failing test passes after the update",
            all(not failing_lines(written, run) for run in runs_of(written, path)),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("mode", choices=("matching", "writing", "updating"))
    parser.add_argument("--sample", type=int)
    options = parser.parse_args()
    prepare_own_process()
    trials: dict[str, Callable[[str, Path, random.Random], Scores]] = {
        "matching": lambda *given: matching(*given, tries_the_package=find_spec("filecheck") is not None),
        "writing": writing,
        "updating": updating,
    }
    paths = sorted(options.corpus.rglob("*.mlir"))
    random.Random(1).shuffle(paths)
    counts: Counter[tuple[str, bool]] = Counter()
    done = 0
    with suppress(KeyboardInterrupt):  # the figures so far are those of a smaller sample
        for path in paths[: options.sample]:
            scores = list(trials[options.mode](path.read_text("utf-8", "replace"), path, random.Random(path.name)))
            counts.update(scores)
            done += 1
            for row in dict.fromkeys(row for row, holds in scores if not holds):
                print(f"not so: {row}: {path} (file {done})", flush=True)
    print(f"{done} files")
    for row in dict.fromkeys(row for row, _ in counts):
        print(f"{row}: {counts[row, True]} of {counts[row, True] + counts[row, False]}")


if __name__ == "__main__":
    main()

"""Runs the tests in MLIR's `Integration/GPU` in the simulator, and gives their output to FileCheck.

python -m tools.gpu_integration CORPUS [PART_OF_A_NAME...]
"""

import argparse
import contextlib
import io
import re
import subprocess
import tempfile
from collections import Counter
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from mlir_lens.cli import main as mlir_lens
from tools.corpus import Corpus
from tools.oracle import MLIR_OPT

FILE_CHECK = "FileCheck-22"
_FOLDER = "Integration/GPU"
_TRANSFORM = "-transform-interpreter"
_CHECK = re.compile(r"//\s*CHECK(-[A-Z]+(-\d+)?)?:")
_CHIPS = {"ROCM": "gfx942"}
_TIME_LIMIT = 60


class Status(Enum):
    PASSES = "print what their CHECK lines say"
    RUNS = "run, and have no CHECK line for their output"
    KEEPS_GOING = "stop at a fault of their own, and print what their CHECK lines say with --keep-going"
    COMPILES = "check only what the compiler prints, and are not run"
    FAILS = "do not pass"


class Outcome(NamedTuple):
    status: Status
    cause: str = ""


def tests_in(corpus: Corpus) -> dict[str, Path]:
    folder = corpus.projects["llvm"] / _FOLDER
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*.mlir"))}


def _first_error(text: str) -> str:
    found = re.search(r"error: (.*)", text)
    return found[1] if found else text.strip()


def _tool(*command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=_TIME_LIMIT)


def _simulate(name: str, text: str) -> tuple[int, str, str]:
    output, errors = io.StringIO(), io.StringIO()
    chip = _CHIPS.get(name.partition("/")[0])
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "test.mlir")).write_text(text, "utf-8")
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
            status = mlir_lens(["run", str(path), "--keep-going", *(["--target", chip] if chip else [])])
    return status, output.getvalue(), errors.getvalue()


def _judged(name: str, path: Path, text: str) -> Outcome:
    """With `--keep-going`, the status still says whether the run would have stopped, so one run answers both."""
    status, output, errors = _simulate(name, text)
    fault = _first_error(errors) if status else ""
    if not _CHECK.search(path.read_text("utf-8")):
        return Outcome(Status.FAILS if status else Status.RUNS, fault)
    if (checked := _tool(FILE_CHECK, "--allow-empty", path, stdin=output)).returncode:
        return Outcome(Status.FAILS, fault or f"it runs, but FileCheck says: {_first_error(checked.stderr)}")
    return Outcome(Status.KEEPS_GOING if status else Status.PASSES, fault)


def outcome_of(name: str, path: Path) -> Outcome:
    """A transform script writes the code under test, so mlir-opt runs it first. The other passes only lower."""
    text = path.read_text("utf-8")
    commands = " ".join(re.findall(r"// RUN:(.*)", text))
    if "mlir-runner" not in commands:
        return Outcome(Status.COMPILES)
    if _TRANSFORM in commands:
        if (transformed := _tool(MLIR_OPT, _TRANSFORM, path)).returncode:
            return Outcome(Status.FAILS, f"{MLIR_OPT} rejects it: {_first_error(transformed.stderr)}")
        text = transformed.stdout
    return _judged(name, path, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("names", nargs="*", help="run only the tests that have one of these in their name")
    given = parser.parse_args()
    counts = Counter[Status]()
    for name, path in tests_in(Corpus.at(given.corpus)).items():
        if not given.names or any(part in name for part in given.names):
            status, cause = outcome_of(name, path)
            counts[status] += 1
            print(f"{status.name.lower():12}{name}{cause and ': '}{cause}", flush=True)
    for status in Status:
        print(f"{counts[status]} of {counts.total()} {status.value}")


if __name__ == "__main__":
    main()

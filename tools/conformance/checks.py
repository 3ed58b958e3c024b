"""The mode that holds `mlir-lens opt` to the CHECK lines of MLIR's own tests."""

import re
import shlex
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from tools.conformance.trial import Row, Trial, texts_of
from tools.corpus import Case, group_of
from tools.oracle import DIVIDER

FILE_CHECK = "FileCheck-22"
_PIPE = re.compile(r"^\s*mlir-opt ([^|>\n]*)\| *FileCheck ([^|\n]*)$", re.MULTILINE)
_GIVEN_ANYWAY = re.compile(r"(%s|<|-o|-)$|--?(split-input|verify-diag|allow-unreg)")


def _runs(text: str) -> Iterator[tuple[list[str], list[str]]]:
    """The flags of mlir-opt and of FileCheck, for each RUN line that pipes passes from one into the other."""
    for opt, check in _PIPE.findall("\n".join(re.findall(r"RUN:(.*)", text)).replace("\\\n", " ")):
        flags = [flag for flag in shlex.split(opt) if not _GIVEN_ANYWAY.match(flag)]
        if not all(re.search("mlir-print|-help", flag) for flag in flags):
            yield flags, [flag for flag in shlex.split(check) if flag != "%s"]


def _holds(case: Case, flags: Sequence[str], output: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "checks.mlir")).write_text(case.text, "utf-8")
        command = [FILE_CHECK, str(path), "--allow-unused-prefixes", *flags]
        return subprocess.run(command, input=output.encode(), capture_output=True).returncode == 0


def checks(trial: Trial) -> Iterator[Row]:
    """A test's own CHECK lines hold for our output wherever they do for mlir-opt's."""

    @cache
    def has_passes(*flags: str) -> bool:
        return subprocess.run([*trial.command("opt"), *flags], input=b"", capture_output=True).returncode != 2

    rows = defaultdict(list)
    files = [Case(name, path.read_text("utf-8", "replace")) for name, path in trial.corpus.files("llvm").items()]
    for file in trial.sample([file for file in files if any(_runs(file.text))]):
        chunks = [Case(f"{file.name}:{number}", text) for number, text in enumerate(DIVIDER.split(file.text))]
        chunks = [case for case in chunks if case.text.strip() and group_of(case.text) != "rest"]
        for flags, check_flags in _runs(file.text):
            if not chunks or not has_passes(*flags):
                continue
            theirs = trial.accepted(chunks, *flags)
            cases = [case for case, output in theirs.items() if _holds(case, check_flags, output)]
            passes = "with canonicalize" if "canonicalize" in " ".join(flags) else "other passes"
            for case, ours in zip(cases, trial.ours(texts_of(cases), *flags), strict=True):
                fault = "" if _holds(case, check_flags, ours.output) else f"fails after {shlex.join(flags)}"
                rows[f"checks {group_of(case.text)}: {passes}"].append((case, fault))
    return (Row(label, rows[label]) for label in sorted(rows))

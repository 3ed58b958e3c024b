"""Runs the FileCheck-style files under tests/passes.

`// RUN: mlir-lens opt FLAGS %s | FileCheck %s ...` matches our output. `// SAME-AS-MLIR-OPT: FLAGS` asks that we
and mlir-opt give the same IR, once both results are canonicalized.
"""

import re
import shlex
from pathlib import Path

import pytest

from tests.support import GENERIC, file_check, mlir_opt, our_opt

FOLDER = Path(__file__).parent / "passes"
SPLIT = "--split-input-file"


def lines_marked(marker):
    found = [
        (path, line)
        for path in sorted(FOLDER.rglob("*.mlir"))
        for line in re.findall(rf"^// {marker}: (.*)", path.read_text(), re.MULTILINE)
    ]
    return pytest.mark.parametrize(("path", "line"), found, ids=[str(path.relative_to(FOLDER)) for path, _ in found])


@lines_marked("RUN")
def test_the_output_is_valid_and_as_the_file_expects(path, line):
    command, _, check = line.partition(" | FileCheck ")
    flags = [word for word in shlex.split(command.removeprefix("mlir-lens opt")) if word != "%s"]
    assert check or "--verify-diagnostics" in flags
    output = our_opt(*flags, path).checked()
    mlir_opt(SPLIT, stdin=output).checked()
    if check:
        file_check(path, output, *(word for word in shlex.split(check) if word != "%s"))


def dataflow(text):
    """Canonical IR, up to the names of values and the order of the ops that only compute one."""
    names, placed, free = {}, [], []
    for line in mlir_opt(SPLIT, "--canonicalize", "--cse", *GENERIC, stdin=text).checked().splitlines():
        line = line.strip()
        if line.startswith("^"):
            line = line.partition("//")[0]
            names.update({name: f"<{len(placed)}.{at}>" for at, name in enumerate(re.findall(r"%\w+", line))})
        results, op = re.match(r"(?:(%[^=]*) = )?(.*)", line).groups()
        op = re.sub(r"%\w+", lambda use: names.get(use[0], "<later>"), op)
        has_place = not results or op.endswith("{") or re.match(r'"[^"]*(load|call|atomic|alloc)', op, re.IGNORECASE)
        (placed if has_place else free).append(op)
        identity = hash((len(placed) if has_place else None, op))
        names.update({name: f"<{identity}.{at}>" for at, name in enumerate(re.findall(r"%\w+", results or ""))})
    return placed, sorted(free)


@lines_marked("SAME-AS-MLIR-OPT")
def test_the_output_is_that_of_mlir_opt(path, line):
    ours, theirs = (opt(SPLIT, *shlex.split(line), path).checked() for opt in (our_opt, mlir_opt))
    assert dataflow(ours) == dataflow(theirs)

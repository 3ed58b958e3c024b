"""What many tests share: the command line, MLIR's tools and the corpus."""

import contextlib
import difflib
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from mlir_lens.cli import main

REPOSITORY = Path(__file__).parent.parent
SAMPLES = REPOSITORY / "samples"
SHARED = REPOSITORY.parent / "shared"
GENERIC = ("--mlir-print-op-generic", "--mlir-print-local-scope")
IS_REFRESHING = bool(os.environ.get("MLIR_LENS_REFRESH"))


class Run(NamedTuple):
    status: int
    output: str
    errors: str

    def checked(self):
        """The output of a run that must succeed."""
        assert self.status == 0, self.errors or self.output
        return self.output


def lacking(reason):
    """Skip on a user's machine, and fail in our CI, which has everything."""
    (pytest.fail if os.environ.get("MLIR_LENS_NO_SKIPS") else pytest.skip)(reason)


def program(name):
    return shutil.which(name) or lacking(f"{name} is not installed")


def shared(path):
    return SHARED / path if (SHARED / path).exists() else lacking(f"{SHARED / path} is missing")


def assert_recorded(path, text, *, judge=None):
    """`text` is that of a committed file. `make expected` writes it there instead, if `judge` accepts it."""
    recorded = path.read_text("utf-8") if path.exists() else ""
    if path.exists() and text == recorded:
        return
    if not IS_REFRESHING:
        name = path.relative_to(REPOSITORY).as_posix()
        diff = difflib.unified_diff(recorded.splitlines(), text.splitlines(), name, "now", n=1, lineterm="")
        pytest.fail("\n".join([*diff, f"If the change is meant, `make expected` writes {name} anew."]), pytrace=False)
    if judge:
        judge(text)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8", newline="\n")


def mlir_lens(*arguments, stdin=""):
    """Run the command line in this process."""
    output, errors = io.StringIO(), io.StringIO()
    with (
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(errors),
    ):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as usage:
            status = usage.code
    return Run(status, output.getvalue(), errors.getvalue())


def run_program(name, *arguments, stdin=""):
    command = [program(name), *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, check=False)
    return Run(done.returncode, done.stdout, done.stderr)


def mlir_opt(*arguments, stdin=""):
    return run_program("mlir-opt-22", "--allow-unregistered-dialect", *arguments, stdin=stdin)


def our_opt(*arguments, stdin=""):
    return mlir_lens("opt", "--allow-unregistered-dialect", *arguments, stdin=stdin)


def file_check(checks, text, *arguments):
    """Match `text` against the CHECK lines of the file `checks`."""
    run_program("FileCheck-22", checks, *arguments, stdin=text).checked()

"""What many tests share: the command line, MLIR's tools and the corpus."""

import contextlib
import difflib
import importlib
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from mlir_lens import releases
from mlir_lens.cli import main
from tools.corpus import VARIABLE, Corpus
from tools.oracle import MLIR_OPT

REPOSITORY = Path(__file__).parent.parent
SAMPLES = REPOSITORY / "samples"
LICENCE = "Apache-2.0 WITH LLVM-exception"
LLD = "ld.lld-22"  # it links an hsaco
SHARED = REPOSITORY.parent / "shared"
EXPECTED = REPOSITORY / "tests/expected"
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


def vulkan_binding():
    try:
        return importlib.import_module("vulkan")
    except (ImportError, OSError):
        return lacking("the `vulkan` extra or the Vulkan loader is not installed")


def mlir_home(release):
    """The folder with that release's `bin` and `include`."""
    home = Path(f"/usr/lib/llvm-{release}") if release == releases.BASE else REPOSITORY / f".tools/mlir-{release}"
    return home if (home / "bin/mlir-opt").exists() else lacking(f"MLIR {release} is not installed")


def opt_of(release):
    """The program that judges a release. For trunk it is IREE's, which lacks some dialects."""
    if release != releases.TRUNK:
        return str(mlir_home(release) / "bin/mlir-opt")
    found = REPOSITORY.glob(".tools/iree/lib/*/site-packages/iree/compiler/_mlir_libs/iree-opt")
    return str(next(found, None) or lacking("iree-opt is not installed"))


def shared(path):
    return SHARED / path if (SHARED / path).exists() else lacking(f"{SHARED / path} is missing")


def corpus():
    """That which MLIR_LENS_CORPUS names, or else one beside the checkout."""
    if named := os.environ.get(VARIABLE):
        return Corpus.at(Path(named).resolve())
    if (SHARED / "corpus").exists():
        return Corpus.at(SHARED / "corpus")
    return lacking(f"set {VARIABLE} to a checkout of LLVM")


def upstream_test(path):
    """A file or folder of LLVM's mlir/test."""
    found = corpus().projects["llvm"] / path
    return found if found.exists() else lacking(f"the corpus has no {path}")


def known_failures(name):
    """The file that lists them. Each corpus has its own, since files differ between releases."""
    folder = EXPECTED / f"corpus-{corpus().fingerprint()}"
    if not folder.exists() and not IS_REFRESHING:
        lacking("this corpus has no lists of known failures yet: `make expected` writes them")
    return folder / f"{name}.txt"


def one_a_line(items):
    return "".join(f"{each}\n" for each in items)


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
    return run_program(MLIR_OPT, "--allow-unregistered-dialect", *arguments, stdin=stdin)


def our_opt(*arguments, stdin=""):
    return mlir_lens("opt", "--allow-unregistered-dialect", *arguments, stdin=stdin)


def file_check(checks, text, *arguments):
    """Match `text` against the CHECK lines of the file `checks`."""
    run_program("FileCheck-22", checks, *arguments, stdin=text).checked()

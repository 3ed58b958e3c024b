"""Making projects, and the programs that they name."""

from functools import cache
from pathlib import Path

from mlir_lens.document import Document
from mlir_lens.text.diagnostics import Severity
from mlir_lens.workspace import Workspace
from tests.support import run_program


@cache
def upstream_files():
    return Path(run_program("llvm-config-22", "--includedir").checked().strip()) / "mlir/Dialect"


def script(file, body):
    """A harmless program, which leaves `FILE.ran` with its arguments."""
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f'#!/bin/sh\necho "$@" >> "{file}.ran"\n{body}\n')
    file.chmod(0o755)
    return Path(f"{file}.ran")


def add_settings(folder, text):
    file = folder / "mlir-lens.toml"
    file.write_text(f"{file.read_text()}\n{text}\n")


def replace_in(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def project_in(folder, *, is_trusted=False):
    return Workspace(trusts_everything=is_trusted).open(folder / "any.mlir", "any.mlir", "").project


def errors(text, context):
    found = Document(text, context).diagnostics()
    return [each.message for each in found if each.severity is Severity.ERROR]


def in_function(body, arguments="%i: i32, %f: f32"):
    return f"func.func @f({arguments}) {{\n{body}\nreturn\n}}"

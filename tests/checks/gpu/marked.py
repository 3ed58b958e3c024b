"""Texts in which each line that must be warned about ends in `// ! CODE`, and each note's line in `// ^`."""

import re
from pathlib import Path

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.targets import chip_named
from mlir_lens.text.edits import apply_edits
from tests.checks.reading import read

CASES = {
    f"{path.stem}-{number}": text
    for path in sorted(Path(__file__).parent.glob("*.mlir"))
    for number, text in enumerate(path.read_text().split("// -----\n"))
}


def problems(text, target=None):
    """The document, with its errors and warnings."""
    document = read(text)
    document.chips = ChipChoice(target and chip_named(target))
    return document, [each for each in document.diagnostics() if each.severity != "hint"]


def codes(text, target=None):
    return [each.code or each.message for each in problems(text, target)[1]]


def wanted_in(text):
    marks = ((line, re.search(r"// ! ([\w -]+)", code)) for line, code in enumerate(text.split("\n")))
    return [(line, code) for line, mark in marks if mark for code in mark[1].split()]


def repaired(text, target=None):
    """By the title of each fix of its only problem."""
    document, (problem,) = problems(text, target)
    return {fix.title: apply_edits(document.text, fix.edits) for fix in problem.fixes}


def kernel(*ops, arguments="%x: f32, %n: i32", attributes="", targets=""):
    header = f"  gpu.func @k({arguments}) kernel{attributes and f' attributes {{{attributes}}}'} {{"
    body = (f"    {op}" for op in (*ops, "gpu.return"))
    return "\n".join([f"gpu.module @m {targets and f'[{targets}] '}{{", header, *body, "  }", "}", ""])

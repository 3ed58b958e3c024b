"""What the tests of diagnostics share."""

import textwrap

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.text.edits import apply_edits


def read(text, release=None):
    return Document(textwrap.dedent(text).removeprefix("\n"), dialects.upstream(release))


def shown(text, release=None):
    """The line, severity and message of each error and warning."""
    document = read(text, release)
    found = (each for each in document.diagnostics() if each.severity != "hint")
    return [(document.buffer.line_of(each.span.start) + 1, each.severity, each.message) for each in found]


def lines(text):
    return [line for line, _, _ in shown(text)]


def in_function(*ops, arguments="%x: f32, %n: i32"):
    return "\n".join([f"func.func @f({arguments}) {{", *(f"  {op}" for op in ops), "  return", "}", ""])


def after_each_fix(text):
    """Of the only diagnostic."""
    document = read(text)
    (diagnostic,) = document.diagnostics()
    return [apply_edits(document.text, fix.edits) for fix in diagnostic.fixes]

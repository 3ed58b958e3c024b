"""Folding and selection."""

import pytest

from mlir_lens.ide.folding import folds
from mlir_lens.ide.selection import selection_spans
from tests.ide.fixtures import at_cursor, opened

FOLDED = """\
$0// one {
// two
#a = 1
#b = [1,
      2]
func.func @f(%flag: i1) {
  scf.if %flag {
    my.op "}"
  } else {
    my.broken(
  }
}
// -----
{-#
  external_resources: {}
#-}
"""


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_what_folds(newline):
    assert folds(opened(FOLDED.replace("\n", newline))[0]) == [
        (0, 1, "comments"),
        (2, 4, "aliases"),
        (5, 10, "braces"),
        (6, 7, "braces"),
        (8, 9, "braces"),
        (12, 15, "chunk"),
        (13, 14, "braces"),
    ]


def selections(text):
    document, spans = at_cursor(selection_spans, text)
    return [document.text[start:end] for start, end in spans]


def test_a_selection_grows_through_types():
    assert selections("func.func private @f(i1, memref<4xf$032>)")[:-1] == [
        "f32",
        "4xf32",
        "<4xf32>",
        "memref<4xf32>",
        "i1, memref<4xf32>",
        "(i1, memref<4xf32>)",
    ]


def test_a_selection_grows_through_ops_blocks_and_regions():
    body = "cf.br ^next\n^next:\n  %y = my.neg %x\n  return"
    function = f"func.func @f(%x: f32) {{\n  {body}\n}}"
    assert selections("// -----\nmy.op\n// -----\n" + function.replace("neg %x", "neg %$0x"))[:7] == [
        "%x",
        "my.neg %x",
        "%y = my.neg %x",
        "^next:\n  %y = my.neg %x\n  return",
        body,
        f"{{\n  {body}\n}}",
        function,
    ]

"""Each text has its hints between « and »."""

import re

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.inlay_hints import inlay_hints
from mlir_lens.text.edits import Edit, Span, apply_edits
from tests.ide.fixtures import opened, without_cursor

HINTS = {
    "inferred results": """
        $0func.func @f(%m: memref<4xf32>, %n: i32) {
          %tid«: index» = gpu.thread_id x
          %x«: f32» = memref.load %m[%tid] : memref<4xf32>
          %y, %valid«: i1» = gpu.shuffle xor %x, %n, %n : f32
          %pair:2«: (f32, i1)» = gpu.shuffle xor %x, %n, %n : f32
          %one = arith.constant 1 : i32
          %g = "arith.negf"(%x) : (f32) -> f32
          %unknown = my.op
          %broken = arith.cmpi
          return
        }$1""",
    "arguments of regions, in a later chunk": """
        $0// -----
        func.func @f(%n: index, %x: f32) {
          %r = scf.for %i«: index» = %n to %n step %n iter_args(%sum = %x) -> (f32) {
            %less«: i1» = arith.cmpf olt, %sum, %x : f32
            scf.yield %sum : f32
          }
          return
        }$1""",
    "alias": """
        $0!pair = vector<2xf32>
        func.func @f(%m: memref<!pair>) {
          %v«: !pair» = memref.load %m[] : memref<!pair>
          %w = arith.negf %v : !pair
          return
        }$1""",
    "only in the range": """
        %a = gpu.thread_id x
        $0%b«: index» = gpu.thread_id x$1
        %c = gpu.thread_id x""",
}


@pytest.mark.parametrize("text", HINTS.values(), ids=HINTS)
def test_hints(text):
    document, span = opened(re.sub("«.*?»", "", text))
    edits = [Edit(offset, offset, f"«{label}»") for offset, label in inlay_hints(document, span)]
    assert apply_edits(document.text, edits) == without_cursor(text)


def test_only_the_range_of_a_long_file_is_read():
    function = "func.func @f{}() {{\n  %x = gpu.thread_id x\n  return\n}}\n"
    text = "".join(map(function.format, range(500)))
    document = Document(text, dialects.upstream(), piece_size=200)
    assert len(inlay_hints(document, Span(text.index("@f300"), text.index("@f330")))) == 30
    assert not document.is_read

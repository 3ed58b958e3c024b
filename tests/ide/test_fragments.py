"""The hover of an op whose matrices are spread over lanes."""

import re

import pytest

from mlir_lens.ide.hover import hover
from tests.ide.fixtures import at_cursor
from tests.support import SAMPLES

MMA = """func.func @f(%a: vector<4x2xf16>, %b: vector<2x2xf16>, %c: vector<2x2xf32>) {
  %d = nvgpu.mma.sy$0nc(%a, %b, %c) {mmaShape = [16, 8, 16]}
      : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
  return
}"""
MFMA = """func.func @f(%a: vector<4xf16>, %c: vector<16xf32>) {
  %d = amdgpu.mf$0ma 32x32x8 %a * %a + %c blgp = none : vector<4xf16>, vector<4xf16>, vector<16xf32>
  return
}"""
LDMATRIX = """func.func @f(%m: memref<32x8xf16, 3>, %i: index) {
  %d = nvgpu.ldmat$0rix %m[%i, %i] {numTiles = 4 : i32, transpose = true} : memref<32x8xf16, 3> -> vector<4x2xf16>
  return
}"""


def hovered(text):
    return at_cursor(hover, text)[1].markdown


def test_a_product_shows_each_matrix():
    shown = hovered(MMA)
    assert "row    = 8 * (i / 2 % 2) + lane / 4\ncolumn = 8 * (i / 4) + 2 * (lane % 4) + i % 2\n" in shown
    assert re.search(r"\n +31 +\(7, 6-7\) +\(15, 6-7\) +\(7, 14-15\) +\(15, 14-15\)\n", shown)
    assert "B, 16x8 `f16`" in shown
    assert "C and D, 16x8 `f32`" in shown


@pytest.mark.parametrize("text", [MMA, MFMA, LDMATRIX])
def test_the_formulas_give_the_tables(text):
    drawings = re.findall(r"```text\n(.*?)\n\nlane +(.*?)\n(.*?)\n```", hovered(text), re.DOTALL)
    assert drawings
    for formulas, heading, rows in drawings:
        expressions = [line.partition("=")[2].replace("/", "//") for line in formulas.splitlines()]
        for row in rows.splitlines():
            for i, cell in zip(re.findall(r"i=(\d+)", heading), re.findall(r"\((.*?)\)", row), strict=True):
                place = [eval(each, {"lane": int(row.split()[0]), "i": int(i)}) for each in expressions]
                assert place == [int(span.partition("-")[0]) for span in cell.split(", ")]


def test_an_op_that_does_not_verify_shows_no_layout():
    assert "Which lane holds" not in hovered(MMA.replace("[16, 8, 16]", "[16, 8, 8]"))


def test_a_warpgroup_shows_its_accumulator():
    text = (SAMPLES / "tensor-cores/warp-specialized.mlir").read_text()
    shown = hovered(text.replace("warpgroup.mma %left", "warpgroup.m$0ma %left"))
    assert "C and D, 64x64 `f32`" in shown
    assert re.search(r"\n +127 +\(55, 6-7\) +\(63, 6-7\) +\(55, 14-15\)", shown)

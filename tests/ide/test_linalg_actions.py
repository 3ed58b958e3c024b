"""The code actions on a linalg op. The simulator runs the text before and after each."""

import re

import pytest

from mlir_lens.text.edits import apply_edits
from tests.ide.test_transformations import offers, reason
from tests.support import mlir_lens, mlir_opt

MATMUL = """\
func.func @f(%a: tensor<5x3xi32>, %b: tensor<3x6xi32>, %c: tensor<5x6xi32>) -> tensor<5x6xi32> {
  // C += A * B
  %product = $0linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x6xi32>)
      outs(%c : tensor<5x6xi32>) -> tensor<5x6xi32>  // the hot spot
  return %product : tensor<5x6xi32>
}
"""
WINDOW = """\
func.func @f(%image: memref<1x?x2xi32>, %filter: memref<2x2x1xi32>, %out: memref<1x?x1xi32>) {
  // every other pixel
  $0linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%image, %filter : memref<1x?x2xi32>, memref<2x2x1xi32>) outs(%out : memref<1x?x1xi32>)
  return
}
"""
INDICES = """\
func.func @f(%x: tensor<1x7xindex>, %sums: tensor<1x5xindex>) -> tensor<1x5xindex> {
  %weighted = $0linalg.generic {
      indexing_maps = [affine_map<(b, k, i) -> (b, i + 2)>, affine_map<(b, k, i) -> (k, i)>,
                       affine_map<(b, k, i) -> (b, i)>],
      iterator_types = ["parallel", "reduction", "parallel"]}
      ins(%x, %sums : tensor<1x7xindex>, tensor<1x5xindex>) outs(%sums : tensor<1x5xindex>) {
  ^bb0(%each: index, %unused: index, %sum: index):
    %place = linalg.index 2 : index  // counts from 0
    %term = arith.muli %each, %place : index
    %next = arith.addi %sum, %term : index
    linalg.yield %next : index
  } -> tensor<1x5xindex>
  return %weighted : tensor<1x5xindex>
}
"""
SOFTMAX = """\
func.func @f(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %y = $0linalg.softmax dimension(0) ins(%x : tensor<3x4xf32>) outs(%x : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}
"""
STENCIL = """\
!from = memref<4x4xi32, strided<[9, 1], offset: 1>>
!to = memref<4x4xi32, strided<[9, 1], offset: 9>>
func.func @f(%a: memref<9x9xi32>) {
  %x = memref.subview %a[0, 1] [4, 4] [1, 1] : memref<9x9xi32> to !from
  %y = memref.subview %a[1, 0] [4, 4] [1, 1] : memref<9x9xi32> to !to
  $0linalg.copy ins(%x : !from) outs(%y : !to)
  return
}
"""
TOTAL = """\
func.func @f(%x: tensor<4x6xi32>, %start: tensor<i32>) -> tensor<i32> {
  %total = $0linalg.reduce { arith.addi } ins(%x : tensor<4x6xi32>) outs(%start : tensor<i32>) dimensions = [0, 1]
  return %total : tensor<i32>
}
"""
POWERS = """\
func.func @f(%a: tensor<2x2xi32>, %v: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %last = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %v) -> tensor<2xi32> {
    %y = linalg.matvec ins(%a, %x : tensor<2x2xi32>, tensor<2xi32>) outs(%x : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %y : tensor<2xi32>
  }
  return %last : tensor<2xi32>
}
"""
EVERYWHERE = {"interchange", "tile", "to_loops", "map"}


@pytest.mark.parametrize(
    ("text", "arguments", "names"),
    [
        (MATMUL, ["iota"] * 3, {*EVERYWHERE, "generalize", "tile_all"}),
        (WINDOW, ["iota@1x40x2", "iota", "iota@1x19x1"], {*EVERYWHERE, "generalize", "drop_units"}),
        (INDICES, ["iota"] * 2, {*EVERYWHERE, "drop_units"}),
        (SOFTMAX, ["iota"], {"decompose"}),
        (STENCIL.replace("[1, 0]", "[4, 0]").replace("offset: 9", "offset: 36"), ["iota"], {*EVERYWHERE, "generalize"}),
        (TOTAL, ["iota", "1"], {*EVERYWHERE, "generalize", "tile_all"} - {"tile"}),
    ],
    ids=["matmul", "window", "indices", "softmax", "disjoint views", "total"],
)
def test_each_action_keeps_the_results_the_names_and_the_comments(text, arguments, names):
    def results(program):
        flags = [part for each in arguments for part in ("--arg", each)]
        printed = mlir_lens("run", "-", "--kernel", "f", *flags, stdin=program).checked()
        return re.sub(r"(\.\d{4})\d+", r"\1", printed)

    found, source = offers(text), text.replace("$0", "")
    assert {name.partition(".")[0] for name in found} == names
    expected, texts = results(source), [apply_edits(source, offer.edits()) for offer in found.values()]
    for changed in texts:
        assert changed != source
        assert results(changed) == expected, changed
        assert sorted(re.findall("//.*", changed)) == sorted(re.findall("//.*", source))
        assert set(re.findall(r"%\w+", changed)) >= set(re.findall(r"(%\w+) =", source))
    mlir_opt("--split-input-file", stdin="\n// -----\n".join(texts)).checked()


def test_an_index_that_runs_backwards_cannot_be_tiled():
    assert "does not grow steadily" in reason("tile.4", INDICES.replace("i + 2", "6 - i"))


@pytest.mark.parametrize("action", ["tile.2", "interchange.0", "map"])
def test_an_in_place_stencil_keeps_its_order(action):
    assert "%y and another use it as one of %x; their distance is 1 in i and -1 in j" in reason(action, STENCIL)


@pytest.mark.parametrize("action", ["tile_all.4", "interchange.0"])
def test_a_reduction_that_is_no_sum_keeps_its_order(action):
    assert "two iterations update one element of %start" in reason(action, TOTAL.replace("addi", "subi"))


def test_unrolling_may_leave_no_loop():
    changed = apply_edits(POWERS, offers(POWERS.replace("scf.for", "$0scf.for"))["unroll"].edits())
    assert changed.count("linalg.matvec") == 3


def test_a_tensor_that_the_body_indexes_is_copied_for_the_kernel():
    text = INDICES.replace("arith.muli %each, %place : index", "tensor.extract %x[%unused, %place] : tensor<1x7xindex>")
    mapped = apply_edits(text.replace("$0", ""), offers(text)["map"].edits())
    assert "tensor.extract %weighted_table[" in mapped
    assert mapped.count("gpu.dealloc") == 3


def test_an_op_with_an_error_offers_nothing():
    assert not offers(MATMUL.replace("3x6xi32", "4x6xi32"))

"""The fix that pads a buffer."""

import pytest

from mlir_lens.ide.actions import Effort, actions_at
from mlir_lens.text.edits import apply_edits
from tests.costs.kernels import TRANSPOSE, costs, kernel
from tests.ide.fixtures import opened
from tests.support import mlir_lens, mlir_opt

TILE = "memref<32x32xf32, 3>"
VIEWS = """\
#shared = #gpu.address_space<workgroup>
!tile = memref<32x32xf32, #shared>
gpu.module @kernels {
  memref.global "private" @second : !tile
  func.func private @column(%from: !tile, %x: index, %y: index) -> f32 {
    %moved = $0memref.load %from[%x, %y] : !tile  // slow
    return %moved : f32
  }
  gpu.func @transpose(%data: memref<32x32xf32>) workgroup(%first: !tile)
      kernel attributes {known_block_size = array<i32: 32, 32, 1>} {
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %second = memref.get_global @second : !tile
    %element = memref.load %data[%y, %x] : memref<32x32xf32>
    %row = memref.subview %first[%y, 0] [1, 32] [1, 1] : !tile to memref<32xf32, strided<[1], offset: ?>, #shared>
    memref.store %element, %row[%x] : memref<32xf32, strided<[1], offset: ?>, #shared>
    %any = memref.cast %second : !tile to memref<?x32xf32, #shared>
    memref.store %element, %any[%y, %x] : memref<?x32xf32, #shared>
    gpu.barrier
    %low = memref.subview %second[16, 0] [16, 32] [1, 1] : !tile to memref<16x32xf32, strided<[32, 1], offset: 512>, #shared>
    %zero = arith.constant 0 : index
    %edge = memref.load %low[%zero, %x] : memref<16x32xf32, strided<[32, 1], offset: 512>, #shared>
    %a = func.call @column(%first, %x, %y) : (!tile, index, index) -> f32
    %b = func.call @column(%second, %x, %y) : (!tile, index, index) -> f32
    %sum = math.fma %a, %b, %edge : f32
    memref.store %sum, %data[%y, %x] : memref<32x32xf32>
    gpu.return
  }
}
"""  # noqa: E501


def padded(text):
    document, span = opened(text)
    assert [each.message for each in document.diagnostics() if each.severity == "error"] == []
    fixes = [
        each for each in actions_at(document, span, ["quickfix"], Effort.ALL_TRIED) if each.title.startswith("Pad")
    ]
    return apply_edits(document.text, fixes[0].edits) if fixes else None


def with_tile(*ops, buffer=TILE, **options):
    column = f"$0memref.load %s[%t, %zero] : {buffer}"
    return kernel("%zero = arith.constant 0 : index", column, *ops, buffer=buffer, block="32, 1, 1", **options)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_spelling_of_the_type_changes(newline):
    text = TRANSPOSE.replace("\n", newline)
    assert padded(text.replace("%moved =", "$0%moved =")) == text.replace("32x32xf32, #gpu", "32x33xf32, #gpu")


def test_aliases_views_callees_and_globals_follow():
    old, new = VIEWS.replace("$0", ""), padded(VIEWS)
    changed = old.replace("32x32xf32, #shared", "32x33xf32, #shared").replace("?x32", "?x33")
    assert new == changed.replace("[32, 1], offset: 512", "[33, 1], offset: 528")
    mlir_opt(stdin=new).checked()
    assert (costs(old)[0], costs(new)[0]) == (32, 1)
    assert mlir_lens("run", "-", stdin=new).checked() == mlir_lens("run", "-", stdin=old).checked()


def test_another_buffer_of_the_type_is_left_alone():
    text = "!tile = " + TILE + "\n" + with_tile("memref.load %other[%zero, %t] : !tile", buffer="!tile")
    text = text.replace("workgroup(", "workgroup(%other: !tile, ")
    new = "memref<32x33xf32, 3>"
    assert padded(text) == text.replace("$0", "").replace("%s: !tile", f"%s: {new}").replace(
        "%zero] : !tile", f"%zero] : {new}"
    )


def test_buffers_that_take_turns_are_both_padded():
    loop = f"""%other = memref.alloc() : {TILE}
    %last:2 = scf.for %k = %zero to %t step %t iter_args(%a = %s, %b = %other) -> ({TILE}, {TILE}) {{
      scf.yield %b, %a : {TILE}, {TILE}
    }}
    memref.dealloc %other : {TILE}""".replace("step %t", "step %one")
    text = with_tile("%one = arith.constant 1 : index", loop)
    assert padded(text) == text.replace("$0", "").replace("32x32", "32x33")


def test_a_wide_access_stays_aligned():
    wide = f"vector.load %s[%zero, %zero] : {TILE}, vector<4xf32>"
    column = with_tile().replace("memref.load", "vector.load").replace(f"] : {TILE}", f"] : {TILE}, vector<4xf32>")
    assert "32x36xf32" in padded(column)
    assert padded(with_tile(wide.replace("[%zero", "[%t"))) is None


@pytest.mark.parametrize(
    "op",
    [
        f"memref.dim %s, %zero : {TILE}",
        f"memref.collapse_shape %s [[0, 1]] : {TILE} into memref<1024xf32, 3>",
        f"memref.copy %s, %given : {TILE} to memref<32x32xf32>",
        f"vector.load %s[%zero, %t] : {TILE}, vector<2xf32>",  # the last lane runs into the next row
        f"%f = arith.constant 0.0 : f32 vector.transfer_read %s[%zero, %t], %f : {TILE}, vector<2xf32>",
        f"%u = affine.apply affine_map<(t) -> (31 - t)>(%t) memref.load %s[%t, %u] : {TILE}"  # these would be worse
        + "".join(
            f" %u{n} = affine.apply affine_map<(t) -> ((t * {n}) mod 32)>(%t) memref.load %s[%t, %u{n}] : {TILE}"
            for n in range(1, 32, 2)
        ),
    ],
)
def test_nothing_is_offered_that_changes_the_meaning_or_costs_more(op):
    assert padded(with_tile(op, arguments="%given: memref<32x32xf32>")) is None


def test_the_limit_on_workgroup_memory_holds():
    assert padded(with_tile(buffer="memref<372x32xf32, 3>"))
    assert padded(with_tile(buffer="memref<373x32xf32, 3>")) is None

"""Lines and dumps that repeat earlier ones are not read again, which must change nothing."""

import re

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.hover import hover
from mlir_lens.syntax.tree.items import OpItem
from tests.support import REPOSITORY

ODD_LINES = """\
#map = affine_map<(d0) -> (d0 + 1)>
!buffer = memref<8xf32>
func.func @f(%x: i32, %i: index, %data: !buffer) {
  %a = "arith.addi"(%x, %x) : (i32, i32) -> i32 loc(#there)
  %b = my.op %a, %x {note = "50% // off"} : !my.type<3>
  %c = my.op %b,
  %d = affine.apply #map(%i)
  %e = memref.load %data[%d] : !buffer
  %all = vector.splat %e : vector<4xf32>
  my.last %all
  return
}
#there = loc("a.py":1:2)
"""
PARTS = ("reading", "result_types", "operands", "attributes", "regions", "location")
FILES = [*sorted((REPOSITORY / "tests/syntax/foreign").glob("*.mlir")), REPOSITORY / "samples/mistakes.mlir"]


def items(chunk):
    def form(item):
        return isinstance(item, OpItem) and {**{name: getattr(item.form, name) for name in PARTS}, "op": item.op.name}

    return [(each.length, each.names, each.offsets, each.traces, form(each)) for each in chunk.source.root.walk()]


def read_after(earlier, text):
    document = Document(f"// RUN: mlir-opt --split-input-file\n{earlier}\n// -----\n{text}", dialects.upstream())
    return items(document.chunks[-1])


@pytest.mark.parametrize("text", [ODD_LINES, *(path.read_text().split("// -----")[-1] for path in FILES)], ids=len)
def test_a_line_is_read_alike_whatever_names_it_had_earlier(text):
    text = text.replace("RUN:", "")
    renamed = re.sub(r"%(?=[a-z])", "%longer_", text)
    assert read_after(renamed, text) == read_after("", text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("memref<8xf32>", "memref<4xf16>"),
        ("#map = ", "#other = "),
        ("  %d = ", "    %x\n  %d = "),
        ("  return", "  with %x"),
    ],
)
def test_a_line_is_read_anew_where_its_aliases_or_its_next_line_differ(old, new):
    text = ODD_LINES.replace(old, new)
    assert read_after(ODD_LINES, text) == read_after("", text)


KERNEL = """\
gpu.module @kernels {
  gpu.func @shift(%data: memref<4xi32>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %lane = gpu.thread_id x
    %one = arith.constant 1 : i32
    %width = arith.constant 4 : i32
    %moved, %valid = gpu.shuffle up %one, %one, %width : i32
    memref.store %moved, %data[%lane] : memref<4xi32>
    my.op
    gpu.return
  }
}
"""


def test_equal_dumps_get_the_same_warnings_each_in_its_place():
    titles = ["A" * 300, "B", "C Failed", "D", "E" * 500]
    dumps = [KERNEL, KERNEL, KERNEL.replace("4 : i32", "4 : i8"), KERNEL, KERNEL]
    log = "".join(
        f"// -----// IR Dump After {title} //----- //\n{dump}\n" for title, dump in zip(titles, dumps, strict=True)
    )
    shared, unshared = (Document(log, dialects.upstream()) for _ in range(2))
    assert len(unshared.chunks) == 5  # which reads them all
    found = shared.diagnostics()
    assert found == unshared.diagnostics()
    assert [shared.buffer.line_of(each.span.start) for each in found if each.code == "undefined-lane"] == [
        6,
        19,
        45,
        58,
    ]


def test_the_first_hover_in_a_long_function_reads_little_of_it_and_claims_no_more_than_it_knows():
    body = "".join(f"    %v{n} = arith.addi %v{n - 1}, %v{max(n - 40, 0)} : i32\n" for n in range(1, 1000))
    text = f"gpu.module @m {{\n  gpu.func @long(%v0: i32) kernel {{\n{body}    gpu.return\n  }}\n}}\n"
    document, offset = Document(text, dialects.upstream(), piece_size=1000), text.index(", %v460") + 3
    early = hover(document, offset).markdown
    assert "%v460 : i32" in early and "%v460 = arith.addi" in early and "niform" not in early
    assert document.chunks[0].source.items_read < 300
    assert document.diagnostics() == []
    assert hover(document, offset).markdown.startswith(early + "\n\n**Uniform")


ORDERED = """\
gpu.module @kernels {
  memref.global "private" @tile : memref<64xindex, #gpu.address_space<workgroup>>
  gpu.func @swap(%out: memref<64xindex>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %id = gpu.thread_id x
    %one = arith.constant 1 : index
    %zero = arith.constant 0 : index
    %other = arith.xori %id, %zero : index
    %tile = memref.get_global @tile : memref<64xindex, #gpu.address_space<workgroup>>
    memref.store %id, %tile[%id] : memref<64xindex, #gpu.address_space<workgroup>>
    %got = memref.load %tile[%other] : memref<64xindex, #gpu.address_space<workgroup>>
    memref.store %got, %out[%id] : memref<64xindex>
    gpu.return
  }
}
"""


@pytest.mark.parametrize(("old", "new"), [("%id, %zero", "%id, %one"), ("constant 0", "constant 2")])
def test_a_kernel_that_repeats_but_for_one_part_is_examined_for_races_again(old, new):
    racing = ORDERED.replace(old, new)
    dumps = [ORDERED, ORDERED.replace("%got", "%read"), racing, racing.replace("%got", "%read")]
    document = Document(
        "".join(f"// -----// IR Dump After A //----- //\n{each}" for each in dumps), dialects.upstream()
    )
    document.is_thorough = True
    lines = [document.buffer.line_of(each.span.start) for each in document.diagnostics() if each.code == "race"]
    assert [line // (ORDERED.count("\n") + 1) for line in lines] == [2, 3]

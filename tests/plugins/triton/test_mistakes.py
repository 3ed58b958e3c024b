"""Each mistake is one edit to accepted.mlir. The `triton` wheel rejects every such text."""

import json
import re
from pathlib import Path

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.text.edits import Edit
from tests.support import REPOSITORY, mlir_lens, program

MODULES = Path(__file__).with_name("accepted.mlir").read_text().split("// -----\n")
INVALID, RANK, THREADS, MISMATCH = "invalid-layout", "layout-rank", "layout-threads", "layout-mismatch"
MISTAKES = [
    # The old text, the new text, the code, and a part of the first line that gets a warning.
    ("sizePerThread = [4], ", "sizePerThread = [3], ", INVALID, "%flat ="),
    ("order = [2, 1, 0]", "order = [2, 1, 1]", INVALID, "%both ="),
    ("threadsPerWarp = [8, 4, 1]", "threadsPerWarp = [8, 4]", INVALID, "%both ="),
    ("dim = 0, parent = #tile", "dim = 2, parent = #tile", INVALID, "%sums ="),
    ("dim = 0, parent = #tile", "dim = -1, parent = #tile", INVALID, "%sums ="),
    ("warp = [[8, 0], [16, 0]]", "warp = [[8, 0], [8, 0]]", INVALID, "%same ="),
    ("opIdx = 1", "opIdx = 2", INVALID, "%b ="),
    ("#mfma, kWidth = 4", "#mfma", INVALID, "%a ="),
    ("opIdx = 0, parent = #mma", "opIdx = 1, parent = #mma", INVALID, "tt.func"),
    ("warpsPerCTA = [4, 1], instrShape", "warpsPerCTA = [3, 1], instrShape", INVALID, "%d ="),
    ("maxPhase = 8, order = [1, 0]", "maxPhase = 8, order = [0, 0]", INVALID, "%stages ="),
    ("tensor<32x64xf16, #right>\n", "tensor<32x64xf16, #staged>\n", INVALID, "%b ="),
    ("tensor<512xf32, #line>", "tensor<512xf32, #tile>", RANK, "%flat ="),
    ("maxPhase = 8, order = [1, 0]", "maxPhase = 8, order = [0]", RANK, "%stages ="),
    ("warpsPerCTA = [4, 1], instrShape", "warpsPerCTA = [4], instrShape", RANK, "%d ="),
    ('per-warp" = 64', 'per-warp" = 32', THREADS, "%a ="),
    (', "ttg.threads-per-warp" = 64 : i32', "", THREADS, "%a ="),
    ('num-ctas" = 1', 'num-ctas" = 0', THREADS, "%range ="),
    ('num-ctas" = 2', 'num-ctas" = 4', THREADS, "%in_helper ="),
    ('4 : i32, ttg.target = "cuda:90"', '8 : i32, ttg.target = "cuda:90"', THREADS, "%d ="),
    ('true, "ttg.num-warps" = 1 : i32', "true", THREADS, "%in_helper ="),
    ("num_warps(2)", "num_warps(4)", THREADS, "%in_first ="),
    ("num_warps(1)", "num_warps(2)", THREADS, "%in_second ="),
    ("array<i32: 2>", "array<i32: 4>", THREADS, "%in_generic ="),
    ("tensor<256xf32, #four>", "tensor<256xf32, #two>", THREADS, "%in_default ="),
    ("%last, %mask :", "%other, %mask :", MISMATCH, "tt.store"),
    ("%last, %mask :", "%last, %other_mask :", MISMATCH, "tt.store"),
    ("%carried, %even", "%carried, %same", MISMATCH, "%chosen ="),
    ("%carried = %x", "%carried = %other", MISMATCH, "%last ="),
    ("%chosen : tensor<32x16xf32, #tile>", "%other : tensor<32x16xf32, #turned>", MISMATCH, "%last ="),
    ("%odd : tensor<32x16xf32, #respelt>", "%other : tensor<32x16xf32, #turned>", MISMATCH, "tt.return"),
    ("tensor<32x16xf16, #tile>", "tensor<32x16xf16, #turned>", MISMATCH, "%half ="),
    ("-> tensor<32x16xi32, #respelt>", "-> tensor<32x16xi32, #bases>", MISMATCH, "%bits ="),
    ("dim = 1", "dim = 0", MISMATCH, "%column ="),
    ("tensor<16xf32, #columns>", "tensor<16xf32, #rows>", MISMATCH, "%sums ="),
    ("#tile> -> tensor<32x16xi32, #tile>", "#tile> -> tensor<32x16xi32, #turned>", MISMATCH, "%offsets ="),
    ("tensor<16x32xf32, #turned>", "tensor<16x32xf32, #tile>", MISMATCH, "%turned ="),
    ("sizePerThread = [4], ", "sizePerThread = [2], ", MISMATCH, "%flat ="),
    ("[1, 4, 2], threadsPerWarp = [8, 4, 1]", "[1, 4, 1], threadsPerWarp = [4, 4, 2]", MISMATCH, "%both ="),
    ("#pairs> -> tensor<32x16xf32, #respelt>", "#pairs> -> tensor<32x16xf32, #turned>", MISMATCH, "tt.split"),
    ("#tile>) -> tensor<32x16xf32, #tile>", "#tile>) -> tensor<32x16xf32, #turned>", MISMATCH, "%picked ="),
    ("opIdx = 1", "opIdx = 0", MISMATCH, "%c ="),
    ("#reordered, kWidth = 4", "#reordered, kWidth = 8", MISMATCH, "%c ="),
    ("{isTransposed = true", "{isTransposed = false", MISMATCH, "%c ="),
    ("#ttg.dot_op<{opIdx = 0, parent = #mma, kWidth = 2}>", "#mma", MISMATCH, "%d ="),
]
MISTAKES_OF_ONE_LINE = [
    # No other line gets a warning, though other ops have that layout or that value.
    ("maxPhase = 2, order = [1, 0]", "maxPhase = 2, order = [1, 1]", "@flows"),
    ("dim = 0, parent = #across", "dim = 0, parent = #by_rows", "%line ="),
    ("[2, 16], warpsPerCTA = [2, 2]", "[2, 16], warpsPerCTA = [2, 4]", "%line ="),
    ("%v, %v : tensor<64x64xf16, #along>", "%v, %v : tensor<64x64xf16, #down>", "%sum ="),
    ("%seed : f16 -> tensor<64x64xf16, #along>", "%seed : f16 -> tensor<64x64xf16, #down>", "%sum ="),
    ("(%more) %before : tensor<64x64xf16, #along>", "(%more) %w : tensor<64x64xf16, #down>", "%looped ="),
    ("yield %after : tensor<64x64xf16, #along>", "yield %w : tensor<64x64xf16, #down>", "%looped ="),
    ("@called(%sum) : (tensor<64x64xf16, #along>)", "@called(%w) : (tensor<64x64xf16, #down>)", "tt.call"),
    ("#along>) -> tensor<64x64xf16, #down>\n", "#along>) -> tensor<64x64xf16, #along>\n", "tt.call"),
    ("^next(%passed: tensor<64x64xf16, #along>", "^next(%passed: tensor<64x64xf16, #down>", "cf.br"),
    (
        "%in_registers: tensor<64x64xf16, #left>",
        "%in_registers: tensor<64x64xf16, #ttg.dot_op<{opIdx = 0, parent = #mma, kWidth = 3}>>",
        "%d =",
    ),
    (": %sum, %w :", ": %sum, %v :", "tt.print"),
    ("%captured: tensor<64x64xf16, #along>", "%captured: tensor<64x64xf16, #down>", "ttg.warp_specialize"),
    ("-> !ttg.memdesc<64x64xf16, #padded", "-> !ttg.memdesc<64x64xf16, #by_rows", "%stage ="),
    ("#by_columns, #smem, mutable>", "#by_rows, #smem, mutable>", "%view ="),
    ("#by_rows, #smem, mutable>  // stored", "#by_columns, #smem, mutable>", "ttg.local_store"),
    ("!ttg.memdesc<64x64xf16, #by_columns, #smem>", "!ttg.memdesc<64x64xf16, #flat, #smem>", "%fixed ="),
    ("!tt.ptr<f16> -> tensor<64x64xf16, #along>", "!tt.ptr<f16> -> tensor<64x64xf16, #down>", "%got ="),
]


def edited(old, new):
    (text,) = [text for text in MODULES if old in text]
    assert text.count(old) == 1
    return text.replace(old, new)


def reported(document):
    found = (each for each in document.diagnostics() if each.severity in ("error", "warning"))
    return [(each.code, document.buffer.line_text(document.buffer.line_of(each.span.start))) for each in found]


def reported_in(text):
    return reported(Document(text, dialects.upstream()))


@pytest.mark.parametrize("text", MODULES, ids=range(len(MODULES)))
def test_what_triton_accepts_gets_no_warning(text):
    assert reported_in(text) == reported_in(text.replace("\n", "\r\n")) == []


@pytest.mark.parametrize(("old", "new", "code", "line"), MISTAKES)
def test_a_mistake_is_reported_at_its_op(old, new, code, line):
    found = reported_in(edited(old, new))
    assert line in found[0][1]
    assert code in [each for each, text in found if line in text]


@pytest.mark.parametrize(("old", "new", "line"), MISTAKES_OF_ONE_LINE)
def test_one_mistake_gives_one_warning(old, new, line):
    assert [line in text for _, text in reported_in(edited(old, new))] == [True]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("sizePerThread = [4], ", "sizePerThread = [3], skew = 1, "),
        ("#turned = #ttg.blocked", "#turned = #ttg.future"),
        ("#tile = #ttg.blocked<{", "#tile = #ttg.blocked<{skew = 1, "),
        ("{isTransposed = true, version = 3", "{isTransposed = true, version = 5"),
        ("<512xf32, #line>", "<500xf32, #line>"),
        (
            "%x : tensor<32x16xf32, #tile> -> tensor<512",
            "%other allow_reorder : tensor<32x16xf32, #turned> -> tensor<512",
        ),
        ("@jobs(%x: f32) {\n", "@jobs(%x: f32) {\n    %half_typed\n"),
        ("    ttg.warp_specialize(%x)", "    ttg.future_split(%x)"),
        ('"ttg.num-warps" = 4 : i32, "ttg.threads-per-warp" = 64 : i32', 'ttg.target = "hip:gfx942"'),
    ],
)
def test_what_we_do_not_know_is_never_a_finding(old, new):
    assert reported_in(edited(old, new)) == []


def test_a_layout_that_many_ops_have_is_reported_once():
    text = edited("warpsPerCTA = [1, 4]", "warpsPerCTA = [1, 8]")
    assert [line.split()[0] for code, line in reported_in(text) if code == THREADS] == ["%other"]


def test_an_edit_gives_what_a_fresh_reading_gives():
    for old, new, _, _ in MISTAKES[::6]:
        (text,) = [text for text in MODULES if old in text]
        document, start = Document(text, dialects.upstream()), text.index(old)
        assert reported(document) == []
        document.apply(Edit(start, start + len(old), new))
        assert reported(document) == reported_in(document.text) != []


def test_each_code_has_a_section_in_the_docs():
    sections = re.findall(r"^### ([a-z-]+)$", (REPOSITORY / "docs/triton.md").read_text(), re.MULTILINE)
    assert set(sections) == {code for _, _, code, _ in MISTAKES}


def test_the_warnings_hold_where_a_project_defines_the_ops(tmp_path, monkeypatch):
    program("llvm-tblgen-22")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "mlir-lens.toml").write_text('[dialects]\ntablegen = ["Ops.td"]\n')
    (tmp_path / "Ops.td").write_text("""
        include "mlir/IR/OpBase.td"
        def Triton : Dialect { let name = "tt"; let cppNamespace = "tt"; }
        def Expand : Op<Triton, "expand_dims"> {
          let arguments = (ins AnyRankedTensor:$src, I32Attr:$axis);
          let results = (outs AnyRankedTensor:$result);
          let assemblyFormat = "$src attr-dict `:` type($src) `->` type($result)";
        }
    """)
    aliases = "".join(re.findall(r"^#(?:tile|rows) =.*\n", MODULES[0], re.MULTILINE))
    ops = [
        f"  %y{number} = tt.expand_dims %x {{axis = {axis}}} : tensor<1xi32, #rows> -> tensor<1x1xi32, #tile>\n"
        for number, axis in enumerate(["1 : i32", "0 : i32", "1.0"])
    ]
    (tmp_path / "kernel.mlir").write_text(
        f"{aliases}func.func @f(%x: tensor<1xi32, #rows>) {{\n{''.join(ops)}  return\n}}"
    )
    found = json.loads(mlir_lens("check", "--trust", "--format", "json", tmp_path / "kernel.mlir").output)
    assert [(each["line"], each["code"]) for each in found if each["severity"] != "hint"] == [(5, MISMATCH), (6, None)]

"""Hovers and hints. conversions.jsonl says what the `triton` wheel generates for each conversion."""

import json
import lzma
import re
from pathlib import Path

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.hover import hover
from mlir_lens.ide.locations import file_locations_at
from mlir_lens.ide.plugin_help import plugin_hints
from mlir_lens.text.edits import Span
from tests.ide.fixtures import at_cursor
from tests.support import shared

TABLE = [json.loads(line) for line in Path(__file__).with_name("conversions.jsonl").read_text().splitlines()]
ALIASES = """
#tile = #ttg.blocked<{sizePerThread = [1, 8], threadsPerWarp = [8, 4], warpsPerCTA = [4, 1], order = [1, 0]}>
#mma = #ttg.nvidia_mma<{versionMajor = 2, versionMinor = 0, warpsPerCTA = [2, 2], instrShape = [16, 8]}>
#staged = #ttg.swizzled_shared<{vec = 4, perPhase = 1, maxPhase = 8, order = [1, 0]}>
#future = #ttg.future<{rows = 2}>
"""


def hints_in(text):
    return [hint for _, hint in plugin_hints(Document(text, dialects.upstream()), Span(0, len(text)))]


def hovered(text):
    return at_cursor(hover, ALIASES + text)[1].markdown


@pytest.mark.parametrize(
    "form",
    ["ttg.convert_layout %x {force} : {before} -> {after}", '"ttg.convert_layout"(%x) {force} : ({before}) -> {after}'],
)
def test_the_hint_on_a_conversion_says_what_triton_generates(form):
    lines = [
        f'%x = "my.value"() : () -> {before}\n%y = '
        + form.format(before=before, after=after, force="{force_warp_shuffle}" * is_forced)
        for before, after, is_forced, _ in TABLE
    ]
    routes = [route for *_, route in TABLE]
    assert len(set(routes)) == 4
    assert [hint.label for hint in hints_in("\n// -----\n".join(lines))] == routes


def test_memory_is_preferred_to_many_shuffles_unless_they_are_forced():
    def line(registers, lanes):
        return f"tensor<128xf32, #ttg.linear<{{register = {registers}, lane = {lanes}, warp = [], block = []}}>>"

    types = f"{line([[1], [2]], [[4], [8], [16], [32], [64]])} -> {line([[32], [64]], [[1], [2], [4], [8], [16]])}"
    plain, forced = hints_in(
        f"%y = ttg.convert_layout %x : {types}\n%z = ttg.convert_layout %x {{force_warp_shuffle}} : {types}"
    )
    assert (plain.label, forced.label) == ("through workgroup memory", "within a warp")
    assert "No element leaves its warp" in plain.tooltip


@pytest.mark.parametrize("result", ["tensor<64x64xf16, #future>", "tensor<32x64xf16, #mma>", "f16", ""])
def test_a_conversion_that_is_not_understood_gets_no_hint(result):
    assert hints_in(f"{ALIASES}%y = ttg.convert_layout %x : tensor<64x64xf16, #tile> -> {result}") == []


def test_a_loaded_value_shows_its_tile_registers_replication_and_access():
    assert (
        "- **Tile:** 32x32, over 4 warps of 32 lanes\n"
        "- **Each thread:** 16 elements, in 8 registers of 32 bits\n"
        "- **Replication:** each element is in 2 threads (2 lanes)\n"
        "- **Widest contiguous access:** 8 elements along axis 1 (128 bits)"
    ) in hovered("%$0x = tt.load %p, %mask : tensor<64x16x!tt.ptr<f16>, #tile>")


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("%x = tt.splat %p : !tt.ptr<i8> -> ten$0sor<32x32x!tt.ptr<i8>, #tile>", "along axis 1 (64 bits)"),
        ("%x = tt.splat %p : !tt.ptr<i8> -> ten$0sor<32x32x!tt.ptr<i8>, #tile>", "8 elements, in 16 registers"),
        ("%$0x = arith.constant dense<true> : tensor<32x32xi1, #tile>", "**Each thread:** 8 elements\n"),
        ("%$0x = tt.make_range : tensor<32xi32, #ttg.slice<{dim = 1, parent = #mma}>>", "(4 lanes in each of 2 warps)"),
        ("%$0x = ttg.local_alloc : () -> !ttg.memdesc<3x64x64xf16, #staged, #ttg.shared_memory>", "8,192 bytes"),
        ("%$0x = ttg.local_alloc : () -> !ttg.memdesc<64x64xf16, #staged, #ttg.shared_memory>", "4 elements along"),
        ("%$0x = tt.splat %y : f16 -> tensor<8xf16, #future>", "`#ttg.future is no layout that we know`"),
        ("%x = tt.splat %y : f16 -> tensor<8x8xf16, #m$0ma>", "Its tile is 32x16, over 4 warps of 32 lanes."),
        ("%x = tt.spl$0at %y : f16 -> tensor<8xf16>", "every element is the given scalar"),
        ("%x = ttg.conv$0ert_layout %y : tensor<8x8xf16, #mma> -> tensor<8x8xf16, #mma>", "**Cost: free.**"),
    ],
)
def test_a_hover_gives_the_fact(text, fact):
    assert fact in hovered(text)


@pytest.mark.parametrize(
    ("op", "type"),
    [
        ("%$0x = tt.load %p : !tt.ptr<f32, 1>", "f32"),
        ("%$0x = tt.load %p : !tt.ptr<tensor<8xf32>>", "tensor<8xf32>"),
        ("%$0x = my.value\ntt.store %p, %v, %x : tensor<8x!tt.ptr<f32>>", "tensor<8xi1>"),
        ("%$0x = tt.addptr %p, %o : !tt.ptr<f32>, i32", "!tt.ptr<f32>"),
        ("%$0x = tt.dot %a, %b, %c : tensor<8x4xf16> * tensor<4x8xf16> -> tensor<8x8xf32>", "tensor<8x8xf32>"),
        ("%y, %$0x = tt.split %p : tensor<8x2xf32> -> tensor<8xf32>", "tensor<8xf32>"),
        ("%$0x = tt.call @f(%p) : (i32) -> i64", "i64"),
        ("%$0x = amdg.buffer_load %p[%o] : tensor<8xf32>", "tensor<8xf32>"),
        (
            "%$0x = ttg.async_copy_global_to_local %p, %b : tensor<8x!tt.ptr<f32>> -> <8xf32, #staged>",
            "!ttg.async.token",
        ),
        ("%$0x = ttg.future %p : i32 -> i64", None),
    ],
)
def test_a_value_gets_its_type_from_the_text_of_its_op(op, type):
    assert hovered(op).splitlines()[1] == (f"%x : {type}" if type else "%x")


@pytest.mark.parametrize("log", ["triton-matmul-sm90", "triton-softmax-gfx942"])
def test_every_op_of_a_real_log_has_docs(log):
    text = lzma.decompress(shared(f"logs/{log}.mlir.xz").read_bytes()).decode()
    names = set(re.findall(r'^ *(?:%[^=\n]*= )?"?((?:tt|ttg|ttng|amdg|nvg)\.[\w.]+)', text, re.MULTILINE))
    assert len(names) > 10
    assert [name for name in names if "is not known" in hovered(f"{name[:1]}$0{name[1:]}")] == []


def test_a_location_leads_to_the_python_lines_of_the_callee_and_its_caller():
    text = """
        #loc = loc("src/kernel.py":9:1)
        tt.func @kernel() {
          tt.return loc(#lo$0c4)
        } loc(#loc)
        #loc1 = loc("src/standard.py":203:12)
        #loc2 = loc("total"(#loc))
        #loc3 = loc(callsite(#loc1 at #loc2))
        #loc4 = loc(fused<"scope">[#loc3])
    """
    _, places = at_cursor(file_locations_at, text)
    assert [(place.file, place.line) for place in places] == [("src/standard.py", 203), ("src/kernel.py", 9)]


def test_a_padded_buffer_shows_its_gaps_which_limit_an_access():
    padded = "#ttg.padded_shared<[16:+4, 64:+8] {order = [0, 1], shape = [32, 8]}>"
    assert (
        "- **Each buffer:** 32x8, which takes 512 bytes\n"
        "- **Gaps on top of that:** 4 elements after every 16, and 8 elements after every 64\n"
        "- **Widest contiguous access:** 16 elements along axis 0 (256 bits)"
    ) in hovered(f"%$0b = ttg.local_alloc : () -> !ttg.memdesc<2x32x8xf16, {padded}, #ttg.shared_memory>")


@pytest.mark.parametrize("pointer", ["", "!tt.ptr<f16> -> "])
def test_a_buffer_load_gives_its_tensor_in_either_syntax(pointer):
    assert "**Tile:** 32x32" in hovered(f"%$0x = amdg.buffer_load %p[%at] : {pointer}tensor<64x16xf16, #tile>")


def test_an_alias_is_written_out_only_if_it_names_another():
    assert "Stands for" not in hovered("#$0own = #ttng.tensor_memory_encoding<blockM = 128>")
    assert "Blackwell" in hovered("#$0own = #ttng.tensor_memory_encoding<blockM = 128>")
    assert "Stands for" in hovered("#$0rows = #ttg.slice<{dim = 1, parent = #tile}>")


def test_the_hint_on_an_unknown_dialect_says_who_checks_it():
    hints = Document(f"{ALIASES}my.op", dialects.upstream()).diagnostics()
    assert [hint.message.partition(", so ")[2] for hint in hints] == [
        "only the plug-in 'triton' checks it",
        "its ops, types and attributes are not checked",
    ]

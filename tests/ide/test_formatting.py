import re
import textwrap

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.formatting import formatting_edits
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import opened
from tests.support import SAMPLES, mlir_opt, upstream_test
from tools.oracle import GENERIC

DIVIDER = "\n// -----\n"


def formatted(text, **options):
    return apply_edits(text, formatting_edits(Document(text, dialects.upstream(), **options)))


def check(before, after=None):
    before, after = (textwrap.dedent(text).removeprefix("\n") for text in (before, after or before))
    assert formatted(before) == after
    assert formatted(after) == after
    assert formatted(before.replace("\n", "\r\n")) == after.replace("\n", "\r\n")


def test_ops_labels_and_braces_are_indented_by_depth():
    check(
        """
        func.func @f(%c: i1) {
        scf.if %c {
        \tgpu.barrier
              } else {
         // nothing to do
        }
                cf.br ^exit
            ^exit:
         return
           }
        """,
        """
        func.func @f(%c: i1) {
          scf.if %c {
            gpu.barrier
          } else {
            // nothing to do
          }
          cf.br ^exit
        ^exit:
          return
        }
        """,
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("%y=arith.addf   %x ,%x:f32", "%y = arith.addf %x, %x : f32"),
        ("%a ,%b  =  arith.mului_extended %x,%x  :  i32", "%a, %b = arith.mului_extended %x, %x : i32"),
        ("%p : 2 = my.op   %x,%x", "%p:2 = my.op   %x,%x"),
        ("%y = memref.load %m[ %i,%j ]:memref<4x4xf32>  ", "%y = memref.load %m[%i, %j] : memref<4x4xf32>"),
        ("func.func private @f( i32,f32 )->i32", "func.func private @f(i32, f32) -> i32"),
        ("func.func @f(%a:i32){ return }", "func.func @f(%a: i32) { return }"),
        ("func.func private @f(%a : i32, %b:f32)", "func.func private @f(%a: i32, %b: f32)"),
        ("my.op {\n^bb0(%a : i32) :\n}", "my.op {\n^bb0(%a: i32):\n}"),
        ("gpu.func @f(%a : i32) private(%b:memref<f32>) {}", "gpu.func @f(%a: i32) private(%b : memref<f32>) {}"),
        ("scf.for %i=%a to   %b step %c{}", "scf.for %i = %a to %b step %c {}"),
        ('"my.op"() {a=1,b = "x  ,y"}:()->()', '"my.op"() {a = 1, b = "x  ,y"} : () -> ()'),
        ("#map=affine_map<(d0,d1)->(d0)>", "#map = affine_map<(d0,d1)->(d0)>"),
        ("gpu.barrier      // far  away  ", "gpu.barrier      // far  away  "),
    ],
)
def test_spacing(before, after):
    check(before, after)


def test_continuation_lines_stay_aligned():
    check(
        """
        module {
        func.func @f(%a: i32,
                     %b: i32) {
                     return
        }
        }
        """,
        """
        module {
          func.func @f(%a: i32,
                       %b: i32) {
            return
          }
        }
        """,
    )


def test_the_comments_of_tools_stay_where_they_are():
    check(
        """
        // CHECK-LABEL: @f
        func.func @f() {
        //       CHECK:   gpu.barrier
             // GPU-NEXT: return
        // a note in the margin
             // expected-remark @below {{here}}
             gpu.barrier
           // -----
             return
        }
        """,
        """
        // CHECK-LABEL: @f
        func.func @f() {
        //       CHECK:   gpu.barrier
             // GPU-NEXT: return
        // a note in the margin
          // expected-remark @below {{here}}
          gpu.barrier
           // -----
          return
        }
        """,
    )


def test_an_unknown_op_is_indented_and_keeps_its_spacing():
    check(
        "tt.func @f( %p : i32 ) {\n%y   = arith.addi %p,%p : i32\n      tt.store  %p ,%y\n}\n",
        "tt.func @f( %p : i32 ) {\n  %y = arith.addi %p, %p : i32\n  tt.store  %p ,%y\n}\n",
    )


def test_the_body_of_an_unknown_attribute_is_kept_to_the_space():
    check(
        'module {\n"my.op"() {a = #my.layout<x ,\n y>} : () -> ()\n}',
        'module {\n  "my.op"() {a = #my.layout<x ,\n y>} : () -> ()\n}',
    )


def test_a_broken_op_is_left_alone():
    check(
        "func.func @f(%x: f32) {\n     %y  = arith.addf %x ,  : f32\n     return\n}\n",
        "func.func @f(%x: f32) {\n     %y  = arith.addf %x ,  : f32\n  return\n}\n",
    )


def test_a_chunk_with_a_missing_brace_is_left_alone():
    broken = "func.func @f() {\n      gpu.barrier\n"
    check(f"module {{\ngpu.barrier\n}}{DIVIDER}{broken}", f"module {{\n  gpu.barrier\n}}{DIVIDER}{broken}")


def test_a_range_changes_only_its_lines():
    document, span = opened("module {\ngpu.barrier\ngpu.bar$0rier\ngpu.barrier\n$1gpu.barrier\n }")
    wanted = "module {\ngpu.barrier\n  gpu.barrier\n  gpu.barrier\ngpu.barrier\n }"
    assert apply_edits(document.text, formatting_edits(document, span)) == wanted


def test_text_that_is_not_read_yet_is_formatted_too():
    text = "".join(f"func.func @f{at}() {{\nreturn\n}}\n" for at in range(200))
    assert formatted(text, piece_size=200) == text.replace("return", "  return")


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.mlir")), ids=lambda path: path.stem)
def test_only_blanks_change_in_a_half_typed_file(sample):
    text = sample.read_text("utf-8").replace("\n  ", "\n ")
    for offset in range(0, len(text), max(len(text) // 15, 1)):
        cut = text[:offset] + "\n" + text[offset:].partition("\n")[2]
        assert re.sub("[ \t]", "", formatted(cut)) == re.sub("[ \t]", "", cut)


@pytest.fixture(scope="module")
def corpus():
    """A sample of the files of upstream's dialects, as one text."""
    files = sorted(upstream_test("Dialect").rglob("*.mlir"))
    small = [path for path in files if "invalid" not in path.name and path.stat().st_size < 12_000]
    return [path.read_text("utf-8") for path in small[::25]]


def printed(texts, *flags):
    return mlir_opt("--split-input-file", *flags, stdin=DIVIDER.join(texts)).output


def test_the_corpus_keeps_its_ir_and_is_formatted_in_one_go(corpus):
    once = list(map(formatted, corpus))
    assert once != corpus
    assert list(map(formatted, once)) == once
    assert printed(once, *GENERIC) == printed(corpus, *GENERIC) != ""


@pytest.mark.parametrize("flags", [(), ("--mlir-print-op-generic", "--mlir-print-debuginfo")])
def test_what_mlir_opt_prints_is_formatted_already(corpus, flags):
    output = printed(corpus, *flags)
    assert formatted(output) == output != ""

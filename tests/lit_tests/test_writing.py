"""`mlir-lens test --update`. In a case, a line that starts with `-` is there before, and one with `+` afterwards."""

import random
import re
import textwrap

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.lit_tests.opts import Setup
from mlir_lens.lit_tests.writing import updating
from mlir_lens.lit_tests.writing.updating import Wish
from mlir_lens.text.edits import Span
from mlir_lens.trust import Trust
from tests.support import MLIR_OPT, file_check, mlir_lens, our_opt, program

CASES = {
    "new lines are named after the source": """
        // RUN: mlir-opt %s | FileCheck %s
       +// CHECK:       #[[$MAP:.*]] = affine_map<(d0) -> (d0 * 2)>
       +// CHECK-LABEL: func.func @f(
       +// CHECK-SAME:      %[[ROW:[^:]+]]: index) -> index {
       +// CHECK-NEXT:    %[[TWICE:.*]] = affine.apply #[[$MAP]](%[[ROW]])
       +// CHECK-NEXT:    {{^ *}}return %[[TWICE]] : index
       +// CHECK-NEXT:  }
        func.func @f(%row: index) -> index {
          %twice = affine.apply affine_map<(d0) -> (d0 * 2)>(%row)
          return %twice : index
        }""",
    "each prefix gets what its runs agree on": """
        // RUN: mlir-opt %s | FileCheck %s --check-prefixes=ALL,PLAIN
        // RUN: mlir-opt %s --canonicalize | FileCheck %s --check-prefixes=ALL,FOLDED
       +// ALL-LABEL:    func.func @f() {
       +// PLAIN-NEXT:     %[[UNUSED:.*]] = arith.constant 1 : i32
       +// PLAIN-NEXT:     {{^ *}}return{{$}}
       +// PLAIN-NEXT:   }
       +// FOLDED-NEXT:    {{^ *}}return{{$}}
       +// FOLDED-NEXT:  }
        func.func @f() {
          %unused = arith.constant 1 : i32
          return
        }""",
    "patterns, comments and layout stay": """
        // RUN: mlir-opt %s | FileCheck %s
        // CHECK-LABEL: @f
       -//  CHECK-SAME:   (%[[a:.+]]: vector<{{.*}}xi32>, %[[b:.+]]: i64)
       +//  CHECK-SAME:   (%[[a:.+]]: vector<{{.*}}xi32>, %[[b:.+]]: i16)
        func.func @f(%x: vector<4xi32>, %y: i16) -> vector<4xi32> {
          // Why it is so.
       -  %p = arith.muli %x, %x : vector<4xi32>  // CHECK: [[r:%.+]] = arith.addi %{{.*}}, %[[a]] : vector<{{.}}xi32>
       +  %p = arith.muli %x, %x : vector<4xi32>  // CHECK: [[r:%.+]] = arith.muli %{{.*}}, %[[a]] : vector<{{.}}xi32>
          //   CHECK-NOT: arith
          //       CHECK: return [[r]]
          return %p : vector<4xi32>
        }""",
    "lines come and go": """
        // RUN: mlir-opt %s | FileCheck %s
       -// CHECK-LABEL: llvm.func @f(
       +// CHECK-LABEL: func.func @f(
       +// CHECK-NEXT:    %[[HALF:.*]] = arith.constant 5.000000e-01 : f32
        // CHECK-NEXT:    %[[ONE:.*]] = arith.constant 1 : i32
       -// CHECK-NEXT:    memref.dealloc
        // CHECK-NEXT:    return %[[ONE]]
        func.func @f() -> i32 {
          %half = arith.constant 0.5 : f32
          %one = arith.constant 1 : i32
          return %one : i32
        }""",
    "unordered and counted lines, and a new operand": """
        // RUN: mlir-opt %s | FileCheck %s
       -// CHECK-DAG: %[[B:.*]] = arith.constant 3
       +// CHECK-DAG: %[[B:.*]] = arith.constant 2
        // CHECK-DAG: %[[A:.*]] = arith.constant 1
       -// CHECK-COUNT-3: arith.addi
       +// CHECK-COUNT-2: arith.addi
       +// CHECK: %[[NEW:.*]] = arith.muli %[[A]], %[[B]] : i32
       -// CHECK: return %[[A]]
       +// CHECK: return %[[NEW]]
        func.func @f() -> i32 {
          %a = arith.constant 1 : i32
          %b = arith.constant 2 : i32
          %c = arith.addi %a, %b : i32
          %d = arith.addi %a, %b : i32
          %new = arith.muli %a, %b : i32
          return %new : i32
        }""",
    "a forbidden op is left to a person": """
        // RUN: mlir-opt %s | FileCheck %s
        // CHECK-NOT: func
        func.func private @f()""",
    "no new line lets a forbidden op through": """
        // RUN: mlir-opt %s | FileCheck %s
        // CHECK: @f(%[[X:.*]]: memref
        // CHECK-NOT: memref.alloc
        // CHECK: return %[[X]]
        func.func @f(%x: memref<f32>) -> memref<f32> {
          %copy = memref.alloc() : memref<f32>
          return %copy : memref<f32>
        }""",
    "nor does a changed line": """
        // RUN: mlir-opt %s | FileCheck %s
        // CHECK: arith.subi
        // CHECK-NOT: arith.muli
        func.func @f(%x: i32) {
          %square = arith.muli %x, %x : i32
          return
        }""",
    "a NOT may forbid a second op of a kind": """
        // RUN: mlir-opt %s | FileCheck %s
       -// CHECK: arith.muli {{.*}} : i64
       +// CHECK: arith.muli {{.*}} : i32
        // CHECK-NOT: arith.muli
        func.func @f(%x: i32) {
          %square = arith.muli %x, %x : i32
          return
        }""",
    "a value is known in later blocks": """
        // RUN: mlir-opt %s | FileCheck %s
       +// CHECK-LABEL: func.func @f() -> i32 {
       +// CHECK-NEXT:    %[[ONE:.*]] = arith.constant 1 : i32
       +// CHECK-NEXT:    cf.br ^bb1{{$}}
       +// CHECK-NEXT:  ^bb1:
       +// CHECK-NEXT:    {{^ *}}return %[[ONE]] : i32
       +// CHECK-NEXT:  }
        func.func @f() -> i32 {
          %one = arith.constant 1 : i32
          cf.br ^next
        ^next:
          return %one : i32
        }""",
    "a lowered op keeps its variable": """
        // RUN: mlir-opt %s --convert-gpu-to-nvvm | FileCheck %s
        gpu.module @m {
          // CHECK-LABEL: func @f
          func.func @f() -> index {
       +    // CHECK: %[[X:.*]] = nvvm.read.ptx.sreg.tid.x : i32
       -    // CHECK: %[[TID:.*]] = gpu.thread_id x
       +    // CHECK: %[[TID:.*]] = llvm.sext %[[X]]
            %tid = gpu.thread_id x
            // CHECK: return %[[TID]]
            return %tid : index
          }
        }""",
    "a NOT keeps its reach": """
        // RUN: mlir-opt %s | FileCheck %s
        // CHECK: @f(%[[X:.*]]: i32)
        // CHECK-NOT: muli
       +// CHECK: %[[SUM:.*]] = arith.addi %[[X]], %[[X]] : i32
       +// CHECK-NOT: muli
       -// CHECK: return %[[X]]
       +// CHECK: return %[[SUM]]
        func.func @f(%x: i32) -> i32 {
          %sum = arith.addi %x, %x : i32
          return %sum : i32
        }""",
    "an argument that a new line needs is captured": """
        // RUN: mlir-opt %s | FileCheck %s
        // CHECK-LABEL: @f
       -// CHECK: gpu.barrier
       +// CHECK-SAME: (%[[X:[^:]+]]: i32) {
       +// CHECK: %[[SUM:.*]] = arith.addi %[[X]], %[[X]] : i32
        // CHECK: return
        func.func @f(%x: i32) {
          %sum = arith.addi %x, %x : i32
          return
        }""",
    "so are values that earlier directives pass over": """
        // RUN: mlir-opt %s | FileCheck %s
        // CHECK-LABEL: @f
       +// CHECK-SAME: (%[[X:[^:]+]]: i32) -> i32 {
        // CHECK-DAG: %[[ONE:.*]] = arith.constant 1
       +// CHECK: %[[SUM:.*]] = arith.addi %[[X]], %[[ONE]] : i32
        // CHECK: gpu.barrier
       -// CHECK: return %[[ONE]]
       +// CHECK: return %[[SUM]]
        func.func @f(%x: i32) -> i32 {
          %one = arith.constant 1 : i32
          %sum = arith.addi %x, %one : i32
          gpu.barrier
          return %sum : i32
        }""",
    "a count of one is a plain directive": """
        // RUN: mlir-opt %s | FileCheck %s
       -// CHECK-COUNT-2{LITERAL}: private
       +// CHECK{LITERAL}: private
        func.func private @f()""",
    "no variable reads as a prefix or a RUN line": """
        // RUN: mlir-opt %s | FileCheck %s --check-prefix=RANK
       +// RANK-LABEL: func.func @f(
       +// RANK-SAME:      %[[RANK_1:[^:]+]]: i32, %[[DRY_RUN_1:[^:]+]]: i1) {
       +// RANK-NEXT:    {{^ *}}return{{$}}
       +// RANK-NEXT:  }
        func.func @f(%rank: i32, %dry_run: i1) {
          return
        }""",
    "whole lines": """
        // RUN: mlir-opt %s | FileCheck %s --match-full-lines
       +// CHECK:       func.func @f(%[[X:[^:]+]]: i32) {
       +// CHECK-NEXT:    {{^ *}}return{{$}}
       +// CHECK-NEXT:  }
        func.func @f(%x: i32) {
          return
        }""",
    "the label of a function that a pass removes is not given to another": """
        // RUN: mlir-opt %s --symbol-dce | FileCheck %s
        // CHECK-LABEL: func private @dead
        func.func private @dead() { return }
        func.func @other() { return }""",
    "a slip in checked code is not made an expected error": """
        // RUN: mlir-opt %s --verify-diagnostics | FileCheck %s
        // CHECK: return
        func.func @f(%x: i32) -> i32 { return %y : i32 }""",
    "a half-typed prefix gets no lines": """
        // RUN: mlir-opt %s | FileCheck %s --check-prefix=
        func.func private @f()""",
    "runs that share a prefix and differ are left too": """
        // RUN: mlir-opt %s | FileCheck %s
        // RUN: mlir-opt %s --convert-func-to-llvm | FileCheck %s
        // CHECK: func.func private @f
        func.func private @f()""",
}
EXPECTED_ERRORS = """
        // RUN: mlir-opt %s --split-input-file --verify-diagnostics
        func.func @reworded(%x: f32) {
       -  // expected-error @+1 {{old words}}
       +  // expected-error @+1 {{use of undeclared SSA value name}}
          return %y : f32
        }
        // -----
        func.func @moved() {
       -  // expected-error @+1 {{undeclared}}
          %x = arith.constant 1 : i32
       +  // expected-error @below {{undeclared}}
          return %y : f32
        }
        // -----
       -func.func private @mended()  // expected-error {{gone}}
       +func.func private @mended()"""


def sides(case):
    lines = textwrap.dedent(case).strip("\n").split("\n")
    margin = any(line.startswith(("+", "-")) for line in lines)
    return ("".join(f"{line[margin:]}\n" for line in lines if line[:margin] != other) for other in "+-")


def updated(path, text, *flags):
    path.write_bytes(text.encode())
    return mlir_lens("test", path, "--update", *flags).status, path.read_bytes().decode()


@pytest.mark.parametrize("name", CASES)
def test_updates(name, tmp_path):
    before, after = sides(CASES[name])
    assert updated(tmp_path / "test.mlir", before, "--opt", "mlir-lens") == (int(before == after), after)


def test_expected_errors(tmp_path):
    before, after = sides(EXPECTED_ERRORS)
    assert updated(tmp_path / "test.mlir", before, "--opt", program(MLIR_OPT)) == (0, after)


def test_lines_that_end_in_a_space_and_runs_with_one_output(tmp_path):
    runs = "// RUN: mlir-opt %s | FileCheck %s\n// RUN: mlir-opt %s -o %t && FileCheck %s < %t\n"
    text = runs + "irdl.dialect @d {\n  irdl.type @t {\n    %word = irdl.is i32\n  }\n}\n"
    status, written = updated(tmp_path / "test.mlir", text, "--opt", program(MLIR_OPT))
    assert (status, "%[[WORD:.*]] = irdl.is i32{{ *$}}" in written) == (0, True), written


@pytest.mark.parametrize("stale", ["math.tanh", "math.exp"], ids=["matches nowhere", "matches far on"])
def test_a_stale_check_takes_no_line_from_the_many_after_it(stale, tmp_path):
    ops = ["sqrt"] * 149 + ["exp"]
    body = "".join(f"  %{at} = math.{op} %x : f32\n" + f"  vector.print %{at} : f32\n" * 3 for at, op in enumerate(ops))
    checks = [f"// CHECK: math.{op}\n" for op in ops]
    code = f"// RUN: mlir-opt %s | FileCheck %s\nfunc.func @f(%x: f32) {{\n{body}  return\n}}\n"
    before = "".join([code, *checks[:70], f"// CHECK: {stale}\n", *checks[70:]])
    status, after = updated(tmp_path / "test.mlir", before, "--opt", "mlir-lens")
    assert status == 0
    assert [line for line in after.splitlines(keepends=True) if "CHECK: math." in line] == checks


def test_a_removed_directive_is_told(tmp_path):
    (path := tmp_path / "test.mlir").write_text(next(sides(CASES["lines come and go"])))
    assert "removed `CHECK-NEXT:    memref.dealloc`" in mlir_lens("test", path, "--update", "--opt", "mlir-lens").output


def test_a_function_gets_lines_while_another_fails():
    failing = "// RUN: mlir-opt %s | FileCheck %s\n// CHECK-LABEL: @f\n// CHECK: muli\nfunc.func @f() { return }\n"
    text = failing + "func.func @g() { return }\n"
    setup, wish = Setup(None, Trust(), uses_own_passes=True), Wish(Span(len(failing), len(text)), "g", generates=True)
    written = updating.updated(Document(text, dialects.upstream()), setup, wish).text
    assert written.startswith(failing + "// CHECK-LABEL: func.func @g() {\n")


def test_our_own_passes_remove_no_expected_error(tmp_path):
    text = "// RUN: mlir-opt %s --verify-diagnostics\nfunc.func private @f()  // expected-error {{a rule of theirs}}\n"
    assert updated(tmp_path / "test.mlir", text, "--opt", "mlir-lens")[1] == text


def test_a_file_keeps_its_mark_and_line_ends(tmp_path):
    before, after = ("\ufeff" + each.replace("\n", "\r\n").rstrip() for each in sides(CASES["lines come and go"]))
    assert updated(tmp_path / "test.mlir", before, "--opt", "mlir-lens") == (0, after)


def test_random_changes_pass_after_an_update_that_keeps_the_other_lines(tmp_path):
    rng, path = random.Random(1), tmp_path / "test.mlir"

    def op(number):
        left, right = (rng.choice(["%x", *(f"%v{each}" for each in range(number))]) for _ in range(2))
        return f"  %v{number} = arith.{rng.choice(['addi', 'muli', 'xori'])} {left}, {right} : i32"

    for _ in range(6):
        body = "\n".join(map(op, range(8)))
        source = f"// RUN: mlir-opt %s | FileCheck %s\nfunc.func @f(%x: i32) {{\n{body}\n  return\n}}\n"
        written, at = updated(path, source, "--opt", "mlir-lens")[1], rng.randrange(8)
        changed = re.sub(rf"(?m)^  %v{at} = .*", f"  %extra = arith.subi %x, %x : i32\n{op(at)}", written)
        status, text = updated(path, changed, "--opt", "mlir-lens")
        assert status == 0
        file_check(path, our_opt(path).output, "--enable-var-scope")
        assert len(set(changed.split("\n")) - set(text.split("\n"))) <= 1, text

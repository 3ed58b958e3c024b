import pytest

from mlir_lens.checks.run_lines import RunLines
from mlir_lens.ide.fixes import fixes_at
from mlir_lens.text.edits import Edit, Span, apply_edits
from tests.checks.reading import in_function, lines, read, shown
from tests.support import assert_recorded, known_failures, mlir_opt, one_a_line, upstream_test

RUN = "// RUN: mlir-opt %s -split-input-file -verify-diagnostics\n"
BAD = "%y = arith.addi %x, %x : f32"
ALSO_BAD = "%z = arith.muli %x, %x : f32"
GOOD = "%y = arith.addf %x, %x : f32"
EXPECT = "// expected-error @+1 {{must be signless}}"
LAUNCH = """
module attributes {gpu.container_module} {
  func.func @f(%n: index, %x: f32) {
    %y = arith.addi %x, %x : f32
    // expected-error @below {{kernel container 'nowhere' is undefined}}
    gpu.launch_func @nowhere::@work blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
"""
FOR_A_CHIP = """
gpu.module @kernels [#nvvm.target<chip = "sm_70">] {
  func.func @f(%x: f32) {
    %y = arith.addi %x, %x : f32
    // expected-error @below {{is not supported on sm_70}}
    nvvm.cp.async.bulk.wait_group 0
    return
  }
}
"""


@pytest.mark.parametrize(
    "ops",
    [
        [EXPECT, BAD],
        [BAD + "  // expected-error {{operand #0}}"],
        [BAD, "// expected-error@-1 {{operand #0}}"],
        [BAD, "// expected-error @above {{operand #0}}"],
        ["// expected-error @below {{operand #0}}", "// expected-note @below {{see}}", BAD],
        ["// expected-error-re @+2 {{operand #{{[0-9]+}} must be {{.*}}'f32'}}", "", BAD],
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_expected_error_is_not_shown(ops, newline):
    assert shown((RUN + in_function(*ops)).replace("\n", newline)) == []


def test_an_unmet_expectation_is_a_warning():
    (warning,) = read(RUN + in_function(EXPECT, GOOD)).diagnostics()
    assert (warning.severity, warning.code) == ("warning", "unmet-expectation")
    assert warning.message == 'expected error "must be signless" was not produced'


def test_other_words_than_expected_show_both_sides():
    found = shown(in_function("// expected-error @+1 {{too large}}", BAD, ALSO_BAD))
    assert [(line, severity) for line, severity, _ in found] == [(2, "warning"), (3, "error")]


@pytest.mark.parametrize(
    ("command", "does_more"),
    [
        ("mlir-opt %s --split-input-file --verify-diagnostics=only-expected -o /dev/null", False),
        ("not mlir-opt --mlir-print-op-generic %s 2>&1 | FileCheck %s --check-prefix=A", False),
        ("triton-opt %s | triton-opt - | FileCheck %s", False),
        ("not env A=1 mlir-opt %s | env B=2 FileCheck %s", False),
        ("mlir-opt %s -cse -verify-diagnostics", True),
        ("mlir-opt %s \\\n// RUN:   --pass-pipeline='builtin.module(cse)'", True),
        ("mlir-translate %s", True),
    ],
)
def test_passes_excuse_an_unmet_expectation(command, does_more):
    text = f"// RUN: {command}\n" + in_function(EXPECT, GOOD)
    assert RunLines(text).do_more_than_verify is does_more
    assert [each.code for each in read(text).diagnostics()].count("unmet-expectation") == (not does_more)


@pytest.mark.parametrize(
    "op",
    [
        "%y = acme.frob %x : f32",
        "%y = ub.poison : !acme.thing",
        "%y = tosa.negate %t, %t, %t : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>",
    ],
)
def test_an_op_that_we_do_not_fully_check_is_taken_on_trust(op):
    assert shown(RUN + in_function(EXPECT, op, ALSO_BAD, arguments="%x: f32, %t: tensor<1xf32>")) == []


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (in_function(EXPECT, BAD, ALSO_BAD), []),
        (in_function(ALSO_BAD, EXPECT, BAD), [2]),
        (in_function(EXPECT, BAD, "%z = arith.negf %x :"), [4]),
        (in_function(EXPECT, BAD) + in_function(ALSO_BAD).replace("@f", "@g"), [7]),
        (in_function("call @nowhere() : () -> ()").replace("@f", "@g") + in_function(EXPECT, BAD), []),
        (in_function(BAD, "%u = arith.negf %no : f32", "%v = arith.negf %x f32 // expected-error {{':'}}"), []),
        ("func.func @f() {\n  scf.for i = 0 // expected-error {{expected SSA operand}}\n", []),
        (in_function(EXPECT, BAD) + "// -----\n" + in_function(BAD), [8]),
        (LAUNCH, []),
        (FOR_A_CHIP, []),
        ("// expected-error @below {{expected operation name in quotes}}\nmodule {\n", []),
        ("\n@f  // expected-error {{expected operation name in quotes}}\n", []),
    ],
)
def test_errors_show_only_where_mlir_opt_reaches_them(text, wanted):
    assert lines(text) == wanted
    assert mlir_opt("--split-input-file", "--verify-diagnostics", stdin=text).status == bool(wanted)


@pytest.mark.parametrize(("others", "severity"), [("", "warning"), (RUN, "error")])
def test_an_unexpected_error_is_a_warning_where_only_the_expected_ones_count(others, severity):
    text = "// RUN: mlir-opt %s --verify-diagnostics=only-expected\n" + others + in_function(BAD)
    assert [each[1] for each in shown(text)] == [severity]
    assert mlir_opt("--verify-diagnostics=only-expected", stdin=text).status == 0


def test_typing_the_first_annotation_hides_the_error():
    document = read(in_function(BAD))
    assert len(document.diagnostics()) == 1
    end = document.buffer.line_span(1).end
    for at, character in enumerate(" // expected-error {{signless}}"):
        document.apply(Edit(end + at, end + at, character))
        document.diagnostics()
    assert document.diagnostics() == []


def annotated(text, place):
    document = read(text)
    at = document.text.index(place)
    offered = [fix for _, fix in fixes_at(document, Span(at, at)) if fix.title.startswith("Expect")]
    return offered and apply_edits(document.text, offered[0].edits)


@pytest.mark.parametrize("op", [BAD, "%y = arith.addff %x, %x : f32", "%y = arith.addf %n, %n : f32", "%y = addf"])
def test_the_quick_fix_makes_the_test_pass(op):
    text = annotated((RUN + in_function(op)).replace("\n", "\r\n"), "%y")
    assert "\r\n  // expected-error @below {{" in text
    assert "\n" not in text.replace("\r\n", "")
    assert shown(text) == []
    mlir_opt("--verify-diagnostics", stdin=text).checked()


def test_the_quick_fix_keeps_other_annotations_on_their_lines():
    first = in_function(BAD).replace("@f", "@g")
    text = annotated("// expected-error @+6 {{must be signless}}\n" + first + in_function(ALSO_BAD), "%y")
    assert "@+7" in text
    assert shown(text) == []


def test_the_quick_fix_is_only_for_tests():
    assert not annotated(in_function(BAD), "%y")


@pytest.mark.expected
def test_upstream_tests_show_only_the_known_diagnostics():
    known = known_failures("expected-errors")
    files = [f"Dialect/{dialect}/invalid.mlir" for dialect in ("Arith", "Affine", "Func", "MemRef", "SCF", "Tensor")]
    found = [f"{file}:{line}: {text}" for file in files for line, _, text in shown(upstream_test(file).read_text())]
    assert_recorded(known, one_a_line(found))

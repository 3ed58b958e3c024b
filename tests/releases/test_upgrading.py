"""`check --fix --mlir N`, and what is said of older syntax without it."""

import cProfile
import json
import re
from pathlib import Path

import pytest

from mlir_lens.dialects import upstream
from mlir_lens.document import Document
from mlir_lens.ide.fixes import fixed, fixes_at
from mlir_lens.releases import BY_NAME
from mlir_lens.text.edits import Span, apply_edits
from tests.support import mlir_lens, opt_of
from tools.oracle import run_each

CASES = re.findall(
    r"^=== (\w+) (\w+) (.*)\n((?:(?!===).*\n)+)", Path(__file__).with_name("upgrades.txt").read_text(), re.M
)
SPLAT, BROADCAST = "%all = vector.splat %x : vector<4xf32>", "%all = vector.broadcast %x : f32 to vector<4xf32>"
FENCE = "gpu.barrier memfence [#gpu.address_space<workgroup>]"
RAISE = '%old = "memref.atomic_rmw"(%x, %m) <{kind = 3 : i64}> : (f32, memref<f32>) -> f32'
MFMA = """llvm.func @f(%a: f32, %c: vector<32xf32>, %n: i32) {
  nvvm.barrier0
  %d = rocdl.mfma.f32.32x32x1f32 %a, %a, %c, %n, %n, %n : (f32, f32, vector<32xf32>, i32, i32, i32) -> vector<32xf32>
  llvm.return
}
"""


def function(*lines):
    head = "func.func @f(%x: f32, %n: i32, %m: memref<f32>) {"
    return "\n".join([head, *(f"  {line}" for line in lines), "  return", "}", ""])


def upgraded(text, release):
    return fixed(Document(text, upstream(release))).text


def errors(document):
    return [each for each in document.diagnostics() if each.severity == "error"]


def side(diff, mark):
    return "".join(line[1:] or "\n" for line in diff.splitlines(keepends=True) if line[0] in (" ", "\n", mark))


@pytest.mark.parametrize(("source", "goal", "title", "diff"), CASES, ids=[case[2] for case in CASES])
def test_an_upgrade_changes_only_what_it_must(source, goal, title, diff):
    old, new, release = side(diff, "-"), side(diff, "+"), BY_NAME[goal]
    assert errors(Document(old, upstream(BY_NAME[source]))) == []
    result = fixed(Document(old, upstream(release)))
    assert result.text == new
    assert errors(result) == []
    assert upgraded(new, release) == new
    assert upgraded(old, BY_NAME[source]) == old
    assert upgraded(old.replace("\n", "\r\n"), release) == new.replace("\n", "\r\n")


@pytest.mark.parametrize("release", [name for name in BY_NAME if name != "trunk"])
def test_the_releases_accept_the_cases(release):
    texts = [
        side(diff, mark) for *pair, _, diff in CASES for name, mark in zip(pair, "-+", strict=True) if name == release
    ]
    outcomes = run_each([opt_of(BY_NAME[release]), "--allow-unregistered-dialect"], texts)
    assert [(text, each.message) for text, each in zip(texts, outcomes, strict=True) if not each.output] == []


def test_a_file_that_the_release_accepts_stays_even_if_an_older_one_reads_it_differently():
    assert upgraded(function(RAISE), 22) == function(RAISE)


def test_one_chunk_tells_what_another_means():
    assert "kind = 4" in upgraded(f"{function(SPLAT)}// -----\n{function(RAISE)}", 22)


def test_in_a_file_that_is_half_upgraded_what_the_release_accepts_stays():
    assert upgraded(function(SPLAT, FENCE, RAISE), 23) == function(BROADCAST, FENCE, RAISE)


def test_an_unrelated_error_does_not_keep_the_rest_from_being_fixed():
    mistakes = ("%y = arith.addi %x, %x : f32", "%z = arith.negf %missing : f32", "arith.subf %x :")
    assert upgraded(function(*mistakes, SPLAT), 22) == function(*mistakes, BROADCAST)


@pytest.mark.parametrize("release", ["23", "trunk"])
def test_what_needs_a_person_is_an_error_with_the_reason(tmp_path, release):
    (file := tmp_path / "old.mlir").write_text(MFMA)
    for _ in range(2):
        done = mlir_lens("check", "--fix", "--mlir", release, "--format", "json", file)
        (error,) = json.loads(done.output)
        assert (done.status, error["line"], error["severity"], error["code"]) == (1, 3, "error", "retired-syntax")
        assert "'cbsz' of 'rocdl.mfma.f32.32x32x1f32' must be a constant in MLIR 23" in error["message"]
        assert file.read_text() == MFMA.replace("barrier0", "barrier")


def test_under_trunk_old_syntax_that_has_no_fix_is_an_error_too():
    document = Document(function("%y = arith.maxf %x, %x : f32"), upstream(BY_NAME["trunk"]))
    assert errors(document) == []
    assert ["'arith.maximumf' or" in each.message for each in errors(fixed(document))] == [True]


def test_an_attribute_that_would_get_a_meaning_is_listed():
    text = function(SPLAT, "%y = memref.load %m[] {alignment = 64} : memref<f32>")
    (error,) = errors(fixed(Document(text, upstream(22))))
    assert "'alignment' would get a meaning" in error.message


def test_a_tree_is_upgraded(tmp_path):
    (tmp_path / "inner").mkdir()
    files = {tmp_path / "inner/old.mlir": SPLAT, tmp_path / "new.mlir": BROADCAST}
    for file, line in files.items():
        file.write_text(function(line))
    mlir_lens("check", "--fix", "--mlir", "23", tmp_path).checked()
    assert {file.read_text() for file in files} == {function(BROADCAST)}


def test_an_op_that_a_test_wants_rejected_stays():
    rejected = function("// expected-error @+1 {{custom op 'vector.splat' is unknown}}", SPLAT)
    other = ("// expected-error @+1 {{operand #0 must be}}", "%y = arith.addi %x, %x : f32")
    head = "// RUN: mlir-opt %s -split-input-file -verify-diagnostics\n"
    text = f"{head}{rejected}// -----\n{function(SPLAT, *other)}"
    assert upgraded(text, 22) == f"{head}{rejected}// -----\n{function(BROADCAST, *other)}"


def test_an_expectation_stays_next_to_its_op():
    head = "// RUN: mlir-opt %s -convert-vector-to-spirv -verify-diagnostics\n"
    pick = "%one = vector.extractelement %all[%n : i32] : vector<4xf32>"
    new = upgraded(head + function(SPLAT, "// expected-error @+1 {{failed to legalize}}", pick), 22)
    assert re.search(r"index_castui.*\n  // expected-error.*\n  %one = vector.extract ", new)
    far = ("// expected-error @+3 {{failed to legalize}}", "gpu.barrier", pick, "%y = arith.negf %x : f32")
    assert upgraded(head + function(SPLAT, *far), 22) == head + function(BROADCAST, *far)


@pytest.mark.parametrize(("release", "severity"), [(22, "error"), (23, "error"), (None, "warning")])
@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (SPLAT, BROADCAST, "'vector.splat' is now 'vector.broadcast'"),
        ('gpu.printf "%d" %n : i32', 'gpu.printf "%d", %n : i32', """is written 'gpu.printf "%d", %n : i32'"""),
    ],
)
def test_older_syntax_is_told_what_it_has_become(release, severity, old, new, advice):
    document = Document(function(old), upstream(release))
    (found,) = document.diagnostics(wants_fixes=False)
    assert (found.severity, found.code) == (severity, "retired-syntax")
    assert found.message.endswith(advice)
    ((_, fix),) = fixes_at(document, Span(*found.span))
    assert apply_edits(document.text, fix.edits) == function(new)


@pytest.mark.parametrize(
    ("release", "name"), [(19, "to_memref %t : memref"), (20, "to_memref %t : tensor"), (21, "to_buffer %t : tensor")]
)
def test_syntax_older_than_19_gets_the_spelling_of_the_release(release, name):
    old = "func @f(%t: tensor<4xf32>, %x: f32) {\n  %m = memref.buffer_cast %t : memref<4xf32>\n"
    new = fixed(Document(old + "  %v = splat %x : vector<4xf32>\n  return\n}\n", upstream(release)))
    assert f"bufferization.{name}" in new.text
    assert "vector.splat" in new.text
    assert new.diagnostics() == []


def test_with_no_release_named_the_fix_is_for_22():
    assert upgraded(function(SPLAT, "nvvm.barrier0"), None) == function(BROADCAST, "nvvm.barrier0")
    assert upgraded(function(SPLAT, FENCE), None) == function(BROADCAST, FENCE)


def test_with_no_release_named_no_fix_makes_a_mix():
    lines = (
        'gpu.printf "%d" %n : i32',
        "%v = arith.constant dense<1.0> : vector<4xf32>",
        "%i = arith.constant 4 : index",
    )
    text = function(*lines, "%r = vector.reshape %v, [%i], [%i], [] : vector<4xf32> to vector<4xf32>")
    assert errors(Document(text, upstream(19))) == []
    assert upgraded(text, None) == text
    assert upgraded(text, 22) != text


def test_a_silenced_warning_is_not_fixed():
    text = function(f"{SPLAT}  // mlir-lens: ignore retired-syntax")
    assert upgraded(text, None) == text


def test_the_cost_grows_with_the_length():
    def calls(count):
        pick = "%one{0} = vector.extractelement %all[%n : i32] : vector<4xf32>"
        with cProfile.Profile() as profile:
            assert upgraded(function(SPLAT, *map(pick.format, range(count))), 23).count("index_castui") == count
        return sum(entry.callcount for entry in profile.getstats())

    calls(10)
    assert calls(600) < 13 * calls(60)

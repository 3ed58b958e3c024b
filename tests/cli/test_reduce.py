"""`mlir-lens reduce`"""

import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from tests.benchmarks.reduction import CASES, surroundings
from tests.support import mlir_lens, mlir_opt, program

SMALL = """\
func.func @f(%x: f32) -> f32 {
  %twice = arith.addf %x, %x : f32
  %root = math.sqrt %twice : f32
  return %root : f32
}
"""
HAS_ROOT = "grep -q math.sqrt {}"


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "in.mlir").write_text(SMALL)
    return path


def reduced(text, test, *flags):
    return mlir_lens("reduce", "-", "--test", test, *flags, stdin=text).checked()


def has(*patterns):
    return " && ".join(f"grep -q '{pattern}' {{}}" for pattern in patterns)


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_two_thousand_lines_become_twenty_in_few_runs_and_mlir_opt_accepts_them(tmp_path):
    """A search for the op stands in for the crash, which takes long to print its stack."""
    program("mlir-opt-22")
    text, runs = surroundings(CASES["crash"]), tmp_path / "runs"
    result = reduced(text, f"printf . >> {runs}; " + has("elementwise subf", "store_matrix %fd"))
    assert len(text.splitlines()) >= 2000 and len(result.splitlines()) <= 20 and len(runs.read_text()) <= 300
    assert "%fd = gpu.subgroup_mma_elementwise subf %fa" in result
    mlir_opt(stdin=result).checked()


CALLS = """\
#map = affine_map<(d0) -> (d0 + 1)>
// It has no bearing on the fault.
func.func private @helper(%unused: i32, %v: vector<8x4xf32> {llvm.noundef}) -> (i32, vector<8x4xf32>) {
  %weights = arith.constant dense<[1, 2, 3]> : vector<3xi8> loc("a.py":1:2)
  %root = math.sqrt %v fastmath<fast> {note = "a // b", keep} : vector<8x4xf32>
  return %unused, %root : i32, vector<8x4xf32>
}

func.func @main(%n: index, %i: i32, %v: vector<8x4xf32>) -> i32 {
  %next = affine.apply #map(%n)
  %both:2 = scf.for %k = %n to %next step %n iter_args(%a = %i, %w = %v) -> (i32, vector<8x4xf32>) {
    %got:2 = func.call @helper(%a, %w) : (i32, vector<8x4xf32>) -> (i32, vector<8x4xf32>)
    scf.yield %got#0, %got#1 : i32, vector<8x4xf32>
  }
  return %both#0 : i32
}
"""
BRANCHES = """\
func.func @f(%flag: i1, %x: f32, %n: i32) -> f32 {
  cf.cond_br %flag, ^left(%n, %x : i32, f32), ^right
^exit(%result: f32):
  return %result : f32
^left(%m: i32, %y: f32):
  %root = math.sqrt %y : f32
  cf.cond_br %flag, ^left(%m, %root : i32, f32), ^exit(%root : f32)
^right:
  %negated = arith.negf %x : f32
  cf.br ^exit(%negated : f32)
}
"""
CUSTOM = """\
#layout = #acme.blocked<{order = [0]}>
acme.func public @kernel(%base: !acme.ptr<f32> {acme.align = 16 : i32}, %n: i32) attributes {inline = false} {
  %lanes = acme.splat %n : i32 -> tensor<64xi32, #layout>
  %a = acme.add %lanes, %lanes : tensor<64xi32, #layout>
  %b = acme.add %a, %lanes : tensor<64xi32, #layout>
  acme.repeat %i = %n to %n {
    %c = acme.add %b, %b : tensor<64xi32, #layout>
    acme.fault %c {mode = 3, hint} : tensor<64xi32, #layout>
    acme.print %i : i32
    acme.yield
  }
  acme.return
}
acme.func @other() {
  acme.return
}
"""


def test_arguments_results_attributes_and_shapes_shrink_together_with_their_callers():
    assert reduced(CALLS, has("math.sqrt.*keep.*vector", "call @helper")) == (
        "func.func private @helper(%v: vector<1xf32>) {\n  %root = math.sqrt %v {keep} : vector<1xf32>\n  return\n}\n"
        "func.func @main(%v: vector<1xf32>) {\n  func.call @helper(%v) : (vector<1xf32>) -> ()\n  return\n}\n"
    )


def test_a_loop_that_is_needed_loses_what_it_carries():
    assert reduced(CALLS, has("scf.for")) == (
        "func.func @main(%n: index) {\n  scf.for %k = %n to %n step %n {\n    scf.yield\n  }\n  return\n}\n"
    )


def test_blocks_become_one():
    assert reduced(BRANCHES, HAS_ROOT) == "func.func @f(%x: f32) {\n  %root = math.sqrt %x : f32\n  return\n}\n"


def test_a_branch_that_is_needed_stays():
    assert reduced(BRANCHES, has("math.sqrt", "cond_br")) == (
        "func.func @f(%flag: i1, %x: f32) {\n  cf.cond_br %flag, ^left, ^exit\n^exit:\n  return\n"
        "^left:\n  %root = math.sqrt %x : f32\n  cf.br ^exit\n}\n"
    )


def test_an_unknown_custom_syntax_keeps_its_terminators_and_definitions():
    assert reduced(CUSTOM, has("acme.fault.*mode", "acme.func")) == (
        "#layout = #acme.blocked<{order = [0]}>\nacme.func public @kernel(%c: tensor<1xi32, #layout>) {\n"
        "  acme.fault %c {mode = 3} : tensor<1xi32, #layout>\n  acme.return\n}\n"
    )


def test_a_test_that_reads_the_file_judges_guesses_about_an_unknown_syntax():
    text = "func.func @f(%x: i32) {\n  %a = my.one %x : i32\n  %b = my.two %a : i32\n  my.fault %b : i32\n  return\n}\n"
    finds = has("my.fault %")
    assert "my.one" in reduced(text, finds)
    assert "my.one" not in reduced(text, f"{finds} && ! grep -qF ? {{}}")


@pytest.mark.parametrize(("text", "needed"), [(CALLS, ["math.sqrt", "func.call"]), (BRANCHES, ["sqrt", "cond_br"])])
def test_the_generic_form_shrinks_too_and_every_candidate_is_valid(text, needed, tmp_path):
    generic, seen = mlir_opt("--mlir-print-op-generic", stdin=text).checked(), tmp_path / "seen"
    result = reduced(generic, f"(cat {{}}; echo '// -----') >> {seen}; " + has(*needed))
    mlir_opt("--split-input-file", seen).checked()
    assert "scf.for" not in result and "arith." not in result and ": i32" not in result


@pytest.mark.parametrize("seed", range(2))
def test_every_candidate_with_unknown_generic_ops_is_valid(seed, tmp_path):
    text, seen = surroundings(CASES["unknown-dialect"]._replace(functions=2), 100, seed), tmp_path / "seen"
    result = reduced(text, f"(cat {{}}; echo '// -----') >> {seen}; " + has("acme.fault.*mode = 3"))
    mlir_opt("--split-input-file", seen).checked()
    assert len(result.splitlines()) <= 6 and '"acme.fault"() {mode = 3} : () -> ()' in result


def test_the_syntax_of_another_release_is_kept():
    expected = "func.func @g() {\n  gpu.barrier memfence [#gpu.address_space<global>]\n  return\n}\n"
    text = SMALL + expected
    assert reduced(text, has("memfence")) == reduced(text, has("memfence"), "--mlir", "23") == expected


def test_an_error_in_the_original_may_be_the_fault():
    text = SMALL.replace("  return", "  %bad = arith.addi %x, %x : f32\n  return")
    assert reduced(text, has("addi")) == "func.func @f(%x: f32) {\n  %bad = arith.addi %x, %x : f32\n  return\n}\n"


def test_line_ends_stay_and_a_byte_order_mark_goes():
    assert reduced("\ufeff" + SMALL.replace("\n", "\r\n"), HAS_ROOT) == reduced(SMALL, HAS_ROOT).replace("\n", "\r\n")


@pytest.mark.parametrize("spelling", ["{}", "'{}'", '"{}"', '"$(echo "{}")"', '"$(printf %s {})"'])
def test_the_path_is_one_word_in_any_quotes(spelling, tmp_path, monkeypatch):
    (folder := tmp_path / 'it\'s "a" $(touch made) `b`;').mkdir()
    monkeypatch.setattr("mlir_lens.cli.reduce.plain_temporary_folder", lambda: str(folder))
    monkeypatch.chdir(tmp_path)
    (source := tmp_path / "a b;touch made.mlir").write_text('"my.op"() : () -> ()\n')
    assert "my.op" in mlir_lens("reduce", source, "--test", f"grep -q my.op {spelling}").checked()
    assert not list(tmp_path.glob("made*")) and not list(folder.iterdir())


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_the_output_may_not_be_the_file(link, source):
    output = source.with_name("out.mlir") if link else source
    link and link(source, output)
    run = mlir_lens("reduce", source, "--test", HAS_ROOT, "-o", output)
    assert run.status == 2 and "never changed" in run.errors and source.read_text() == SMALL


@pytest.mark.parametrize("output", [".", "missing/out.mlir"])
def test_an_output_that_cannot_be_written_is_refused_before_the_search(output, source):
    runs = source.with_name("runs")
    run = mlir_lens("reduce", source, "--test", f"printf . >> {runs}; {HAS_ROOT}", "-o", source.parent / output)
    assert run.status == 2 and "cannot write it" in run.errors and runs.read_text() == "."


def test_a_test_that_changes_its_file_harms_nothing(source):
    result = mlir_lens("reduce", source, "--test", HAS_ROOT + " && echo spoilt > {}").checked()
    assert "math.sqrt" in result and source.read_text() == SMALL


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--test", "echo no such pass {}; exit 3"], 1, "it exited with 3, and must exit with 0"),
        (["--test", "no-such-program {}"], 1, "no-such-program: not found"),
        (["--test", "sleep 60 # {}", "--timeout", "0.1"], 1, "did not finish in 0.1 s"),
        (["--test", "true"], 2, "--test needs {}"),
        (["--test", HAS_ROOT, "--timeout", "nan"], 2, "not a positive number"),
    ],
)
def test_a_test_that_cannot_serve_is_explained_and_the_output_is_left_alone(flags, status, message, source):
    (output := source.with_name("out.mlir")).write_text("earlier")
    run = mlir_lens("reduce", source, *flags, "-o", output)
    assert (run.status, output.read_text()) == (status, "earlier") and message in run.errors


def test_a_test_that_always_holds_gets_a_warning(source):
    assert "holds for an empty file too" in mlir_lens("reduce", source, "--test", "true {}").errors


def test_a_test_that_holds_only_once_gets_a_warning(source):
    run = mlir_lens("reduce", source, "--test", f"mkdir {source}.once # {{}}")
    assert run.output == SMALL and "not steady" in run.errors


def test_a_second_shell_reads_the_path_whatever_the_temporary_folder(source, monkeypatch):
    (folder := source.with_name("it's here")).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert "math.sqrt" in mlir_lens("reduce", source, "--test", "sh -c 'grep -q sqrt {}'").checked()


def test_a_child_with_its_own_process_group_ends_too(source):
    child = source.with_name("child")
    test = f"timeout 90 sh -c 'echo $$ > {child}; exec sleep 90'; true {{}}"
    assert mlir_lens("reduce", source, "--test", test, "--timeout", "1").status
    eventually(lambda: not is_running(int(child.read_text())))


def test_a_run_that_hangs_ends_with_its_children_and_counts_as_no(source):
    child = source.with_name("child")
    test = f"{HAS_ROOT} && exit; [ -e {child} ] && exit 1; sleep 600 & echo $! > {child}; wait"
    run = mlir_lens("reduce", source, "--test", test, "--timeout", "2")
    assert "math.sqrt" in run.checked() and "of which 1 took over 2 s" in run.errors
    eventually(lambda: not is_running(int(child.read_text())))


@pytest.mark.parametrize(("sent", "has_output"), [(signal.SIGINT, False), (signal.SIGTERM, True)])
def test_an_interruption_keeps_the_best_result(sent, has_output, source):
    child, output = source.with_name("child"), source.with_name("out.mlir")
    test = f"{HAS_ROOT} || exit; grep -q 'return %' {{}} && exit; sleep 600 & echo $! > {child}; wait"
    command = [sys.executable, "-m", "mlir_lens", "reduce", source, "--test", test, "--timeout", "600"]
    with subprocess.Popen(
        command + ["-o", output] * has_output,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as process:
        eventually(lambda: child.exists() and child.read_text())
        process.send_signal(sent)
        printed, errors = process.communicate(timeout=60)
    result = output.read_text() if has_output else printed
    assert process.returncode == 130 and "interrupted after reducing 5 lines to 4 lines" in errors
    assert "math.sqrt" in result and "addf" not in result and source.read_text() == SMALL
    eventually(lambda: not is_running(int(child.read_text())))

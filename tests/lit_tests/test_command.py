"""`mlir-lens test`"""

import json
import shutil

import pytest

from tests.support import MLIR_OPT, mlir_lens, program

FUNCTION = """
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %x, %zero : i32
  return %sum : i32
}
"""
FOLDS = "// RUN: mlir-opt %s --canonicalize | FileCheck %s\n"


@pytest.fixture
def run(tmp_path):
    def run(text, *flags, opt=("--opt", "mlir-lens")):
        (path := tmp_path / "it's a test.mlir").write_text(text + FUNCTION)
        done = mlir_lens("test", path, *opt, *flags)
        return done.status, done.output.replace(str(path), "FILE")

    return run


def test_a_failure_names_its_line_the_nearest_output_and_the_variables(run):
    status, said = run(FOLDS + "// CHECK: @f(%[[X:.*]]: i32)\n// CHECK: return %[[X]] : i64\n")
    assert status == 1
    assert "FILE:3:4: error: CHECK: expected string not found in input, from mlir-lens's own passes" in said
    assert 'output line 3: return %arg0 : i32\n  with X = "arg0"' in said


def test_an_installed_mlir_opt_comes_before_our_passes(run):
    program(MLIR_OPT)
    status, said = run("// RUN: mlir-opt %s --sccp | mlir-opt | FileCheck %s\n// CHECK: arith.addi\n", opt=())
    assert (status, said.startswith("1 passed (output from mlir-opt")) == (0, True)


@pytest.mark.parametrize(
    "lines",
    [
        "// DEFINE: %{it} = --canonicalize\n// RUN: mlir-opt %s \\\n// RUN: %{it} | FileCheck %s\n// CHECK-NOT: addi",
        "// RUN: mlir-opt %s -o %t && FileCheck %s --input-file=%t\n// RUN: FileCheck %s < %t\n// CHECK: addi",
        "// RUN: mlir-opt %s -o /dev/null 2>&1 | FileCheck %s --allow-empty\n// CHECK-NOT: addi",
        "// RUN: mlir-opt < %s 2>&1 > %t | FileCheck %s --allow-empty\n// CHECK-NOT: addi",
        "// RUN: mlir-opt < %s | not FileCheck %s\n// CHECK: muli",
        "// RUN: not mlir-opt %s 2>&1 | FileCheck %s\n// CHECK: :[[@LINE+1]]:{{.*}}error\nfunc.nothing",
        "// RUN: mlir-opt %s | FileCheck %s %if no-such-feature %{ --check-prefix=X %}\n// CHECK: addi",
    ],
)
def test_what_lit_passes(run, lines):
    assert run(lines + "\n")[1].startswith("1 passed")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("// REQUIRES: asserts\n" + FOLDS, "it requires the feature 'asserts'"),
        ("// RUN: mlir-opt %s --sccp | FileCheck %s", "sccp"),
        ("// RUN: mlir-opt %s | mlir-runner -shared-libs=%mlir_runner_utils", "knows %mlir_runner_utils"),
        ("// RUN: mlir-opt %s\n// RUN: mlir-opt %s | no-such-program", "running 'no-such-program' needs trust"),
        ("// RUN: mlir-opt %s\ntoy.print", "Dialect `toy' not found"),
        ("// RUN: %if no-such-feature %{ mlir-opt %s %}", "no command for this machine"),
        ("// RUN: mlir-opt %s\n// Then RUN: false", "does not start its line"),
    ],
)
def test_what_cannot_be_run_is_skipped_with_the_reason(run, lines, reason):
    status, said = run(lines + "\n")
    assert (status, ": skipped: " in said, reason in said, "passed" in said) == (0, True, True, False), said


@pytest.mark.parametrize("end", [">", "|", "2>", "&", "<", "'"])
def test_a_half_typed_command_fails_on_its_line(run, end):
    assert "FILE:1:4: error: " in run(f"// RUN: mlir-opt %s {end}\n")[1]


def test_expected_failures(run):
    assert run(f"// XFAIL: *\n{FOLDS}// CHECK: muli\n")[0] == 0
    assert run(f"// XFAIL: *\n{FOLDS}// CHECK: return\n")[0] == 1


@pytest.mark.parametrize(
    "command",
    [
        "touch MARK",
        "mlir-opt %s -o MARK",
        "mlir-opt %s > MARK",
        "mlir-opt %s --log-actions-to=MARK",
        "mlir-opt %s --snapshot-op-locations=filename=MARK",
    ],
)
def test_without_trust_nothing_is_executed_or_written(run, tmp_path, command):
    program(MLIR_OPT)
    said = run(f"// RUN: {command}\n".replace("MARK", str(tmp_path / "mark")), opt=())[1]
    assert "1 skipped" in said
    assert not (tmp_path / "mark").exists()


def test_without_trust_no_file_outside_is_read(run, tmp_path_factory):
    program(MLIR_OPT)
    (secret := tmp_path_factory.mktemp("elsewhere") / "secret").write_text("hush\n")
    for text in (f"// RUN: mlir-opt {secret}\n", f'// RUN: mlir-opt %s\nreturn loc("{secret}":1:1)\n'):
        said = run(text, opt=())[1]
        assert ("needs trust" in said, "hush" in said) == (True, False)


def test_with_trust_other_programs_run(run):
    text = "// RUN: mlir-opt %s | sed s/addi/plus/ | FileCheck %s\n// CHECK: arith.plus\n"
    assert run(text, "--trust")[1].startswith("1 passed")
    assert "it needs the program 'no-such-program'" in run("// RUN: no-such-program\n", "--trust")[1]


def test_the_log_of_an_installed_mlir_opt_is_checked_without_trust(run):
    program(MLIR_OPT)
    text = "// RUN: mlir-opt %s --cse --mlir-print-ir-after-all -o %t 2>&1 | FileCheck %s\n"
    assert run(text + "// CHECK: IR Dump\n// CHECK: addi\n// CHECK-NOT: addi\n", opt=())[1].startswith("1 passed")


def test_a_pass_that_the_projects_own_compiler_lacks_fails_its_test(run, tmp_path):
    (tmp_path / "toy-opt").symlink_to(shutil.which(program(MLIR_OPT)))
    (tmp_path / "mlir-lens.toml").write_text('[compiler]\nopt = "./toy-opt"\n')
    assert "1 failed" in run("// RUN: toy-opt %s --no-such-pass\n", "--trust", opt=())[1]
    assert "1 skipped" in run("// RUN: other-opt %s --no-such-pass\n", "--trust", opt=())[1]


def test_a_folder(tmp_path):
    for name, text in (("good", FOLDS + "// CHECK: return"), ("bad", FOLDS + "// CHECK: muli"), ("plain", "")):
        (tmp_path / f"{name}.mlir").write_text(text + FUNCTION)
    done = mlir_lens("test", tmp_path, "--opt", "mlir-lens", "--format", "json")
    assert [(each["file"], each["line"]) for each in json.loads(done.output)] == [(str(tmp_path / "bad.mlir"), 2)]
    assert (done.status, done.errors.startswith("1 passed, 1 failed")) == (1, True)

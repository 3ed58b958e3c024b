"""Logs that real compilers write. mlir-opt itself says which passes changed the IR, and what each one gives."""

import shlex

import pytest

from tests.logs.writing import listed
from tests.support import mlir_lens, mlir_opt, shared

PROGRAM = """
func.func private @twice(%x: index) -> index {
  %unused = arith.constant 3 : index
  %y = affine.apply affine_map<(d0) -> (d0 * 2)>(%x)
  return %y : index
}
func.func @main(%buffer: memref<8xindex>) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%a, %b, %c) in (%d = %c1, %e = %c1, %f = %c1)
      threads(%i, %j, %k) in (%l = %c1, %m = %c1, %n = %c1) {
    %p = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %q = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    memref.store %p, %buffer[%q] : memref<8xindex>
    gpu.terminator
  }
  %two = func.call @twice(%c1) : (index) -> index
  memref.store %two, %buffer[%c1] : memref<8xindex>
  return
}
"""
PIPELINE = (
    "--pass-pipeline=builtin.module(symbol-dce,gpu-kernel-outlining,func.func(canonicalize,convert-scf-to-cf),"
    "gpu.module(gpu.func(cse),lower-affine),symbol-dce,lower-affine,cse)"
)
AFTER, BEFORE, SCOPE = "--mlir-print-ir-after-all", "--mlir-print-ir-before-all", "--mlir-print-ir-module-scope"


def written(path, *flags):
    status, _, errors = mlir_opt(PIPELINE, "--mlir-disable-threading", *flags, stdin=PROGRAM)
    assert status == 0, errors
    path.write_text(errors)
    return path


def runs(dumps):
    return sorted((each["pass"], each["symbol"] or "") for each in dumps)


@pytest.mark.parametrize(
    "flags",
    [[AFTER], [AFTER, SCOPE, "--mlir-print-debuginfo"], [AFTER, BEFORE], [AFTER, "--mlir-print-op-generic"], [BEFORE]],
    ids=" ".join,
)
def test_the_passes_marked_are_those_that_mlir_opt_says_changed_the_ir(flags, tmp_path):
    expected = listed(written(tmp_path / "changed", AFTER, "--mlir-print-ir-after-change"))
    dumps = listed(written(tmp_path / "log", *flags))
    when = "after" if AFTER in flags else "before"
    assert runs(each for each in dumps if each["changed"] and each["when"] == when) == runs(expected)


def test_a_folder_reads_as_the_log_does(tmp_path):
    def facts(path):
        return sorted((each["pass"], str(each["symbol"]), str(each["ops"])) for each in listed(path))

    written(tmp_path / "empty", AFTER, f"--mlir-print-ir-tree-dir={tmp_path / 'tree'}")
    assert facts(tmp_path / "tree") == facts(written(tmp_path / "log", AFTER))


@pytest.mark.parametrize("flags", [[AFTER], [BEFORE, SCOPE, "--mlir-print-debuginfo"]], ids=" ".join)
def test_mlir_opt_runs_each_extracted_dump(flags, tmp_path):
    path = written(tmp_path / "log", *flags)
    for each in listed(path):
        text = mlir_lens("log", path, "--show", each["number"]).checked()
        _, _, tool, _, *arguments = shlex.split(text.partition("\n")[0])
        assert tool == "mlir-opt"
        assert arguments or each["pass"] == "cse"
        assert each["when"] == "after" or f"({each['pass']})" in arguments[0]
        mlir_opt(*arguments, stdin=text).checked()


def test_in_irees_log_a_pass_that_only_runs_others_changes_nothing_of_its_own():
    path = shared("logs/iree-softmax-sm80.mlir.xz")
    dumps = listed(path)
    assert [each["changed"] is None for each in dumps] == [True] + [False] * 805
    adaptors = [each for each in dumps if each["pass"] == "iree-op-pipeline-adaptor"]
    assert len(adaptors) > 50
    assert {each["ops"] for each in adaptors} == {0}

"""`mlir-lens explain`, with mlir-opt and mlir-translate as the judges of what it suggests."""

import random
import re
import shlex
from pathlib import Path

import pytest

from tests.support import mlir_lens, program
from tools import pipeline_trial
from tools.oracle import MLIR_OPT
from tools.pipeline_trial import PIPELINES, Verdict

ALONE = "--no-mlir-opt"
LOOP = """\
func.func @fill(%out: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %out[%i] : memref<8xindex>
  }
  return
}
"""
TO_LLVM = "--convert-arith-to-llvm --finalize-memref-to-llvm --convert-func-to-llvm --convert-cf-to-llvm"
RECONCILE = "--reconcile-unrealized-casts"
KERNEL = """\
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @one(%out: memref<4xf32>, %x: f32) kernel {
      %thread = gpu.thread_id x
      %y = %s
      memref.store %y, %out[%thread] : memref<4xf32>
      gpu.return
    }
  }
  func.func @start(%out: memref<4xf32>, %x: f32) {
    %one = arith.constant 1 : index
    gpu.launch_func @kernels::@one blocks in (%one, %one, %one) threads in (%one, %one, %one)
        args(%out : memref<4xf32>, %x : f32)
    return
  }
}
"""
SQUARE = KERNEL.replace("%s\n", "arith.mulf %x, %x : f32\n")
TO_BINARY = "--nvvm-attach-target --gpu-to-llvm --gpu-module-to-binary=format=isa"


def explained(text, flags, *more):
    return mlir_lens("explain", "-", *shlex.split(flags), *more, stdin=text)


def errors_of(said):
    return {int(line): message for line, message in re.findall(r"^<stdin>:(\d+):\d+: error: (.*)$", said, re.MULTILINE)}


def suggestion_of(said):
    (flags,) = re.findall(r"^try: (.*)$", said, re.MULTILINE)
    return flags


@pytest.mark.parametrize(
    ("text", "flags", "line", "reason"),
    [
        (LOOP, f"--convert-scf-to-cf {TO_LLVM} {RECONCILE}", 2, "has no pass for it, such as lower-affine"),
        (
            LOOP,
            f"--convert-scf-to-cf --lower-affine {TO_LLVM} {RECONCILE}",
            2,
            "which lower-affine made from this 'affine.for', is not lowered: convert-scf-to-cf runs too early",
        ),
        (
            LOOP,
            f"--lower-affine --convert-scf-to-cf {TO_LLVM}=index-bitwidth=32 {RECONCILE}",
            1,
            "its two sides were converted differently",
        ),
        (
            LOOP,
            "'--pass-pipeline=builtin.module(gpu.module(lower-affine),convert-scf-to-cf,convert-arith-to-llvm,"
            "convert-cf-to-llvm,finalize-memref-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts)'",
            2,
            "lower-affine is nested in gpu.module(...), which does not hold it",
        ),
        (
            SQUARE,
            f"--convert-gpu-to-nvvm=use-bare-ptr-memref-call-conv {TO_BINARY}",
            12,
            "passes 6 values to a kernel that takes 2: give gpu-to-llvm the option use-bare-pointers-for-kernels",
        ),
        (
            KERNEL.replace("%s\n", "math.sqrt %x : f32\n"),
            f"--convert-math-to-llvm --convert-gpu-to-nvvm {TO_BINARY}",
            5,
            "convert-math-to-llvm runs too early, before convert-gpu-to-nvvm",
        ),
    ],
    ids=["missing", "early", "widths", "nested", "option", "math"],
)
def test_it_says_why_an_op_stays_and_its_mend_works(text, flags, line, reason, tmp_path):
    status, said, _ = explained(text, flags, ALONE)
    assert status == 1
    assert reason in errors_of(said)[line]
    program(MLIR_OPT)
    (file := tmp_path / "input.mlir").write_text(text)
    assert pipeline_trial.llvm_ir_of(file, shlex.split(suggestion_of(said)))


EXTRACT = """\
func.func @f(%t: tensor<4xf32>, %i: index) -> f32 {
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %x : f32
}
"""
TRANSFER = """\
func.func @f(%m: memref<?x?xf32>, %i: index, %z: f32) -> vector<2x4xf32> {
  %v = vector.transfer_read %m[%i, %i], %z : memref<?x?xf32>, vector<2x4xf32>
  return %v : vector<2x4xf32>
}
"""
FILL = """\
func.func @f(%m: memref<8xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%m : memref<8xf32>)
  return
}
"""


@pytest.mark.parametrize(
    ("text", "before", "line", "reason", "note"),
    [
        (EXTRACT, "--one-shot-bufferize", 1, "LLVM has no type", "the option bufferize-function-boundaries"),
        (EXTRACT, "", 2, "such as one-shot-bufferize", "add one-shot-bufferize (with bufferize-function-boundaries)"),
        (TRANSFER, "", 2, "such as convert-vector-to-scf and then convert-vector-to-llvm", ""),
        (FILL, "", 2, "'linalg.fill' is not lowered", "then convert-scf-to-cf before convert-to-llvm"),
    ],
    ids=["option", "added option", "in steps", "implied terminator"],
)
def test_it_mends_with_the_passes_of_mlir_opt(text, before, line, reason, note, tmp_path):
    program(MLIR_OPT)
    said = explained(text, f"{before} --convert-to-llvm {RECONCILE}").output
    assert reason in errors_of(said)[line]
    assert note in said
    assert suggestion_of(said).endswith(f"--convert-to-llvm {RECONCILE}")
    (file := tmp_path / "input.mlir").write_text(text)
    assert "define" in pipeline_trial.llvm_ir_of(file, shlex.split(suggestion_of(said)))


@pytest.mark.parametrize("flags", ["", f"--lower-affine --convert-scf-to-cf {TO_LLVM} {RECONCILE}"])
def test_no_pipeline_works_that_loses_the_functions_of_a_nested_module(flags):
    status, said, _ = explained(f"module {{\nmodule @inner {{\n{LOOP}}}\n}}\n", flags, ALONE)
    assert (status, list(errors_of(said)), "try:" in said) == (1, [2], False)
    assert "mlir-translate skips a nested module" in said
    assert explained(f"module {{\n{LOOP}}}\n", flags, ALONE).output.count("nested module") == 0


def test_a_pass_that_belongs_inside_a_named_pipeline_comes_with_what_it_needs():
    text = (PIPELINES / "nvidia-launch.mlir").read_text()
    status, said, _ = explained(text, "--gpu-lower-to-nvvm-pipeline=cubin-format=isa", ALONE)
    assert (status, list(errors_of(said))) == (1, [9, 10, 22, 23])
    assert "must be async" in errors_of(said)[9]
    assert suggestion_of(said).startswith("--gpu-kernel-outlining --gpu-async-region --gpu-lower-to-nvvm-pipeline")


def test_with_no_passes_it_finds_a_whole_pipeline_for_the_target():
    flags = suggestion_of(explained(SQUARE, "--target gfx90a", ALONE).output)
    assert "--rocdl-attach-target=chip=gfx90a" in flags
    assert explained(SQUARE, flags, ALONE).status == 0


def test_a_pipeline_that_works_gets_no_error():
    flags = f"--lower-affine --convert-math-to-llvm --convert-scf-to-cf {TO_LLVM} {RECONCILE} -o out --mlir-timing"
    assert explained(LOOP, flags, ALONE)[:2] == (
        0,
        "<stdin>: the pipeline reaches LLVM IR\nnote: these passes change nothing: convert-math-to-llvm\n",
    )


def test_our_passes_leave_the_casts_that_mlir_opt_leaves():
    flags = f"--lower-affine --convert-scf-to-cf {TO_LLVM}"
    assert suggestion_of(explained(LOOP, flags, ALONE).output) == f"{flags} {RECONCILE}"
    assert suggestion_of(explained(LOOP, TO_LLVM, ALONE).output).endswith(RECONCILE)
    program(MLIR_OPT)
    assert suggestion_of(explained(LOOP, flags).output) == f"{flags} {RECONCILE}"


def test_it_says_so_where_it_has_no_suggestion():
    status, said, _ = explained('func.func @f() {\n  "toy.wave"() : () -> ()\n  return\n}\n', "", ALONE)
    assert (status, errors_of(said)[2]) == (1, "'toy.wave' is not lowered: no pass was found that takes it away")
    assert "convert-func-to-llvm" in errors_of(said)[1]
    assert said.endswith("note: no pipeline was found that works\n")


def test_a_pass_that_nothing_can_run_is_never_guessed_at():
    text = (
        "func.func @f(%z: complex<f32>) -> complex<f32> {\n  %e = complex.exp %z : complex<f32>\n"
        "  return %e : complex<f32>\n}\n"
    )
    status, said, errors = explained(text, "--convert-complex-to-standard --convert-to-llvm", ALONE)
    assert (status, said) == (2, "")
    assert "convert-complex-to-standard cannot be run" in errors
    said = explained(text, "--convert-func-to-llvm", ALONE)[1]
    assert "only an mlir-opt can run them: convert-complex-to-standard" in said
    assert "try:" not in said


def test_a_pass_is_nested_in_an_op_that_the_program_has():
    assert "nest affine-loop-unroll in func.func(...)" in explained(LOOP, "--affine-loop-unroll", ALONE)[1]


def test_an_mlir_opt_of_another_release_is_no_judge(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(program(MLIR_OPT)).parent))
    status, _, errors = explained(LOOP, "--sccp --mlir 19")
    assert (status, "sccp cannot be run" in errors) == (2, True)


def test_the_search_ends_at_its_time_limit():
    status, said, _ = explained(LOOP, "--timeout 1e-9", ALONE)
    assert (status, "try:" in said) == (1, False)
    assert "no pipeline that works was found within" in said
    assert errors_of(said)[2] == "'affine.for' is not lowered: the search for a mend ran out of time"


@pytest.mark.parametrize(
    ("text", "flags", "status", "words"),
    [
        (LOOP, "--lower-afine", 2, "did you mean 'lower-affine'?"),
        (LOOP, "--cse=deep", 2, "no such option deep"),
        (LOOP, "'--pass-pipeline=builtin.module(cse'", 2, "malformed"),
        (LOOP, "--timeout 0", 2, "not a number of seconds"),
        (LOOP.replace("%i, %out", "%j, %out"), "--cse", 1, "until the program's own errors are mended"),
        ("spirv.module Logical GLSL450 {}", "--cse", 2, "leads to SPIR-V"),
    ],
)
def test_bad_input_gets_a_clear_error(text, flags, status, words):
    done = explained(text, flags, ALONE)
    assert done.status == status
    assert words in done.output + done.errors


@pytest.mark.parametrize(
    "mutant",
    random.Random(0).sample(pipeline_trial.all_mutants(), 6),
    ids=lambda mutant: f"{mutant.file.stem}: {mutant.title}",
)
def test_a_sample_of_the_trial(mutant):
    program(MLIR_OPT)
    verdict, said = pipeline_trial.verdict_on(mutant)
    assert verdict in (Verdict.MENDED, Verdict.HARMLESS), said

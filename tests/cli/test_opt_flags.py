"""`opt` refuses, dumps and prints as the mlir-opt of each release does."""

import random
import re

import pytest

from tests.support import mlir_lens, opt_of, run_program

PROGRAM = """\
memref.global constant @table : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @a(%x: i32) -> i32 attributes {all = [dense<[1.0, 2.0, 3.0]> : tensor<3xf32>, dense<1> : tensor<9xi8>]} {
  %one = arith.constant 1 : i32 loc(#here)
  %same = arith.constant 1 : i32
  %y = arith.addi %one, %same : i32 loc("a.py":3:4)
  return %y : i32
}
gpu.module @g {
  gpu.func @k(%p: i32) kernel {
    gpu.return
  }
}
func.func @b(%x: memref<4xf32, affine_map<(d0) -> (d0 + 1)>>) {
  return
}
#here = loc("b.py":1:2)
"""
PIPELINE = (
    "-p=builtin.module(func.func(cse),gpu.module(cse,gpu.func(cse)),func.func(canonicalize{top-down=0}),"
    "any(cse),any(cse,gpu-async-region),nvvm-attach-target{chip=sm_80 features=+ptx80 l=a,b})"
)
REPRODUCER = """
{-#
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(func.func(cse), %s)",
      disable_threading: true,
      verify_each: true
    }
  }
#-}
"""


def both(*flags, release=22, text=PROGRAM):
    ours = mlir_lens("opt", "--mlir", release, *flags, stdin=text)
    return ours, run_program(opt_of(release), *flags, stdin=text)


@pytest.mark.parametrize(
    ("release", "flags"),
    [
        (19, "after-all"),
        (20, "before=cse,canonicalize after=nvvm-attach-target"),
        (21, "after-all after-change"),
        (22, "before-all after-all"),
        (22, "after-all after-failure"),
        (22, "after-all=false"),
        (22, "after=cse module-scope"),
        (23, "before-all after=cse after-change module-scope"),
    ],
)
def test_dumps_are_those_of_the_release(release, flags):
    flags = [f"--mlir-print-ir-{flag}" for flag in flags.split()]
    ours, theirs = both(PIPELINE, "--mlir-disable-threading", *flags, release=release)
    expected = (text.replace("]  {", "] {") for text in (theirs.checked(), theirs.errors))  # 19 has a space more
    assert (ours.checked(), ours.errors) == tuple(expected)


@pytest.mark.parametrize("release", [22, 23])
def test_a_pass_that_fails_is_dumped_as_failed(release):
    ours, theirs = both("--cse", "--gpu-module-to-binary", "--mlir-print-ir-after-failure", release=release)
    dump = theirs.errors[theirs.errors.index("// -----//") :]
    assert (ours.status, ours.errors[: len(dump)]) == (1, dump)


@pytest.mark.parametrize(
    "flags",
    [
        "--mlir-print-debuginfo",
        "--mlir-print-debuginfo --mlir-print-op-generic --mlir-print-local-scope",
        "--mlir-print-debuginfo --mlir-disable-threading -p=any(func.func(cse)) --mlir-print-ir-after-all",
        "--mlir-elide-elementsattrs-if-larger=2",
        "--mlir-elide-elementsattrs-if-larger 3",
    ],
)
def test_printing_flags(flags):
    ours, theirs = both(*flags.split())
    assert (ours.checked().rstrip(), ours.errors) == (theirs.checked().rstrip(), theirs.errors)


def test_timing_has_the_rows_of_mlir_opt():
    def titles(run):
        return [title for title in re.findall(r"%\)  (.*)", run.errors) if "(A)" not in title]

    ours, theirs = both("-p=any(gpu.module(cse,canonicalize),cse,cse)", "--mlir-timing", "--mlir-disable-threading")
    assert titles(ours) == titles(theirs) != []


@pytest.mark.parametrize(
    "flags",
    [
        "-p=builtin.module(gpu.module(gpu-to-llvm))",
        "-p=builtin.module(convert-gpu-to-nvvm)",
        "-p=any(convert-gpu-to-nvvm)",
        "-p=builtin.module(gpu.module(gpu-lower-to-nvvm-pipeline))",
        "-p=builtin.module(func.func(arith.addi(cse)))",
        "-p=builtin.module(cse,)",
        "-p=builtin.module(cse) --cse",
        "--convert-affine-for-to-gpu",
        "--canonicalize=top_down=0",
        "--canonicalize=top-down=tRUE",
        "--convert-index-to-llvm=index-bitwidth=-1",
        "--spirv-attach-target=client-api=Vulkan",
        "--cse --mlir-print-ir-after=nothing",
        "--cse --mlir-print-ir-after-all --mlir-print-ir-module-scope",
        "--mlir-elide-elementsattrs-if-larger=-1",
    ],
)
def test_what_mlir_opt_refuses_is_refused(flags):
    ours, theirs = both(*flags.split())
    assert theirs.status
    assert (bool(ours.status), ours.output) == (True, "")
    assert "error: " in ours.errors


@pytest.mark.parametrize("seed", range(16))
def test_a_pass_at_any_nesting_is_refused_or_runs_where_mlir_opt_runs_it(seed):
    rng = random.Random(seed)
    passes = ["cse", "cse", "cse", "gpu-async-region", "convert-cf-to-llvm", "gpu-eliminate-barriers"]

    def some(depth):
        if depth < 2 and rng.random() < 0.7 - 0.4 * depth:
            return f"{rng.choice(['any', 'any', 'func.func', 'gpu.module'])}({some(depth + 1)},{some(depth + 1)})"
        return rng.choice(passes)

    flags = "--mlir-disable-threading", "--mlir-print-ir-before-all"
    ours, theirs = both(f"-p=builtin.module({some(0)},{some(0)})", *flags)
    assert bool(ours.status) == bool(theirs.status)
    assert theirs.status or ours.errors == theirs.errors


@pytest.mark.parametrize("more", [[], ["--symbol-dce"], ["-p=builtin.module(symbol-dce)"]])
def test_a_reproducer_runs_its_pipeline(more):
    spelled_out = "canonicalize{cse-between-iterations=false    max-iterations=0xa top-down=true}"
    flags = "--run-reproducer", "--mlir-print-ir-after-all"
    ours, theirs = both(*flags, *more, release=23, text=PROGRAM + REPRODUCER % spelled_out)
    assert (ours.checked(), ours.errors) == (theirs.checked(), theirs.errors)


def test_an_option_that_we_lack_is_never_ignored():
    run = mlir_lens("opt", "--convert-vector-to-llvm=enable-arm-sve", stdin=PROGRAM)
    assert (run.status, "the option enable-arm-sve" in run.errors) == (2, True)
    assert "run this pipeline with mlir-opt" in run.errors


def test_the_options_of_a_reproducer_need_trust(tmp_path):
    passes = f"nvvm-attach-target,gpu.module(convert-gpu-to-nvvm),gpu-module-to-binary{{toolkit={tmp_path}}}"
    assert "needs trust" in mlir_lens("opt", "--run-reproducer", stdin=PROGRAM + REPRODUCER % passes).errors


def test_the_error_of_a_back_end_is_on_its_op():
    text = PROGRAM.replace(
        "    gpu.return", '    %id = rocdl.workgroup.id.y : i32\n    gpu.printf "%d", %id : i32\n    gpu.return'
    )
    flags = "--nvvm-attach-target", "--convert-gpu-to-nvvm", "--gpu-module-to-binary=format=isa"
    assert mlir_lens("opt", *flags, stdin=text).errors.startswith("<stdin>:10:11: error: ")


def test_help_lists_the_passes_with_their_options():
    assert re.search(r"--convert-gpu-to-nvvm .*\n +options: .*index-bitwidth", mlir_lens("opt", "--help").checked())

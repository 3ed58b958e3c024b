"""`mlir-lens lower` to NVVM and ROCDL."""

import re

import pytest

from tests.pass_cases import dataflow
from tests.support import SAMPLES, mlir_lens, mlir_opt, our_opt

FLAGS = {"nvvm": "--convert-gpu-to-nvvm", "rocdl": "--convert-gpu-to-rocdl=chipset=gfx942"}
KERNELS = ["ballot-compaction", "scan", "tiled-matmul", "vector-add", "warp-reduction"]
both_targets = pytest.mark.parametrize("target", FLAGS)


@pytest.fixture
def lower(tmp_path):
    def run(text, target, *options, at=None):
        """`at` is some text of the line to lower."""
        path = tmp_path / "kernel.mlir"
        path.write_text(text)
        line = ["--line", text.count("\n", 0, text.index(at)) + 1] if at else []
        return mlir_lens("lower", path, "--to", target, *line, *options)

    return run


def kernel(body, arguments="%x: f32, %n: i32, %p: i1"):
    return f"gpu.module @m {{\n  gpu.func @k({arguments}) kernel {{\n    {body}\n    gpu.return\n  }}\n}}\n"


def finished(text, target):
    passes = "--convert-scf-to-cf", FLAGS[target], "--reconcile-unrealized-casts"
    return dataflow(mlir_opt(*passes, stdin=text).checked())


@both_targets
@pytest.mark.parametrize("name", KERNELS)
def test_a_module_is_lowered_whole_and_keeps_its_comments(lower, target, name):
    text = (SAMPLES / f"{name}.mlir").read_text()
    lowered = lower(text, target).checked()
    generic = mlir_opt("--mlir-print-op-generic", stdin=lowered).checked()
    body = re.search(r'^( *)"gpu.module".*?$(.*?)^\1}', generic, re.MULTILINE | re.DOTALL)[2]
    assert set(re.findall(r'"(\w+)\.[\w.]+"\(', body)) == {"llvm", target}
    assert all(comment in lowered for comment in re.findall(r"//.*", text))


@both_targets
def test_a_kernel_can_be_lowered_one_op_at_a_time(lower, target):
    steps = [
        "%i = gpu.global_id x",
        "%own = memref.load %data[%i] : memref<?xf64>",
        "%width = arith.constant 32 : i32",
        "%other, %valid = gpu.shuffle xor %own, %n, %width : f64",
        "%wave = math.sin %other : f64",
        "%kept = arith.select %valid, %wave, %own : f64",
        "gpu.barrier",
        "memref.store %kept, %data[%i] : memref<?xf64>",
    ]
    text = original = kernel("\n    ".join(steps), "%data: memref<?xf64>, %n: i32")
    for step in steps:
        text = lower(text, target, "--mlir", "22", at=step).checked()
        assert step not in text
        assert finished(text, target) == finished(original, target)


@both_targets
def test_an_id_in_a_launch_takes_its_range_from_the_sizes(lower, target):
    text = """func.func @host(%n: index) {
      %c1 = arith.constant 1 : index
      %c96 = arith.constant 96 : index
      gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %c1, %f = %c1)
                 threads(%g, %h, %i) in (%j = %c96, %k = %c1, %l = %c1) {
        %thread = gpu.thread_id x
        %block = gpu.block_id x
        gpu.terminator
      }
      return
    }"""
    assert "range <i32, 0, 96>" in lower(text, target, at="%thread").checked()
    assert "range" not in lower(text, target, at="%block").checked()
    assert "runs on the host" in lower(text, target, "--scope", "function", at="%thread").errors


@both_targets
def test_unused_ops_are_lowered_and_unknown_ones_stay(lower, target):
    text = kernel(
        '%unused = gpu.block_dim y\n    gpu.grid_dim z\n    %i = gpu.lane_id\n    "my.op"(%i) : (index) -> ()'
    )
    lowered = lower(text, target, "--mlir", "22").checked()
    assert re.search(r"%unused_i32 = \S+\.y\b", lowered)
    assert re.search(r"= \S+(nctaid|grid\.dim)\.z\b", lowered)
    assert lowered.count("unrealized_conversion_cast") == 1
    assert '"my.op"(%i)' in lowered


@both_targets
def test_a_function_is_prepared_and_takes_its_globals_along(lower, target):
    text = """gpu.module @m {
      memref.global "private" @table : memref<8x8xf32>
      gpu.func @k(%x: f32, %at: index) kernel {
        %table = memref.get_global @table : memref<8x8xf32>
        %row = memref.subview %table[%at, 0] [1, 8] [1, 1] : memref<8x8xf32> to memref<8xf32, strided<[1], offset: ?>>
        affine.for %i = 0 to 8 {
          %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
          %whole = math.trunc %sum : f32
          affine.store %whole, %row[%i] : memref<8xf32, strided<[1], offset: ?>>
        }
        gpu.return
      }
    }"""
    lowered = lower(text, target, "--scope", "function", at="gpu.func").checked()
    assert not re.search(r"\b(memref|affine|scf|math|arith|builtin)\.", mlir_opt(stdin=lowered).checked())


@both_targets
def test_a_function_outside_a_gpu_module_gets_no_c_interface(lower, target):
    text = "func.func @lane() -> index {\n  %lane = gpu.lane_id\n  return %lane : index\n}\n"
    lowered = lower(text, target, "--scope", "function", at="%lane").checked()
    assert mlir_opt(stdin=lowered).checked().count("llvm.func") == 1


def test_the_chip_decides_on_redux(lower):
    text = kernel("%sum = gpu.subgroup_reduce add %n : (i32) -> i32")
    assert "%sum = nvvm.redux.sync add %n" in lower(text, "nvvm", at="%sum").checked()
    assert lower(text, "nvvm", "--target", "sm_75", at="%sum").checked().count("shfl.sync bfly") == 5


def test_a_ballot_in_a_branch_waits_only_for_the_active_lanes(lower):
    text = kernel("scf.if %p {\n      %inner = gpu.ballot %p : i32\n    }\n    %outer = gpu.ballot %p : i32")
    lowered = lower(text, "nvvm").checked()
    assert "%inner = nvvm.vote.sync ballot %inner_active, %p" in lowered
    assert "%outer = nvvm.vote.sync ballot %outer_all, %p" in lowered


MATRIX = '!gpu.mma_matrix<16x16xf16, "COp">'


@pytest.mark.parametrize(
    ("target", "body", "reason"),
    [
        ("nvvm", "%r:2 = gpu.rotate %x, 1, 64 : f32", "width 64 exceeds the target's subgroup size 32"),
        (
            "nvvm",
            "%w = arith.constant 64 : i32\n%r:2 = gpu.shuffle xor %x, %n, %w : f32",
            "width 64 exceeds the target's subgroup size 32",
        ),
        (
            "rocdl",
            "%r = gpu.subgroup_reduce add %x cluster(size = 32, stride = 4) : (f32) -> f32",
            "cluster size 32 with stride 4 exceeds the target's subgroup size 64",
        ),
        ("nvvm", "scf.if %p {\n%r = gpu.all_reduce add %x {} : (f32) -> f32\n}", "which every thread must reach"),
        ("nvvm", "%r = gpu.ballot %p : i7", "must be i32 or i64, not 'i7'"),
        ("rocdl", "%r = gpu.ballot %p : i128", "must be i32 or i64, not 'i128'"),
        ("rocdl", "%r = gpu.cluster_id x", "there is no lowering of 'gpu.cluster_id' for this target"),
        (
            "nvvm",
            '%r = gpu.subgroup_mma_constant_matrix %x : !gpu.mma_matrix<4x4xf32, "COp">',
            "WMMA has no 4x4 \"COp\" matrix of 'f32'",
        ),
        (
            "nvvm",
            f"%h = arith.truncf %x : f32 to f16\n%m = gpu.subgroup_mma_constant_matrix %h : {MATRIX}\n"
            f"%r = gpu.subgroup_mma_elementwise addi %m, %m : ({MATRIX}, {MATRIX}) -> {MATRIX}",
            "'addi' does not apply to a matrix of 'f16'",
        ),
        ("nvvm", "%w = arith.extf %x : f32 to f128\n%r = math.erf %w : f128", "has no 'math.erf' for 'f128'"),
    ],
)
def test_a_refusal_gives_the_reason(lower, target, body, reason):
    refused = lower(kernel(body), target)
    assert refused.status == 1
    assert reason in refused.errors


def test_a_matrix_is_refused_for_a_chip_without_wmma(lower):
    assert "only for gfx11, gfx1200 and gfx1201" in lower(kernel("", f"%m: {MATRIX}"), "rocdl").errors


@pytest.mark.parametrize(
    ("flag", "reason"),
    [
        ("--convert-gpu-to-rocdl", "pass runtime=HIP or runtime=OpenCL"),
        ("--convert-gpu-to-rocdl=chipset=sm_90", "Invalid chipset name: sm_90"),
        ("--convert-gpu-to-nvvm=allowed-dialects=gpu", "does not implement ConvertToLLVMPatternInterface: gpu"),
    ],
)
def test_a_wrong_or_missing_option_is_named(flag, reason):
    assert reason in our_opt(flag, stdin=kernel('gpu.printf "hello"')).errors

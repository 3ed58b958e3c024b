"""`mlir-lens run`"""

import subprocess
import sys

import numpy as np
import pytest

from mlir_lens.passes.conversions.gpu_to_spirv import lanes
from tests.support import SAMPLES, mlir_lens

SCALE = """\
gpu.module @kernels {
  gpu.func @scale(%data: memref<?xf32>, %factor: f32) kernel {
    %i = gpu.global_id x
    %old = memref.load %data[%i] : memref<?xf32>
    %new = arith.mulf %old, %factor : f32
    memref.store %new, %data[%i] : memref<?xf32>
    gpu.return
  }
}
"""
SCAN = SAMPLES / "scan.mlir"


def scale(*arguments, flags=("--block", "2", "--grid", "2")):
    return mlir_lens("run", "-", *flags, *(word for each in arguments for word in ("--arg", each)), stdin=SCALE)


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (("iota", "2"), "[0.0, 2.0, 4.0, 6.0]"),
        (("[1, 2.5, nan, -inf, 9]", "-1e1"), "[-10.0, -25.0, nan, inf, 9.0]"),
        (("0.1@4", "1"), "[0.1, 0.1, 0.1, 0.1]"),
        (("zeros@5", "0x10"), "[0.0, 0.0, 0.0, 0.0, 0.0]"),
        ((), "[0.0, 1.0, 2.0, 3.0]"),
    ],
)
def test_arguments(arguments, shown):
    assert scale(*arguments).checked() == f"data = {shown}\n"


def test_a_seed_decides_the_random_numbers():
    assert scale("random:1", "1").checked() == scale("random:1", "1").checked() != scale("random:2", "1").checked()


def test_npy_files_in_and_out(tmp_path):
    np.save(tmp_path / "in.npy", np.array([1, 2, 3], np.float32))
    scale(tmp_path / "in.npy", "3", flags=("--block", "3", "--save", tmp_path / "out")).checked()
    saved = np.load(tmp_path / "out" / "data.npy")
    assert (saved.tolist(), saved.dtype) == ([3, 6, 9], np.float32)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("iota",), "@scale(%data: memref<?xf32>, %factor: f32) takes 2 arguments, not 1"),
        (("ones", "1"), "'ones' is not a number, a list, zeros"),
        (("iota@2x2", "1"), "%data is a memref<?xf32>, which cannot have the shape 2x2"),
        (("iota@4xi32", "1"), "%data holds f32, not i32"),
        (("[[1], 2]", "1"), "rows of equal length"),
        (("iota", "[1, 2]"), "%factor needs the shape [], not [2]"),
        (("missing.npy", "1"), "cannot read missing.npy: No such file"),
    ],
)
def test_wrong_arguments(arguments, message):
    run = scale(*arguments)
    assert (run.status, message in run.errors) == (2, True), run.errors


def test_integers_must_fit():
    for wrong, message in (("1.5", "needs integers"), (2**32, "has no room")):
        assert message in mlir_lens("run", SCAN, "--arg", wrong, "--arg", "zeros").errors


def test_a_fault_shows_its_line():
    assert scale("iota@3", "1") == (
        1,
        "",
        "<stdin>:4:12: error: block (1, 0, 0), thread (1, 0, 0): out of bounds: index 3 in %data, whose size is 3\n"
        "    %old = memref.load %data[%i] : memref<?xf32>\n"
        "           ^~~~~~~~~~~\n",
    )


def test_a_file_with_errors_is_not_run():
    run = mlir_lens("run", "-", stdin=SCALE.replace("%factor : f32", "%nothing : f32"))
    assert (run.status, run.output, "undeclared SSA value" in run.errors) == (1, "", True)


def test_choosing_a_function():
    text = (
        SCALE
        + SCALE.replace("@kernels", "@others")
        + "func.func @seven() -> i8 { %x = arith.constant 7 : i8 return %x : i8 }"
    )
    assert "choose one with --kernel: kernels::scale, others::scale" in mlir_lens("run", "-", stdin=text).errors
    assert (
        mlir_lens("run", "-", "--kernel", "@others::@scale", "--block", "1", stdin=text).checked() == "data = [0.0]\n"
    )
    assert mlir_lens("run", "-", "--kernel", "seven", stdin=text).checked() == "result = 7\n"
    assert mlir_lens("run", "-", "--kernel", "eight", stdin=text).status == 2


@pytest.mark.parametrize(("target", "last"), [("sm_90", "31.0]\n"), ("gfx942", "63.0]\n"), ("gfx1100", "31.0]\n")])
def test_a_block_is_by_default_one_subgroup_of_the_chip(target, last):
    assert scale(flags=("--target", target)).checked().endswith(last)


@pytest.mark.parametrize(
    ("target", "arguments"),
    [
        ("nvvm", ["1@32xi32", "zeros@32xi32"]),
        ("rocdl", ["1@32xi32", "zeros@32xi32"]),
        ("spirv", ["1", "zeros", "32", "32"]),
    ],
)
def test_lowered_text_runs(target, arguments):
    lowered = mlir_lens("lower", SCAN, "--to", target).checked()
    run = mlir_lens("run", "-", *(f"--arg={each}" for each in arguments), stdin=lowered)
    assert run.checked().endswith(f"output = {list(range(1, 33))}\n")


def test_watching_a_subgroup():
    output = scale("iota", "2", flags=("--block", "2", "--grid", "2", "--watch", "1")).checked()
    assert "subgroup 0 of block (1, 0, 0)\n" in output
    assert "%new\n 0-15 | 4.0 6.0   -   -" in output


def test_comparing(monkeypatch):
    titles = [
        "NVVM for sm_90, 32 lanes",
        "ROCDL for gfx942, 64 lanes",
        "ROCDL for gfx1100, 32 lanes",
        "SPIR-V, 32 lanes",
    ]
    assert mlir_lens("run", SCAN, "--compare").checked() == "".join(f"{title}: same\n" for title in titles)
    monkeypatch.setitem(lanes._SHUFFLES, "up", "ShuffleXor")
    run = mlir_lens("run", SCAN, "--compare", "--target", "gfx942")
    assert (run.status, run.output) == (1, "ROCDL for gfx942, 64 lanes: same\nSPIR-V, 64 lanes: differs\n")
    assert "error: lowered to SPIR-V, 64 lanes: output[2] is 5, and was 3 before" in run.errors
    assert "memref.store %total" in run.errors


def test_without_numpy_it_says_what_to_install():
    code = "import sys; sys.modules['numpy'] = None; from mlir_lens.cli import main; sys.exit(main())"
    run = subprocess.run([sys.executable, "-c", code, "run", SCAN], capture_output=True, text=True, check=False)
    assert (run.returncode, 'pip install "numpy>=' in run.stderr) == (2, True)


@pytest.mark.parametrize("shape", ["", "@4"])
def test_a_file_that_the_user_names_may_lie_anywhere(tmp_path, shape):
    np.save(tmp_path / "a@b.npy", np.arange(4, dtype=np.float32))
    assert scale(f"{tmp_path / 'a@b.npy'}{shape}", "2").checked() == "data = [0.0, 2.0, 4.0, 6.0]\n"

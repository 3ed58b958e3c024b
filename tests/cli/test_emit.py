import io
import subprocess
import sys
from unittest import mock

import pytest

from tests.support import LLD, SAMPLES, mlir_lens, program, run_program

SAMPLE = SAMPLES / "vector-add.mlir"
SPIRV_SAMPLES = sorted(set(SAMPLES.glob("*.mlir")) - {SAMPLES / "mistakes.mlir"})


class Terminal(io.StringIO):
    def isatty(self):
        return True


def module(name="m", targets="", body=""):
    return f"gpu.module @{name} {targets} {{\n  gpu.func @in_{name}() kernel {{\n    {body}\n    gpu.return\n  }}\n}}\n"


def emit(*arguments, stdin=""):
    return mlir_lens("emit", *(["-"] if stdin else []), *arguments, stdin=stdin)


def test_llvm_ir_is_valid_and_has_a_line_table():
    text = emit(SAMPLE, "--to", "llvm").checked()
    assert '!DIFile(filename: "vector-add.mlir"' in run_program("opt-22", "-S", stdin=text).checked()


@pytest.mark.parametrize(
    ("text", "flags", "triple"),
    [
        (module(), [], "nvptx64-nvidia-cuda"),
        (module(), ["--target", "gfx90a"], "amdgcn-amd-amdhsa"),
        (module(targets="[#rocdl.target]"), [], "amdgcn-amd-amdhsa"),
        (module(body="rocdl.barrier"), [], "amdgcn-amd-amdhsa"),
        ("llvm.func amdgpu_vscc @main() { llvm.return }", [], "amdgcn-amd-amdpal"),
        ("func.func @f(%x: f32) -> f32 { return %x : f32 }", [], "nvptx64-nvidia-cuda"),
    ],
)
def test_llvm_ir_is_for_the_vendor_that_the_input_suggests(text, flags, triple):
    assert f'target triple = "{triple}"' in emit("--to", "llvm", *flags, stdin=text).checked()


def test_the_chip_comes_from_the_flag_then_the_module():
    text = module(targets='[#rocdl.target<chip = "gfx90a">, #nvvm.target<chip = "sm_75", features = "+ptx65">]')
    assert ".version 6.5\n.target sm_75" in emit("--to", "ptx", stdin=text).checked()
    assert "--gfx90a:xnack+" in emit("--to", "amdgcn", "--target", "gfx90a:xnack+", stdin=text).checked()


def test_lowered_input_gives_the_same_code():
    def instructions(text):
        assembly = emit("--to", "amdgcn", stdin=text).checked()
        return [line for line in assembly.splitlines() if line.startswith(("\tv_", "\ts_"))]

    assert instructions(mlir_lens("lower", SAMPLE, "--to", "rocdl").checked()) == instructions(SAMPLE.read_text())


@pytest.mark.parametrize(("to", "machine"), [("cubin", "NVIDIA CUDA"), ("hsaco", "AMDGPU")])
def test_a_binary_is_an_elf_file_with_the_kernel(to, machine, tmp_path):
    if to == "hsaco":
        program(LLD)
    assert emit(SAMPLE, "--to", to, "-o", tmp_path / "out").checked() == ""
    described = run_program("llvm-readelf-22", "--file-header", "--symbols", tmp_path / "out").checked()
    assert machine in described
    assert "vector_add" in described


@pytest.mark.parametrize("sample", SPIRV_SAMPLES, ids=lambda path: path.stem)
def test_each_sample_gives_valid_spirv(sample, tmp_path):
    emit(sample, "--to", "spv", "-o", tmp_path / "out").checked()
    run_program("spirv-val", "--target-env", "vulkan1.3", tmp_path / "out").checked()


def test_a_binary_goes_to_a_pipe_but_not_to_a_terminal():
    command = [sys.executable, "-m", "mlir_lens", "emit", SAMPLE, "--to", "spv"]
    assert subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.startswith(b"\x03\x02\x23\x07")
    with mock.patch("tests.support.io", mock.Mock(wraps=io, StringIO=Terminal)):
        run = emit(SAMPLE, "--to", "cubin")
    assert (run.status, run.output) == (2, "")
    assert "not written to a terminal" in run.errors


def test_one_of_several_modules_is_chosen():
    text = module("a") + "// -----\n" + module("b")
    run = emit("--to", "llvm", stdin=text)
    assert run.status == 2
    assert "--module: a (line 1), b (line 8)" in run.errors
    for choice in ("b", "@b", "8"):
        output = emit("--to", "llvm", "--module", choice, stdin=text).checked()
        assert 'name: "in_b", file: !0, line: 9' in output
        assert "in_a" not in output
    assert "there is no module c" in emit("--to", "llvm", "--module", "c", stdin=text).errors


def test_an_error_in_another_program_does_not_stop_a_named_module():
    text = module("a", body="%0 = arith.addi %x, %x : i32") + "// -----\n" + module("b")
    assert emit("--to", "llvm", stdin=text).status == 1
    assert "@in_b" in emit("--to", "llvm", "--module", "b", stdin=text).checked()


def test_the_body_of_a_launch_is_outlined():
    text = """
        func.func @main(%n: index, %out: memref<?xindex>) {
          gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n)
              threads(%x, %y, %z) in (%g = %n, %h = %n, %i = %n) {
            memref.store %a, %out[%x] : memref<?xindex>
            gpu.terminator
          }
          return
        }"""
    ptx = emit("--to", "ptx", stdin=text).checked()
    assert ".entry main_kernel(" in ptx
    assert "<stdin>:5:13" in ptx


def test_a_module_for_the_other_vendor_does_not_count():
    text = module("a", body="nvvm.barrier0") + module("b", body="rocdl.barrier")
    assert "@in_b" in emit("--to", "llvm", "--target", "gfx942", stdin=text).checked()


@pytest.mark.parametrize(
    ("text", "flags", "status", "message"),
    [
        (module(body="%0 = arith.addi %a, %a : i32"), ["ptx"], 1, "<stdin>:3:21: error: use of undeclared SSA value"),
        (module(body='"mine.op"() : () -> ()'), ["ptx"], 1, "<stdin>:3:5: error: 'mine.op' cannot be exported"),
        (module(body='"mine.op"() : () -> ()'), ["spv"], 1, "<stdin>:3:5: error: 'mine.op' has no SPIR-V form"),
        (module(body="rocdl.barrier"), ["ptx"], 1, "<stdin>:3:5: error: 'rocdl.barrier' is for AMD chips, not NVIDIA"),
        (
            module(body="nvvm.cluster.wait"),
            ["ptx", "--target", "sm_80"],
            1,
            "<stdin>:3:5: error: LLVM has no instruction for llvm.nvvm.barrier.cluster.wait on sm_80",
        ),
        ("// nothing", ["llvm"], 1, "there is no gpu.module or function to compile"),
        (module(), ["ptx", "--target", "gfx942"], 2, "ptx is for NVIDIA chips, which gfx942 is not"),
        (module(), ["llvm", "-o", "/no/such/folder/out"], 2, "cannot write it"),
    ],
)
def test_an_error_says_where_and_why(text, flags, status, message):
    run = emit("--to", *flags, stdin=text)
    assert (run.status, run.output) == (status, "")
    assert message in run.errors

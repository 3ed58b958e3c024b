"""Kernels run on a Vulkan driver, which in CI is Mesa's lavapipe, and agree with the simulator."""

import re
import signal
from pathlib import Path

import numpy as np
import pytest

from mlir_lens import dialects
from mlir_lens.devices.vulkan import VulkanDevice
from mlir_lens.document import Document
from mlir_lens.ide.running.programs import program_named
from mlir_lens.ide.running.reports import Request, stated_flags
from mlir_lens.ide.running.worker import report_for
from mlir_lens.simulator.faults import UsageError
from tests.devices.random_kernels import disagreements, variant_on
from tests.simulator.programs import columns, differences, kernel
from tests.support import SAMPLES, file_check, lacking, mlir_lens, run_program, upstream_test, vulkan_binding

_STORE = "%one = arith.constant 1 : i32\nmemref.store %one, %out[%t] : memref<4xi32>"
_ONES = kernel("%out: memref<4xi32>", _STORE, block=4)
_SAMPLES = {
    "vector-add": (("random:1@300", "random:2@300", "zeros@300"), {"name": "add_on_gpu"}),
    "tiled-matmul": (("random:6@20x35", "random:7@35x18", "zeros@20x18"), {"grid": (2, 2)}),
    "spirv-reduction": (("random:8", "0"), {"grid": 16}),
}
_HOST = """func.func @main(%out: memref<8xindex>) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %c3 = arith.constant 3 : index
  scf.for %n = %c1 to %c9 step %c3 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
               threads(%x, %y, %z) in (%sx = %n, %sy = %c1, %sz = %c1) {
      %old = memref.load %out[%x] : memref<8xindex>
      %new = arith.addi %old, %sx : index
      memref.store %new, %out[%x] : memref<8xindex>
      gpu.terminator
    }
  }
  return
}
"""
_ALIASED = """module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @twice(%a: memref<1xi32>, %b: memref<1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %one = arith.constant 1 : i32
      %x = memref.atomic_rmw addi %one, %a[%c0] : (i32, memref<1xi32>) -> i32
      %y = memref.atomic_rmw addi %one, %b[%c0] : (i32, memref<1xi32>) -> i32
      gpu.return
    }
    gpu.func @prints() kernel {
      gpu.printf "no shader can"
      gpu.return
    }
  }
  func.func @main(%a: memref<1xi32>) {
    %c1 = arith.constant 1 : index
    gpu.launch_func @kernels::@twice blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
      args(%a : memref<1xi32>, %a : memref<1xi32>)
    return
  }
}
"""


def _opened(seconds=60):
    vulkan_binding()
    try:
        return VulkanDevice("llvmpipe", seconds)
    except UsageError as error:
        return lacking(str(error))


@pytest.fixture(scope="module")
def device():
    with _opened() as opened:
        yield opened


def problems(device, text, *arguments, **launch):
    return differences(text, *arguments, variants=[variant_on(device)], **launch)


def run(text, *flags):
    return mlir_lens("run", "-", "--device", "vulkan:llvmpipe", *flags, stdin=text)


@pytest.mark.parametrize("name", _SAMPLES)
def test_samples(device, name):
    arguments, launch = _SAMPLES[name]
    assert not problems(device, (SAMPLES / f"{name}.mlir").read_text(), *arguments, **launch)


@pytest.mark.parametrize("seed", range(1, 17))
def test_random_kernels(device, seed):
    """Seed 0 meets a fault of Mesa 22.3, which docs/vulkan.md describes."""
    assert not disagreements(seed, device)


@pytest.mark.parametrize(
    ("type", "value"),
    [("i1", 1), ("i8", -3), ("i64", 2**40), ("index", 7), ("f16", 1.5), ("f64", 0.1), ("vector<3xf32>", 2)],
)
def test_arguments_of_each_type(device, type, value):
    text = kernel(f"%x: {type}, %out: memref<?x{type}>", f"memref.store %x, %out[%t] : memref<?x{type}>")
    assert not problems(device, text, value, "zeros@5", block=3)


def test_the_driver_does_not_regroup_floats(device):
    text = columns("f32", ["%sum_ = arith.addf %x, %y : f32\n%r = arith.subf %sum_, %y : f32"])
    assert not problems(device, text, "0.1", "1e8", "zeros", block=4)


def test_emitted_floats_are_marked_unless_they_are_fast(tmp_path):
    steps = ["%r = arith.addf %x, %y : f32", "%r = arith.mulf %x, %y fastmath<fast> : f32"]
    mlir_lens("emit", "-", "--to", "spv", "-o", tmp_path / "a.spv", stdin=columns("f32", steps, block=4)).checked()
    listing = run_program("spirv-dis", tmp_path / "a.spv").checked()
    assert re.findall(r"OpDecorate (\S+) NoContraction", listing) == re.findall(r"(\S+) = OpFAdd", listing) != []


def test_a_buffer_that_is_passed_twice_is_one_buffer_and_other_kernels_do_not_matter(device):
    assert not problems(device, _ALIASED, "5")


def test_host_code_launches_with_several_block_sizes(device, tmp_path):
    done = run(_HOST, "--arg", "zeros", "--save", tmp_path)
    assert done.errors.startswith(f"running on {device.description.name}, with ")
    assert np.load(tmp_path / "out.npy").tolist() == [12, 11, 11, 11, 7, 7, 7, 0]


def test_an_integration_test_prints_what_it_expects(device):
    path = upstream_test("Integration/GPU/Vulkan/addi8.mlir")
    file_check(path, run(path.read_text()).checked())


def test_compare_reports_a_wrong_result(device, monkeypatch):
    monkeypatch.setattr(VulkanDevice, "dispatch", lambda self, kernel, launch, buffers, places: buffers)
    done = run(_ONES, "--arg", "zeros", "--compare")
    assert (done.status, done.output.rpartition(": ")[2]) == (1, "differs\n")
    assert "out[0] is 0, and was 1 before" in done.errors


def test_the_editor_takes_the_flag(device):
    text = _ONES.replace("  gpu.func", "  // mlir-lens run: --device vulkan:llvmpipe --arg zeros\n  gpu.func")
    program = program_named(document := Document(text, dialects.upstream()), None)
    request = Request(program.span_of(program.function).start, stated_flags(document, program), Path())
    assert report_for(request, document).output == f"{device.announcement}\nout = [1, 1, 1, 1]\n"


@pytest.mark.parametrize(
    ("text", "launch", "reason"),
    [
        (kernel("", 'gpu.printf "hello"'), {}, "only OpenCL can print"),
        (
            kernel("", "%x = arith.constant 1.0 : bf16\n%y = arith.addf %x, %x : bf16"),
            {},
            "needs the extension SPV_KHR_bfloat16",
        ),
        (
            kernel("", "%x = arith.constant 1 : i32\n%y, %ok = gpu.rotate %x, 1, 4 : i32"),
            {},
            "GroupNonUniformRotateKHR",
        ),
        (kernel("", ""), {"grid": (1, 70000), "block": 1}, "its grid is (1, 70000, 1), and the device allows"),
        (
            kernel("", "memref.store %t, %m[%t] : memref<99999xindex, 3>", "workgroup(%m: memref<99999xindex, 3>)"),
            {},
            "it needs 399996 bytes of workgroup memory",
        ),
    ],
    ids=["printf", "type", "capability", "grid", "memory"],
)
def test_what_the_device_lacks_is_refused(device, text, launch, reason):
    (problem,) = problems(device, text, **launch)
    assert f"cannot run on {device.description.name}: " in problem
    assert reason in problem


def test_a_store_out_of_bounds_harms_nothing(device):
    far = "%far = arith.constant 100000000 : index\n" + _STORE.replace("%t", "%far")
    assert run(kernel("%out: memref<4xi32>", far), "--arg", "zeros").checked() == "out = [0, 0, 0, 0]\n"


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "message"), [("SIGSTOP", "did not finish in 1 s"), ("SIGKILL", "crashed: Killed")])
def test_a_driver_that_hangs_or_dies(name, message):
    with _opened(seconds=1) as own:
        own._connection._child.process.send_signal(getattr(signal, name))
        (problem,) = problems(own, _ONES, "zeros")
    assert f"the Vulkan driver {message}" in problem


def test_a_device_that_is_not_there(device):
    done = run(_ONES, "--arg", "zeros", "--device", "vulkan:99")
    assert done.status == 2
    assert "there is no device vulkan:99; vulkan:0 is " in done.errors


@pytest.mark.parametrize(
    ("binding", "message"),
    [
        ("raise ImportError", 'pip install "numpy'),
        ("raise OSError", "there is no Vulkan loader; install "),
        (None, "there is no device with Vulkan 1.2 or later; install "),
    ],
)
def test_it_says_what_to_install(binding, message, tmp_path, monkeypatch):
    if binding:
        (tmp_path / "vulkan.py").write_text(binding)
        monkeypatch.syspath_prepend(tmp_path)
    else:
        vulkan_binding()
        monkeypatch.setenv("VK_ICD_FILENAMES", str(tmp_path / "none.json"))
    done = run(_ONES, "--arg", "zeros")
    assert done.status == 2
    assert message in done.errors

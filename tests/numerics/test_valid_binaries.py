"""What `emit --to spv` writes, spirv-val accepts. All else is refused at its line, and `check` says so beforehand."""

import subprocess

import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends.spirv import serialize
from mlir_lens.backends.spirv_units import prepare_spirv, spirv_modules_in
from mlir_lens.passes.patterns import PassError
from tests.checks.reading import read
from tests.numerics.cases import INTEGERS, cases_on, widths_with
from tests.numerics.kernels import TARGETS, Batch, is_refused, module
from tests.numerics.programs import OTHERS, TYPES, on_space, on_type
from tests.support import mlir_lens, program, run_program

CLIENTS = ("vulkan", "opencl", "least-vulkan")
OPENCL_MEMORY_MODEL = bytes([14, 0, 3, 0, 1, 0, 0, 0, 2, 0, 0, 0])


def binary_of(document):
    return serialize(prepare_spirv(spirv_modules_in(document.chunks[0].program)[0], ChipChoice()))


def complaint_about(binary):
    command = [program("spirv-val"), "--target-env", "spv1.6" if OPENCL_MEMORY_MODEL in binary else "vulkan1.3", "-"]
    done = subprocess.run(command, input=binary, capture_output=True, timeout=120, check=False)
    return done.stderr.decode() if done.returncode else None


def is_written(text, *, is_declared):
    """None for a text that has an error."""
    document = read(text)
    found = document.diagnostics()
    if any(each.severity == "error" for each in found):
        return None
    warned = {document.buffer.line_of(each.span.start) for each in found if each.code == "unsupported-on-target"}
    try:
        binary = binary_of(document)
    except PassError as error:
        line = document.buffer.line_of(error.op.origin.span.start)
        assert line > 0, text
        # A declaration is reported at its calls, and a function is tried without the kernels that call it.
        if is_declared and "no variable for the block size" not in error.reason:
            assert line in warned or (warned and "private" in text.split("\n")[line]), text
        return False
    assert not warned, text
    assert complaint_about(binary) is None, text
    return True


def outcomes(programs, name):
    texts = (module(parameters, body, TARGETS[name], others=others) for parameters, body, others in programs)
    return [is_written(text, is_declared=bool(TARGETS[name].capabilities)) for text in texts]


@pytest.mark.parametrize("type", [*INTEGERS, "f16", "f32", "f64"])
@pytest.mark.parametrize("name", CLIENTS)
def test_every_op_on_numbers(name, type):
    cases = [case for case in cases_on(type, widths_with(32)) if case.result != "bf16" and not is_refused(case, name)]
    if cases:
        text = Batch(cases).text(TARGETS[name], 4, on_vectors=type in ("i8", "f16", "f64"))
        assert complaint_about(binary_of(read(text))) is None


@pytest.mark.parametrize("name", CLIENTS[:2])
def test_the_other_ops_on_numbers_are_refused(name):
    cases = [case for type in ("i1", "f64") for case in cases_on(type, widths_with(32)) if is_refused(case, name)]
    texts = (Batch([case]).text(TARGETS[name], 4) for case in cases)
    assert {is_written(text, is_declared=name == "opencl") for text in texts} == {False}


@pytest.mark.parametrize(
    ("name", "type"),
    [*(("vulkan", type) for type in TYPES), *((name, type) for name in CLIENTS[1:] for type in ("i1", "f16"))],
)
def test_a_type_in_memory_control_flow_and_group_ops(name, type):
    found = outcomes(on_type(type), name)
    assert any(found) or type in ("i128", "vector<8xf32>", "vector<2x2xf32>")


@pytest.mark.parametrize("name", CLIENTS)
def test_memory_spaces_calls_and_branches(name):
    spaces = (0, 3, 4, 6, 7) if name == "vulkan" else (0,)
    found = outcomes([*OTHERS, *(each for space in spaces for each in on_space(space))], name)
    assert set(found) == {True, False}


def listing(text, folder):
    mlir_lens("emit", "-", "--to", "spv", "-o", folder / "out.spv", stdin=text).checked()
    assert complaint_about((folder / "out.spv").read_bytes()) is None
    return run_program("spirv-dis", folder / "out.spv").checked()


UNSIZED = """gpu.module @kernels {
  gpu.func @kernel(%out: memref<128xindex>) kernel {
    %t = gpu.thread_id x
    %size = gpu.block_dim x
    memref.store %size, %out[%t] : memref<128xindex>
    gpu.return
  }
}"""


def test_the_host_sets_a_block_size_that_nothing_states(tmp_path):
    lowered = mlir_lens("lower", "-", "--to", "spirv", stdin=UNSIZED).checked()
    assert "workgroup_size" not in lowered
    assert f"out = {[128] * 128}" in mlir_lens("run", "-", "--block", 128, "--arg", "zeros", stdin=lowered).checked()
    for text in (UNSIZED, lowered):
        found = listing(text, tmp_path)
        assert "LocalSizeId %block_size_x %block_size_y %block_size_z" in found
        assert "OpCompositeConstruct %v3uint %block_size_x %block_size_y %block_size_z" in found
        assert all(f"%block_size_{axis} SpecId {at}" in found for at, axis in enumerate("xyz"))


def test_a_version_without_such_sizes_is_refused():
    target = "[#spirv.target_env<#spirv.vce<v1.0, [Shader], [SPV_KHR_storage_buffer_storage_class]>, "
    text = UNSIZED.replace("@kernels", f"@kernels {target}#spirv.resource_limits<>>]")
    run = mlir_lens("emit", "-", "--to", "spv", stdin=text)
    assert run.status == 1
    assert "<stdin>:2:3: error: @kernel states no block size" in run.errors


def test_a_known_size_completes_an_entry_point_abi(tmp_path):
    stated = "attributes {known_block_size = array<i32: 8, 2, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<>}"
    assert "LocalSize 8 2 1" in listing(UNSIZED.replace("kernel {", f"kernel {stated} {{"), tmp_path)


@pytest.mark.parametrize("barrier", ["", "gpu.barrier"])
def test_buffers_may_overlap_and_are_coherent_where_a_barrier_orders_them(barrier, tmp_path):
    body = f"%v = memref.load %a[%t] : memref<4xf32>\n{barrier}\nmemref.store %v, %b[%t] : memref<4xf32>"
    found = listing(module("%a: memref<4xf32>, %b: memref<4xf32>", body, TARGETS["vulkan"]), tmp_path)
    assert (found.count("Aliased"), found.count("Coherent")) == (2, 2 if barrier else 0)


def test_a_module_with_no_kernel_is_a_library(tmp_path):
    text = "gpu.module @m { func.func @f() { return } }"
    mlir_lens("emit", "-", "--to", "spv", "-o", tmp_path / "out.spv", stdin=text).checked()
    run_program("spirv-val", tmp_path / "out.spv").checked()


def test_opencl_has_no_signed_types():
    environment = "#spirv.target_env<#spirv.vce<v1.4, [Kernel, Addresses], []>, #spirv.resource_limits<>>"
    kernel = (
        "gpu.func @k(%x: si32, %m: memref<si32>, %n: i32) kernel { memref.store %x, %m[] : memref<si32> gpu.return }"
    )
    assert is_written(f"gpu.module @m [{environment}] {{\n{kernel}\n}}", is_declared=True)


@pytest.mark.parametrize(
    "filler",
    [
        "\n".join(f"%sum{at} = arith.addi %n, %n : i32" for at in range(2100)),
        "%wide = vector.broadcast %n : i32 to vector<1024xi32>",
    ],
    ids=["long", "wide"],
)
def test_only_the_command_line_tries_a_large_function(filler):
    environment = "#spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>"
    header = "gpu.func @k(%n: i32) kernel attributes {known_block_size = array<i32: 1, 1, 1>}"
    text = f'gpu.module @m [{environment}] {{\n{header} {{\n{filler}\ngpu.printf "hello"\ngpu.return\n}}\n}}'
    assert not read(text).diagnostics()
    assert "cannot be compiled to SPIR-V" in mlir_lens("check", "-", stdin=text).checked()

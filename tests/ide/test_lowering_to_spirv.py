"""Lowering to SPIR-V in place."""

import re
import textwrap

import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.lowerings import lowerings_at
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import opened
from tests.support import REPOSITORY, SAMPLES, mlir_opt, our_opt, run_program

MANY_OPS = REPOSITORY / "tests/passes/convert-gpu-to-spirv/many-ops.mlir"
KERNELS = ["ballot-compaction", "scan", "tiled-matmul", "vector-add", "warp-reduction"]


def offers(scope, text):
    document, span = opened(text)
    return [each for each in lowerings_at(document, span, ChipChoice()) if each.kind.endswith(f"{scope}.spirv")]


def lowered(scope, text):
    (offer,) = offers(scope, text)
    result = apply_edits(offer.document.text, offer.edits())
    our_opt(stdin=result).checked()
    return result


def refusal(scope, text):
    with pytest.raises(CannotRewrite) as raised:
        lowered(scope, text)
    return str(raised.value)


def kernel(body, arguments="", attributes=""):
    lines = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    return f"gpu.module @m {attributes}{{\n  gpu.func @k({arguments}) kernel {{\n{lines}\n    gpu.return\n  }}\n}}\n"


def declaring(triple, limits=""):
    return (
        f"attributes {{spirv.target_env = #spirv.target_env<#spirv.vce<{triple}>, #spirv.resource_limits<{limits}>>}} "
    )


def launched(module, *sizes):
    launches = "".join(
        f"  gpu.launch_func @m::@k blocks in (%c1, %c1, %c1) threads in ({x}, %c1, %c1)\n" for x in sizes
    )
    constants = "  %c1 = arith.constant 1 : index\n  %c64 = arith.constant 64 : index\n"
    host = f"func.func @host(%n: index) {{\n{constants}{launches}  return\n}}\n"
    return f"module attributes {{gpu.container_module}} {{\n{module}{host}}}\n"


def validate(text, folder, client="vulkan1.3"):
    finished = our_opt("--spirv-lower-abi-attrs", "--spirv-update-vce", stdin=text).checked()
    module = re.search(r"^  spirv\.module.*?^  }", finished, re.MULTILINE | re.DOTALL)[0]
    binary = folder / "kernel.spv"
    run_program("mlir-translate-22", "--serialize-spirv", "--no-implicit-module", "-o", binary, stdin=module).checked()
    run_program("spirv-val", "--target-env", client, binary).checked()


@pytest.mark.parametrize(
    "path", [MANY_OPS, *(SAMPLES / f"{name}.mlir" for name in KERNELS)], ids=lambda path: path.stem
)
def test_a_module_keeps_its_comments_and_gives_a_valid_binary(path, tmp_path):
    text = path.read_text()
    result = lowered("module", text.replace("gpu.module @", "$0gpu.module @"))
    assert [comment for comment in re.findall("//.*", text) if comment not in result] == []
    mlir_opt(stdin=result).checked()
    validate(result, tmp_path)


def test_a_module_that_nothing_launches_is_replaced_with_its_unused_ops():
    text = kernel("%twice = arith.addi %x, %x : i32  // never used", "%x: i32")
    result = lowered("module", "$0" + text)
    assert "gpu." not in result
    assert "%twice = spirv.IAdd %x, %x : i32  // never used" in result
    assert "#spirv.vce<v1.2, [Shader], [SPV_KHR_storage_buffer_storage_class]>" in result


def test_a_launched_module_stays_and_its_launch_gives_the_block_size():
    module = kernel("%size = gpu.block_dim x")
    result = lowered("module", launched("$0" + module, "%c64", "%c64"))
    assert module in result
    assert "workgroup_size = [64, 1, 1]" in result
    assert "%size = spirv.Constant 64 : i32" in result


@pytest.mark.parametrize(("sizes", "reason"), [(["%c1", "%c64"], "different block sizes"), (["%n"], "not a constant")])
def test_vulkan_needs_one_block_size(sizes, reason):
    assert reason in refusal("module", launched("$0" + kernel("gpu.barrier"), *sizes))


def test_a_kernel_that_prints_is_lowered_for_opencl(tmp_path):
    body = """
        %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32
        gpu.printf "%f", %sum : f32"""
    result = lowered("module", "$0" + kernel(body, "%x: f32"))
    assert "Physical32 OpenCL" in result
    validate(result, tmp_path, "opencl2.2")


def test_a_declared_target_is_kept_to():
    body = """
        %width = arith.constant 32 : i32
        %other, %valid = gpu.$0shuffle xor %width, %width, %width : i32"""
    wide = kernel(body, attributes=declaring("v1.3, [Shader, GroupNonUniformShuffle], []", "subgroup_size = 64"))
    assert refusal("module", wide) == "width 32 differs from the target's subgroup size 64"
    plain = kernel(body, attributes=declaring("v1.3, [Shader], []"))
    assert "needs the capability GroupNonUniformShuffle" in refusal("op", plain)


def test_an_op_is_bridged_by_casts():
    result = lowered("op", kernel("%next = arith.$0addi %i, %i : index  // doubled", "%i: index"))
    assert "spirv.IAdd %i_i32, %i_i32 : i32" in result
    assert "%i_i32 = builtin.unrealized_conversion_cast %i : index to i32" in result
    assert "// doubled" in result


def test_a_loop_is_lowered_without_its_body():
    body = """
        scf.$0for %i = %n to %n step %n {
          gpu.barrier  // stays
        }"""
    result = lowered("op", kernel(body, "%n: index"))
    assert "spirv.mlir.loop" in result
    assert "gpu.barrier  // stays" in result


def test_a_module_can_be_finished_after_some_of_its_ops(tmp_path):
    text = (SAMPLES / "scan.mlir").read_text()
    for name in ("arith.constant 0 : index", "gpu.lane_id", "gpu.shuffle up", "scf.for", "memref.load", "arith.muli"):
        text = lowered("op", text.replace(f"= {name}", f"= $0{name}", 1))
    result = lowered("module", text.replace("gpu.module @", "$0gpu.module @"))
    assert "unrealized_conversion_cast" not in result
    validate(result, tmp_path)


def test_a_view_and_its_users_are_lowered_only_with_their_function():
    body = """
        %half = memref.subview %data[2] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: 2>>
        %x = memref.load %half[%i] : memref<2xf32, strided<[1], offset: 2>>"""
    text = kernel(body, "%data: memref<4xf32>, %i: index")
    assert offers("op", text.replace("memref.subview", "$0memref.subview")) == []
    assert "lower the function" in refusal("op", text.replace("memref.load", "$0memref.load"))


def test_a_function_is_lowered_without_its_neighbours_and_they_can_follow():
    text = MANY_OPS.read_text()
    first = lowered("function", text.replace("gpu.func @other", "$0gpu.func @other"))
    assert first.startswith(text[: text.index("gpu.func @other")] + "spirv.module @__spv__other")
    both = lowered("module", first.replace("gpu.module @", "$0gpu.module @"))
    assert "gpu.module" not in both
    assert both.count("spirv.module") == 2


def test_a_function_takes_its_helper_and_its_global_along():
    result = lowered("function", MANY_OPS.read_text().replace("gpu.func @k", "$0gpu.func @k"))
    assert "spirv.func @twice" in result
    assert "spirv.GlobalVariable @stash" in result
    assert "gpu.func @other" in result


def test_a_function_outside_any_gpu_module_is_lowered():
    text = """
        func.func @$0square(%x: i32) -> i32 {
          %result = call @times(%x, %x) : (i32, i32) -> i32  // elsewhere
          return %result : i32
        }
        func.func private @times(i32, i32) -> i32
        """
    result = lowered("function", text)
    assert "%result = spirv.FunctionCall @times(%x, %x) : (i32, i32) -> i32  // elsewhere" in result
    assert "[Shader, Linkage]" in result
    mlir_opt(stdin=result).checked()


def test_an_op_of_an_unknown_dialect_stays_and_so_does_the_launch():
    body = """
        %lane = gpu.lane_id
        "my.use"(%lane) : (index) -> ()  // mine"""
    result = lowered("module", launched("$0" + kernel(body), "%c64"))
    assert '"my.use"(%lane) : (index) -> ()  // mine' in result
    assert "spirv.func @k" in result
    assert "spirv.module" not in result
    mlir_opt(stdin=result).checked()


def test_host_code_is_refused():
    assert "runs on the host" in refusal("function", launched(kernel("gpu.barrier"), "%c1").replace("@host", "@$0host"))

import pytest

from tests.support import LLD, mlir_opt, our_opt, program

KERNEL = "gpu.module @kernels { gpu.func @k() kernel { gpu.return } }"


def binary(target, options=""):
    chip = "sm_80" if target == "nvvm" else "gfx90a"
    flags = f"--{target}-attach-target=chip={chip}", f"--convert-gpu-to-{target}", f"--gpu-module-to-binary={options}"
    return mlir_opt(stdin=our_opt(*flags, stdin=KERNEL).checked()).checked()


@pytest.mark.parametrize(
    ("target", "options", "expected"),
    [
        ("nvvm", "format=isa", '#nvvm.target<chip = "sm_80">, assembly = "//'),
        ("nvvm", "format=llvm section=code", 'properties = {section = "code"}, offload = "BC\\C0\\DE'),
        ("nvvm", "", 'bin = "\\7FELF'),
        ("rocdl", "format=bin", '#rocdl.target<chip = "gfx90a">, bin = "\\7FELF'),
    ],
)
def test_a_module_becomes_a_binary_that_mlir_opt_reads(target, options, expected):
    if target == "rocdl":
        program(LLD)
    output = binary(target, options)
    assert "gpu.binary @kernels" in output
    assert "gpu.module" not in output
    assert expected in output


def test_a_spirv_target_serializes_the_inner_module():
    text = """
        gpu.module @m [#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>] {
          spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {}
        }"""
    assert '"\\03\\02#\\07' in our_opt("--gpu-module-to-binary", stdin=text).checked()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--gpu-module-to-binary"], "1:1: error: the module has no target attributes"),
        (["--gpu-module-to-binary=format=elf"], "error: Invalid format specified."),
        (["--nvvm-attach-target", "--gpu-module-to-binary"], "1:23: error: 'gpu.func' cannot be exported"),
        (["--nvvm-attach-target=chip=pentium", "--gpu-module-to-binary"], "'pentium' is not a chip"),
        (["--nvvm-attach-target", "--convert-gpu-to-nvvm", "--gpu-module-to-binary=opts=--nonsense"], "nonsense"),
        (["--nvvm-attach-target=l=/no/such.bc", "--convert-gpu-to-nvvm", "--gpu-module-to-binary"], "/no/such.bc"),
    ],
)
def test_a_refusal_says_why(flags, message):
    run = our_opt(*flags, stdin=KERNEL)
    assert run.status == 1
    assert message in run.errors

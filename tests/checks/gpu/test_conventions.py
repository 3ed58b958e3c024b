import subprocess

import pytest

from mlir_lens.ide.fixes import fixed
from tests.checks.gpu.marked import codes, repaired
from tests.checks.reading import read
from tests.support import mlir_lens, program
from tools.oracle import GENERIC

CONVENTIONS = [f"amdgpu_{name}" for name in ("kernel", "vs", "gs", "ps", "cs", "hs", "ls", "es", "gfx")]
ON_THE_STACK = ("sret", "byval", "inalloca", "preallocated", "byref")
SPELLINGS = [
    ("llvm.func {}cc @f()", "declare {} void @f()"),
    ("llvm.func {}cc @f() -> i32", "declare {} i32 @f()"),
    ("llvm.func {}cc @f(...)", "declare {} void @f(...)"),
    ("llvm.func {}cc @f(!llvm.ptr<5> {{llvm.byref = i32}})", "declare {} void @f(ptr addrspace(5) byref(i32))"),
    *(
        (f"llvm.func {{}}cc @f(!llvm.ptr {{{{llvm.{name} = i32}}}})", f"declare {{}} void @f(ptr {name}(i32))")
        for name in ON_THE_STACK
    ),
    (
        "llvm.func @g(%f: !llvm.ptr) {{ llvm.call {}cc %f() : !llvm.ptr, () -> () llvm.return }}",
        "define void @g(ptr %f) {{ call {} void %f() ret void }}",
    ),
]


@pytest.mark.parametrize("convention", [*CONVENTIONS, "spir_kernel", "ptx_kernel"])
def test_the_rules_are_those_of_llvms_verifier(convention):
    command = [program("opt-22"), "-passes=verify", "-disable-output", "-mtriple=amdgcn-amd-amdhsa"]
    for ours, llvms in SPELLINGS:
        verdict = subprocess.run(command, input=llvms.format(convention), text=True, capture_output=True, check=False)
        assert codes(ours.format(convention)) == ["calling-convention"] * bool(verdict.returncode), verdict.stderr


def test_a_pixel_shader_is_read_with_a_hint():
    text = "llvm.func amdgpu_pscc @f()\n"
    assert [(each.severity, each.code) for each in read(text).diagnostics()] == [("hint", "newer-than-mlir-22")]
    generic = mlir_lens("opt", *GENERIC, stdin=text).checked()
    assert text in mlir_lens("opt", stdin=generic).checked()


def function(convention="", attributes=""):
    header = filter(None, ["llvm.func", convention, "@f()", attributes and f"attributes {{{attributes}}}"])
    return " ".join(header) + " {\n  llvm.return\n}\n"


@pytest.mark.parametrize(
    ("old", "convention", "left"),
    [
        ('passthrough = [["ShaderType", "1"]]', "amdgpu_vscc", ""),
        ('passthrough = [["ShaderType", "2"], "noinline"]', "amdgpu_gscc", 'passthrough = ["noinline"]'),
        ('no_inline, passthrough = [["ShaderType", "3"]]', "amdgpu_cscc", "no_inline"),
        ('"ShaderType" = "1", no_inline', "amdgpu_vscc", "no_inline"),
        ("ShaderType = 3 : i32", "amdgpu_cscc", ""),
    ],
)
def test_a_shader_type_becomes_a_convention(old, convention, left):
    assert codes(function(attributes=old)) == ["retired-syntax"]
    assert fixed(read(function(attributes=old))).text == function(convention, left)


def test_the_fix_for_a_pixel_shader_must_be_asked_for():
    old = function(attributes='passthrough = [["ShaderType", "0"]]')
    assert fixed(read(old)).text == old
    assert repaired(old) == {"Change to 'amdgpu_pscc'": function("amdgpu_pscc")}


@pytest.mark.parametrize(
    "header",
    [
        "gpu.module @m [#rocdl.target]",
        'gpu.module @m [#rocdl.target<chip = "gfx1100">]',
        'module attributes {llvm.target_triple = "amdgcn-amd-amdhsa"}',
    ],
)
def test_a_shader_is_moved_off_hsa(header):
    (mended,) = repaired(f"{header} {{\n{function('amdgpu_vscc')}}}\n").values()
    assert "amdpal" in mended
    assert codes(mended) == []

"""With no release named."""

import json

import pytest

from tests.support import mlir_lens, our_opt

FENCE = "gpu.barrier memfence [#gpu.address_space<workgroup>]"
SPLAT = "%all = vector.splat %f : vector<4xf32>"


def function(*lines):
    return "\n".join(["func.func @f(%f: f32, %i: i32) {", *(f"  {line}" for line in lines), "  return", "}", ""])


def found(text, *flags):
    """Each diagnostic's line, severity and code."""
    listed = json.loads(mlir_lens("check", "--format", "json", *flags, "-", stdin=text).output)
    return [(each["line"], each["severity"], each["code"]) for each in listed]


def test_newer_syntax_gets_one_hint_for_each_kind_of_op():
    assert found(function(FENCE, FENCE)) == [(2, "hint", "newer-than-mlir-22")]


def test_a_named_release_gives_an_error_or_nothing():
    assert found(function(FENCE), "--mlir", "22") == [(2, "error", None)]
    assert found(function(FENCE), "--mlir", "23") == []


def test_a_mistake_beside_newer_syntax_gets_the_only_error():
    errors = [each for each in found(function(FENCE, "%x = arith.addi %f, %f : f32", FENCE)) if each[1] == "error"]
    assert errors == [(3, "error", None)]


def test_a_mistake_inside_newer_syntax_is_reported_as_that():
    output = mlir_lens("check", "-", stdin=function(FENCE.replace("workgroup", "workgrup"))).output
    assert "error" in output
    assert "workgroup" in output.partition("\n")[0]


def test_retired_syntax_is_a_warning():
    assert found(function(SPLAT)) == [(2, "warning", "retired-syntax")]


def test_a_mix_that_no_release_takes_is_a_warning():
    assert (2, "warning", "mixed-releases") in found(function(FENCE, "nvvm.barrier0"))
    assert (2, "warning", "mixed-releases") in found(function(SPLAT, FENCE))
    assert (2, "warning", "mixed-releases") not in found(function(SPLAT, "nvvm.barrier0"))


def test_newer_syntax_is_read_inside_an_unknown_op():
    text = function("my.region {", f"  {FENCE}", "}")
    assert {each[1] for each in found(text)} == {"hint"}


def test_a_property_that_only_a_newer_release_has_is_not_lost():
    text = function('"gpu.barrier"() <{address_spaces = [#gpu.address_space<workgroup>]}> : () -> ()')
    assert FENCE in our_opt(stdin=text).checked()


@pytest.mark.parametrize(("line", "release"), [("nvvm.barrier0", "22"), (FENCE, "23"), (SPLAT, "21")])
def test_opt_prints_as_the_first_release_that_accepts_the_input(line, release):
    text, generic = function(line), "--mlir-print-op-generic"
    assert our_opt(generic, stdin=text).checked() == our_opt(generic, "--mlir", release, stdin=text).checked()


@pytest.mark.parametrize(
    "lines",
    [
        ("// expected-error @+1 {{custom op 'vector.splat' is unknown}}", SPLAT),
        ("// expected-error @+1 {{custom op 'nvvm.barrier0' is unknown}}", "nvvm.barrier0"),
    ],
    ids=["for 22", "for 23"],
)
def test_a_lit_test_that_passes_under_some_release_shows_nothing(lines):
    assert found("// RUN: mlir-opt %s -verify-diagnostics\n" + function(*lines)) == []


def test_a_lit_test_that_passes_under_no_release_shows_why():
    text = "// RUN: mlir-opt %s -verify-diagnostics\n" + function("// expected-error @+1 {{never}}", "gpu.barrier")
    assert found(text) == [(3, "warning", "unmet-expectation")]


@pytest.mark.parametrize("dialect", ["llvm", "spirv"])
def test_an_unknown_op_that_mlir_opt_lets_pass_is_a_warning(dialect):
    assert found(function(f'"{dialect}.nothing"() : () -> ()')) == [(2, "warning", "unknown-op")]


def test_the_convention_of_a_pixel_shader_is_an_error_only_under_a_named_release():
    text = "llvm.func amdgpu_pscc @f()\n"
    assert [each[1] for each in found(text) + found(text, "--mlir", "22")] == ["hint", "error"]


def test_a_generic_op_of_a_dialect_that_23_has_dropped_is_a_warning_there():
    text = function('%tile = "amx.tile_zero"() : () -> !amx.tile<16x16xf32>')
    assert {each[1] for each in found(text, "--mlir", "23")} <= {"warning", "hint"}
    assert (2, "warning", "retired-syntax") in found(text, "--mlir", "23")


def test_the_warnings_know_an_older_spelling():
    constants = "%one = arith.constant 1 : i32\n%wide = arith.constant 64 : i32"
    body = f"{constants}\n%r, %valid = gpu.rotate %f, %one, %wide : f32\ngpu.return"
    text = f"gpu.module @m {{\ngpu.func @k(%f: f32) kernel {{\n{body}\n}}\n}}\n"
    assert found(text, "--mlir", "21", "--target", "sm_80") == [(5, "warning", "shuffle-width")]


def test_an_op_that_only_an_older_release_might_read_is_no_error():
    pointer = "!spirv.ptr<!spirv.struct<(f32, i32)>, Function>"
    lines = (
        f"%v = spirv.Variable : {pointer}",
        "%one = spirv.Constant 1 : i32",
        f"%p = spirv.AccessChain %v[%one] : {pointer}, i32",
    )
    assert "error" not in {each[1] for each in found(function(*lines))}

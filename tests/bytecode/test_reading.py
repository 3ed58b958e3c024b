"""What each release writes is read as that release reads it."""

from pathlib import Path

import pytest

from mlir_lens import releases
from mlir_lens.bytecode import decode
from mlir_lens.dialects import upstream
from tests.bytecode.writing import emitted, opt
from tools.oracle import GENERIC

HERE = Path(__file__).parent


def assert_same_ir(content, release):
    text = decode(content, upstream(release)).text
    assert text.count('"builtin.module"') == 0, text
    assert opt(release, text.encode(), *GENERIC).decode() == opt(release, content, *GENERIC).decode()


@pytest.mark.parametrize("release", releases.ALL)
@pytest.mark.parametrize("name", ["builtin", "dialects"])
def test_each_release(name, release):
    text = (HERE / f"{name}.mlir").read_text()
    if release == releases.TRUNK:  # IREE has no quant dialect
        text = text.partition("func.func private @quantized")[0]
    if release == 21:  # it may mistake the `distinct` attributes that it reads for each other
        text = text.replace("llvm.intr.dbg.label", "//")
    assert_same_ir(emitted(text, release), release)


@pytest.mark.parametrize("version", range(6))
def test_each_older_version_of_the_format(version):
    text = (HERE / "builtin.mlir").read_text().replace("<{kept = 1}>", "")
    assert_same_ir(emitted(text, 22, f"--emit-bytecode-version={version}"), 22)


def test_properties_that_are_no_attributes():
    text = """func.func @f(%p: !ptr.ptr<#ptr.generic_space>, %i: index) {
      %0 = ptr.load volatile %p atomic monotonic alignment = 4 : !ptr.ptr<#ptr.generic_space> -> f32
      %1 = ptr.ptr_add nuw %p, %i : !ptr.ptr<#ptr.generic_space>, index
      %2 = ptr.ptr_diff nuw %p, %p : !ptr.ptr<#ptr.generic_space> -> i32
      %3 = affine.linearize_index disjoint [%i, %i] by (2, 3) : index
      return
    }"""
    assert_same_ir(emitted(text), 22)


def test_an_op_keeps_the_first_place_that_its_location_names():
    text = '"toy.a"() : () -> () loc(callsite("f"("in.py":1:2 to :9) at "out.py":3:4))\n"toy.b"() : () -> () loc("x")'
    lines = decode(emitted(text), upstream()).text.splitlines()
    assert lines[1:3] == ['  "toy.a"() : () -> () loc("in.py":1:2 to :9)', '  "toy.b"() : () -> ()']


def test_an_op_whose_custom_form_would_lose_something_stays_generic():
    text = """func.func @f(%x: f32) {
      %0 = tensor.empty() : tensor<f32>
      %1 = "linalg.fill"(%x, %0) <{operandSegmentSizes = array<i32: 1, 1>}> ({
      ^bb0(%in: f32, %out: f32):
        linalg.yield %out : f32
      }) : (f32, tensor<f32>) -> tensor<f32>
      return
    }"""
    assert_same_ir(emitted(text), 22)


def test_the_text_is_for_the_base_release_where_that_can_say_it():
    function = "llvm.func @f(%p: !llvm.ptr) {{\n{}\nllvm.return\n}}"
    assert decode(emitted(function.format("nvvm.barrier0"), 20), upstream()).release is None
    newer = emitted("func.func @f(%x: i32) { %a, %b = arith.subui_extended %x, %x : i32, i1\n return }", 23)
    assert decode(newer, upstream()).release == 23


@pytest.mark.parametrize("producer", [b"MLIR24.0.0", b"SomeTool_1"])
def test_the_release_is_found_where_the_producer_does_not_tell_it(producer):
    content = emitted("func.func @f(%x: i32) { %a, %b = arith.subui_extended %x, %x : i32, i1\n return }", 23)
    renamed = content[:5] + producer + content[content.index(0) :]
    assert "= arith.subui_extended %" in decode(renamed, upstream()).text

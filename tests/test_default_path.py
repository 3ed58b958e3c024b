"""From a function of linalg ops to kernels, with no pipeline given."""

import re
import shlex

import numpy as np
import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.ide.preview.choices import choices_at
from mlir_lens.ide.preview.views import Request, preview
from mlir_lens.passes.default_path import OWN_STEPS
from tests.ide.fixtures import opened
from tests.ide.test_linalg_actions import POWERS, STENCIL
from tests.support import SAMPLES, mlir_lens, mlir_opt


def softmax(x):
    powers = np.exp(x - x.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def convolution(image, filters, bias):
    windows = np.lib.stride_tricks.sliding_window_view(image, (3, 3), (1, 2))
    return bias + np.einsum("nyxcij,ijcf->nyxf", windows, filters)


PROGRAMS = {
    "matmul": ([(20, 12), (12, 18)], np.matmul),
    "softmax": ([(5, 20)], softmax),
    "convolution": ([(1, 8, 7, 2), (3, 3, 2, 4), (1, 6, 5, 4)], convolution),
    "reduction": ([(9, 20)], lambda x: x.sum(axis=0).max()),
}
OTHER_SHAPES = {
    "matmul": {"20x12xf32": "?x?xf32", "12x18xf32": "?x18xf32"},
    "softmax": {"?x?xf32": "5x20xf32", "(%rows, %columns)": "()"},
    "convolution": {"1x8x7x2xf32": "?x?x?x2xf32", "1x6x5x4xf32": "?x?x?x4xf32"},
    "reduction": {"?x20xf32": "9x20xf32"},
}
SLICE = """func.func @f(%a: memref<8xf32>, %start: index) {
  %part = memref.subview %a[%start] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
  linalg.negf ins(%part : memref<4xf32, strided<[1], offset: ?>>) outs(%part : memref<4xf32, strided<[1], offset: ?>>)
  linalg.square ins(%a : memref<8xf32>) outs(%a : memref<8xf32>)
  return
}"""


def sample(name, replacements=()):
    text = (SAMPLES / "linalg" / f"{name}.mlir").read_text()
    for old, new in dict(replacements).items():
        text = text.replace(old, new)
    return text


def previewed(text, view):
    document, span = opened(text.replace("func.func", "$0func.func", 1))
    result = preview(document, Request(view, span.start, has_steps=True), ChipChoice())
    assert result.problem is None
    return result


@pytest.mark.parametrize("is_reshaped", [False, True])
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_lowered_program_gives_numpys_result(name, is_reshaped, tmp_path):
    shapes, expected = PROGRAMS[name]
    text = sample(name, OTHER_SHAPES[name] if is_reshaped else ())
    lowered = mlir_lens("lower", "-", "--to", "rocdl" if is_reshaped else "nvvm", stdin=text).checked()
    assert "linalg." not in lowered
    inputs = [np.random.default_rng(at).random(shape, np.float32) for at, shape in enumerate(shapes)]
    flags = ["--kernel", re.search(r"func @(\w+)", text)[1], "--save", tmp_path]
    for at, array in enumerate(inputs):
        np.save(path := tmp_path / f"input{at}.npy", array)
        flags += ["--arg", path]
    mlir_lens("run", "-", *flags, stdin=lowered).checked()
    np.testing.assert_allclose(np.load(tmp_path / "result.npy"), expected(*inputs), rtol=1e-5)


def test_the_kernels_are_compared_with_their_source():
    flags = ("--compare", "--arg", "random:1@5x20", "--target", "sm_80")
    assert "NVVM for sm_80, 32 lanes: same" in mlir_lens("run", "-", *flags, stdin=sample("softmax")).checked()


def test_one_module_holds_all_the_kernels():
    assert mlir_lens("emit", "-", "--to", "llvm", stdin=sample("matmul")).checked().count("define ptx_kernel") == 2
    assert previewed(sample("reduction"), "llvm").listing.text.count("define ptx_kernel") == 2


def test_the_preview_shows_each_pass_and_flags_that_mlir_opt_takes():
    document, span = opened(sample("matmul").replace("linalg.fill", "$0linalg.fill"))
    assert next(choices_at(document, span.start)).request.view == "kernels"
    result = previewed(sample("matmul"), "kernels")
    flags = shlex.split(result.notes[0].partition(": ")[2])
    passes = [flag.lstrip("-").partition("=")[0] for flag in flags]
    assert [stage.name for stage in result.stages if stage.name not in OWN_STEPS] == ["source", *passes]
    assert "// The product of two matrices." in result.listing.text
    assert mlir_opt(*flags, stdin=sample("matmul")).checked().count("gpu.launch_func") == 2


def test_iterations_that_write_one_element_stay_in_one_thread():
    text = """func.func @count(%x: memref<40xi32>, %total: memref<i32>) {
      linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
          ins(%x : memref<40xi32>) outs(%total : memref<i32>) {
      ^bb0(%each: i32, %sum: i32):
        %next = arith.addi %each, %sum : i32
        linalg.yield %next : i32
      }
      return
    }"""
    lowered = mlir_lens("lower", "-", "--to", "nvvm", stdin=text).checked()
    flags = ("--kernel", "count", "--arg", "iota", "--arg", "zeros")
    assert "total = 780" in mlir_lens("run", "-", *flags, stdin=lowered).checked()


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        (STENCIL, ["iota"]),
        (sample("softmax"), ["iota@0x3"]),
        (SLICE.replace("<4x", "<0x").replace("[4]", "[0]"), ["iota", "3"]),
        (SLICE, ["iota", "3"]),
    ],
    ids=["in place", "dynamic size 0", "static size 0", "dynamic offset"],
)
def test_the_kernels_do_what_the_source_does(text, arguments):
    flags = [part for each in arguments for part in ("--arg", each)]
    assert (
        mlir_lens("run", "-", "--compare", "--target", "sm_80", *flags, stdin=text.replace("$0", ""))
        .checked()
        .count(": same")
        == 2
    )


def test_a_loop_may_carry_a_new_tensor():
    flags = ("--compare", "--target", "sm_80", "--arg", "iota", "--arg", "iota")
    assert mlir_lens("run", "-", *flags, stdin=POWERS).checked().count(": same") == 2


def test_lowering_leaves_comments_and_aliases_where_they_were():
    text = sample("matmul").replace("func.func", "!unused = f32  // an alias\nfunc.func")
    text = re.sub(r"linalg\.fill.*", r"\g<0>  // clear it", text)
    lowered = mlir_lens("lower", "-", "--to", "nvvm", stdin=text).checked()
    assert "// an alias\nmodule" in lowered
    assert " loc(" not in lowered
    assert not re.search("constant.*// clear it", lowered)


def test_a_watch_says_where_a_nameless_value_comes_from():
    watched = mlir_lens("run", SAMPLES / "linalg" / "matmul.mlir", "--arg", "1", "--arg", "1", "--watch", "0,0,0:0")
    assert "\nmemref.load, from line " in watched.checked()


def test_a_report_says_how_to_get_kernels():
    assert "mlir-lens lower" in mlir_lens("report", "-", stdin=sample("matmul")).checked()


def test_where_a_printed_buffer_lies_is_no_difference():
    text = """func.func private @printMemrefF32(tensor<*xf32>)
    func.func @main() {
      %x = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
      %y = linalg.square ins(%x : tensor<2xf32>) outs(%x : tensor<2xf32>) -> tensor<2xf32>
      %any = tensor.cast %y : tensor<2xf32> to tensor<*xf32>
      call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
      return
    }"""
    assert mlir_lens("run", "-", "--compare", "--target", "sm_80", stdin=text).checked().count(": same") == 2

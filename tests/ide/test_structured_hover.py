"""Hover on a structured op shows its formula and its loops."""

import re

import pytest

from mlir_lens.ide.hover import hover
from tests.dialects.linalg.test_linalg_named_ops import WITH_LAYOUTS, function_with
from tests.ide.fixtures import at_cursor


def hovered(text):
    return at_cursor(hover, text)[1].markdown


def formula(text):
    found = re.search(r"```text\n(.*?)\n```", hovered(text), re.DOTALL)
    return found and found[1]


MATMUL = """func.func @f(%A: tensor<?x8xf32>, %B: tensor<8x2xf32>, %C: tensor<?x2xf32>) {
  %0 = linalg.mat$0mul ins(%A, %B : tensor<?x8xf32>, tensor<8x2xf32>) outs(%C : tensor<?x2xf32>) -> tensor<?x2xf32>
  return
}"""


def test_a_matmul_shows_its_formula_and_its_loops():
    assert formula(MATMUL) == "C[m, n] += A[m, k] * B[k, n]"
    rows = "| `m` | dimension 0 of `A` | parallel |\n| `n` | 2 | parallel |\n| `k` | 8 | reduction |"
    assert rows in hovered(MATMUL)


@pytest.mark.parametrize("name", ["%arg0", "%7", "%k"])
def test_a_name_that_reads_badly_becomes_a_letter(name):
    text = MATMUL.replace("%A", name)
    assert formula(text) == "C[m, n] += A[m, k] * B[k, n]"
    assert f"`A` is `{name}`" in hovered(text)


def test_a_convolution_shows_its_strides_and_casts():
    text = """func.func @f(%in: memref<1x9x3xf16>, %w: memref<3x3x8xf32>, %out: memref<1x4x8xf32>) {
      linalg.conv_1d$0_nwc_wcf {strides = dense<2> : tensor<1xi64>}
        ins(%in, %w : memref<1x9x3xf16>, memref<3x3x8xf32>) outs(%out : memref<1x4x8xf32>)
      return
    }"""
    assert formula(text) == "out[n, ow, f] += f32(in[n, ow * 2 + kw, c]) * w[kw, c, f]"


def test_every_named_op_has_a_formula_with_a_name_for_each_loop():
    for name in WITH_LAYOUTS:
        loops = re.findall(r"^\| `(\w+)`", markdown := hovered(function_with(name).replace(" ins(", "$0 ins(")), re.M)
        assert "```text" in markdown, name
        assert len(set(loops)) == len(loops) > 0, name


def generic(body):
    return f"""#rows = affine_map<(row, col) -> (row)>
    #trait = {{indexing_maps = [affine_map<(row, col) -> (row, col)>, #rows],
              iterator_types = ["parallel", "reduction"]}}
    func.func private @gelu(f32) -> f32
    func.func @f(%x: tensor<4x8xf32>, %start: tensor<4xf32>, %scale: f32) {{
      %half = arith.constant 0.5 : f32
      %y = linalg.gen$0eric #trait ins(%x : tensor<4x8xf32>) outs(%start : tensor<4xf32>) {{
      ^bb0(%in: f32, %out: f32):
        {body}
        linalg.yield %r : f32
      }} -> tensor<4xf32>
      return
    }}"""


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("%r = arith.maximumf %out, %in : f32", "start[row] = max(start[row], x[row, col])"),
        ("%r = arith.subf %in, %out : f32", "start[row] = x[row, col] - start[row]"),
        ("%r = func.call @gelu(%in) : (f32) -> f32", "y[row] = gelu(x[row, col])"),
        (
            "%0 = arith.subf %in, %half : f32\n%1 = math.exp %0 : f32\n%r = arith.divf %1, %0 : f32",
            "t = x[row, col] - 0.5\ny[row] = exp(t) / t",
        ),
        (
            "%0 = arith.addf %in, %half : f32\n%1 = arith.subf %scale, %0 : f32\n%r = arith.mulf %1, %in : f32",
            "y[row] = (scale - (x[row, col] + 0.5)) * x[row, col]",
        ),
        (
            """%i = linalg.index 0 : index
            %v = tensor.extract %x[%i, %i] : tensor<4x8xf32>
            %c = arith.cmpf ogt, %in, %half : f32
            %r = arith.select %c, %v, %half : f32""",
            "y[row] = select(x[row, col] > 0.5, x[row, row], 0.5)",
        ),
        ("%r = my.op %in : f32", "y[row] = my.op(…)"),
    ],
)
def test_a_generic_op_shows_its_body_with_the_names_of_the_source(body, expected):
    assert formula(generic(body)) == expected


def test_an_op_that_does_not_verify_shows_only_its_docs():
    markdown = hovered(MATMUL.replace("<8x2", "<8x2x2"))
    assert "Adds the product" in markdown
    assert "| Loop |" not in markdown

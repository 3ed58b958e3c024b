"""linalg, tensor and bufferization ops give NumPy's results, and those of mlir-runner."""

import json
import re

import numpy as np
import pytest

from tests.simulator.programs import fault, kernel, simulate
from tests.support import mlir_home, mlir_lens, mlir_opt, run_program

RANDOM = np.random.default_rng(22)


def floats(*shape):
    return RANDOM.uniform(-1, 1, shape).astype(np.float32)


def function(body, *types):
    """It takes `%a`, `%b` and so on, and returns `%r`, whose type is the last one. `$a` is the type of `%a`."""
    names = [*"abcde"[: len(types) - 1], "r"]
    spelled = {name: type if "<" in type else f"tensor<{type}>" for name, type in zip(names, types, strict=True)}
    parameters = ", ".join(f"%{name}: ${name}" for name in names[:-1])
    text = f"""func.func @main({parameters}) -> $r {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  {body}
  return %r : $r
}}"""
    return re.sub(r"\$(\w)", lambda found: spelled[found[1]], text)


def written(*arrays):
    return [json.dumps(np.asarray(array).tolist()) for array in arrays]


def result_of(body, types, *arrays):
    return simulate(function(body, *types.split()), *written(*arrays))["result"]


def named(name, attributes=""):
    return f"%r = linalg.{name} {attributes} ins(%a, %b : $a, $b) outs(%c : $c) -> $r"


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("matmul", "mk,kn->mn"),
        ("matvec", "mk,k->m"),
        ("dot", "k,k->"),
        ("batch_matmul", "bmk,bkn->bmn"),
        ("batch_reduce_matmul", "bmk,bkn->mn"),
        ("mmt4d", "mkMK,nkNK->mnMN"),
    ],
)
def test_contractions_of_dynamic_shapes(name, formula):
    layouts, sizes = re.split(",|->", formula), dict(zip("bmnkMNK", (2, 3, 4, 5, 2, 3, 2), strict=True))
    a, b, c = (floats(*map(sizes.get, layout)) for layout in layouts)
    types = " ".join("?x" * len(layout) + "f32" for layout in (*layouts, layouts[-1]))
    assert np.allclose(result_of(named(name), types, a, b, c), c + np.einsum(formula, a, b), atol=1e-5)


def test_a_sum_is_rounded_at_each_step_in_the_order_of_the_loops():
    a, b, c = floats(130, 9), floats(9, 130), floats(130, 130)
    found = result_of(named("matmul"), "?x?xf32 " * 4, a, b, c)
    for k in range(9):
        c = c + a[:, k, None] * b[k]
    assert np.array_equal(found, c)


def test_a_convolution_with_strides_and_dilations():
    image, filter = floats(2, 9, 9, 3), floats(2, 3, 3, 4)
    steps = "{strides = dense<2> : tensor<2xi64>, dilations = dense<[3, 1]> : tensor<2xi64>}"
    found = result_of(named("conv_2d_nhwc_hwcf", steps), "?x?x?x?xf32 " * 4, image, filter, np.zeros((2, 3, 4, 4)))
    windows = np.lib.stride_tricks.sliding_window_view(image, (4, 3), (1, 2))[:, ::2, ::2, :, ::3]
    assert np.allclose(found, np.einsum("nhwcij,ijcf->nhwf", windows, filter), atol=1e-5)


X = np.arange(12.0).reshape(3, 4)
GENERIC = "linalg.generic {{indexing_maps = [affine_map<(i, j) -> {}>, affine_map<(i, j) -> {}>], iterator_types = {}}}"
PARALLEL = '["parallel", "parallel"]'
PACKING = "outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2]"
PACKED = np.pad(X, ((0, 1), (0, 2))).reshape(2, 2, 2, 3).transpose(2, 0, 3, 1)
CASES = {
    "softmax": (
        "%r = linalg.softmax dimension(0) ins(%a : $a) outs(%a : $a) -> $r",
        "?x?xf32",
        np.exp(X) / np.exp(X).sum(0),
    ),
    "reduce": (
        """%s = tensor.splat %zero : $r
        %r = linalg.reduce { arith.addf } ins(%a : $a) outs(%s : $r) dimensions = [0, 1]""",
        "f32",
        X.sum(),
    ),
    "transpose": (
        """%rows = tensor.dim %a, %c0 : $a
        %columns = tensor.dim %a, %c1 : $a
        %e = tensor.empty(%columns, %rows) : $r
        %r = linalg.transpose ins(%a : $a) outs(%e : $r) permutation = [1, 0]""",
        "?x?xf32",
        X.T,
    ),
    "an init that moves with both loops": (
        f"""%s = tensor.splat %zero : $r
        %r = {GENERIC.format("(i, j)", "(i + j)", '["reduction", "reduction"]')} ins(%a : $a) outs(%s : $r) {{
        ^bb0(%x: f32, %sum: f32):
          %next = arith.addf %sum, %x : f32
          linalg.yield %next : f32
        }} -> $r""",
        "6xf32",
        [np.fliplr(X).trace(3 - at) for at in range(6)],
    ),
    "a body that branches and gathers": (
        f"""%r = {GENERIC.format("(i, j)", "(i, j)", PARALLEL)} ins(%a : $a) outs(%a : $a) {{
        ^bb0(%x: f32, %out: f32):
          %i = linalg.index 0 : index
          %j = linalg.index 1 : index
          %inside = arith.cmpi ugt, %j, %c0 : index
          %y = scf.if %inside -> f32 {{
            %left = arith.subi %j, %c1 : index
            %v = tensor.extract %a[%i, %left] : $a
            scf.yield %v : f32
          }} else {{
            scf.yield %zero : f32
          }}
          linalg.yield %y : f32
        }} -> $r""",
        "?x?xf32",
        np.pad(X, ((0, 0), (1, 0)))[:, :4],
    ),
    "pack": (
        f"%e = tensor.empty() : $r\n%r = linalg.pack %a padding_value(%zero : f32) {PACKING} into %e : $a -> $r",
        "2x2x3x2xf32",
        PACKED,
    ),
    "unpack": (
        f"""%p = arith.constant dense<{written(PACKED)[0]}> : tensor<2x2x3x2xf32>
        %e = tensor.empty() : $r
        %r = linalg.unpack %p {PACKING} into %e : tensor<2x2x3x2xf32> -> $r""",
        "3x4xf32",
        X,
    ),
    "elementwise": (
        "%s = math.sqrt %a : $a\n%t = arith.cmpf olt, %s, %a : $a\n%r = arith.select %t, %s, %a : tensor<?x?xi1>, $a",
        "?x?xf32",
        np.sqrt(X),
    ),
    "bitcast": ("%r = tensor.bitcast %a : $a to $r", "?x?xi32", X.astype(np.float32).view(np.int32)),
    "slice": ("%r = tensor.extract_slice %a[%c1, 3] [1, %c2] [1, -2] : $a to $r", "?xf32", X[1, 3::-2]),
    "insert_slice": (
        """%s = tensor.splat %zero : tensor<2xf32>
        %r = tensor.insert_slice %s into %a[0, 1] [2, 1] [2, 1] : tensor<2xf32> into $a""",
        "?x?xf32",
        np.where(np.isin(X, [1, 9]), 0, X),
    ),
    "insert": ("%r = tensor.insert %zero into %a[%c2, %c1] : $a", "?x?xf32", np.where(X == 9, 0, X)),
    "pad": (
        """%r = tensor.pad %a low[%c1, 0] high[0, 2] {
        ^bb0(%i: index, %j: index):
          %v = tensor.extract %a[%c2, %i] : $a
          tensor.yield %v : f32
        } : $a to $r""",
        "?x?xf32",
        np.block([[np.full((1, 6), 8)], [X, X[2, 1:, None].repeat(2, 1)]]),
    ),
    "generate": (
        """%n = tensor.dim %a, %c1 : $a
        %r = tensor.generate %n {
        ^bb0(%i: index, %j: index):
          %v = arith.muli %i, %j : index
          tensor.yield %v : index
        } : $r""",
        "2x?xindex",
        np.outer(range(2), range(4)),
    ),
    "concat": ("%r = tensor.concat dim(1) %a, %a : ($a, $a) -> $r", "?x?xf32", np.hstack([X, X])),
    "collapse and expand": (
        """%f = tensor.collapse_shape %a [[0, 1]] : $a into tensor<?xf32>
        %r = tensor.expand_shape %f [[0, 1]] output_shape [%c2, 6] : tensor<?xf32> into $r""",
        "?x6xf32",
        X.reshape(2, 6),
    ),
    "reshape": (
        """%c3 = arith.constant 3 : index
        %s = tensor.from_elements %c2, %c3, %c2 : tensor<3xindex>
        %r = tensor.reshape %a(%s) : ($a, tensor<3xindex>) -> $r""",
        "?x?x?xf32",
        X.reshape(2, 3, 2),
    ),
    "gather and scatter": (
        """%s = tensor.cast %a : $a to $r
        %from = arith.constant dense<[[3], [0]]> : tensor<2x1xi32>
        %to = arith.constant dense<[[1], [2]]> : tensor<2x1xi32>
        %g = tensor.gather %s[%from] gather_dims([1]) : ($r, tensor<2x1xi32>) -> tensor<2x3xf32>
        %r = tensor.scatter %g into %s[%to] scatter_dims([1]) unique : (tensor<2x3xf32>, $r, tensor<2x1xi32>) -> $r""",
        "3x4xf32",
        X[:, [0, 3, 0, 3]],
    ),
    "forall": (
        """%r = scf.forall (%i) in (3) shared_outs(%o = %a) -> $a {
          %j = arith.subi %c2, %i : index
          %row = tensor.extract_slice %a[%j, 0] [1, 4] [1, 1] : $a to tensor<4xf32>
          scf.forall.in_parallel {
            tensor.parallel_insert_slice %row into %o[%i, 0] [1, 4] [1, 1] : tensor<4xf32> into $a
          }
        }""",
        "?x?xf32",
        X[::-1],
    ),
    "transfers": (
        """%v = vector.transfer_read %a[%c2, %c2], %zero : $a, vector<2x3xf32>
        %r = vector.transfer_write %v, %a[%c0, %c2] : vector<2x3xf32>, $a""",
        "?x?xf32",
        [[0, 1, 10, 11], [4, 5, 0, 0], X[2]],
    ),
    "through buffers": (
        """%t = bufferization.alloc_tensor() copy(%a) : $a
        %m = bufferization.to_buffer %t : $a to memref<?x?xf32>
        %n = bufferization.clone %m : memref<?x?xf32> to memref<?x?xf32>
        %twice = arith.addf %a, %a : $a
        bufferization.materialize_in_destination %twice in writable %n : ($a, memref<?x?xf32>) -> ()
        linalg.add ins(%m, %n : memref<?x?xf32>, memref<?x?xf32>) outs(%n : memref<?x?xf32>)
        %true = arith.constant true
        %kept = bufferization.dealloc (%m, %n : memref<?x?xf32>, memref<?x?xf32>) if (%true, %true)
          retain (%n : memref<?x?xf32>)
        cf.assert %kept, "not owned"
        %r = bufferization.to_tensor %n : memref<?x?xf32> to $r""",
        "?x?xf32",
        3 * X,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_an_op_gives_what_numpy_does(name):
    body, type, expected = CASES[name]
    found = result_of(body, f"?x?xf32 {type}", X)
    assert found.shape == np.shape(expected)
    assert np.allclose(found, expected)


def test_views_that_overlap_are_read_in_the_order_of_the_loops():
    text = """func.func @main(%m: memref<5xf32>) {
      %from = memref.subview %m[0] [4] [1] : memref<5xf32> to memref<4xf32>
      %to = memref.subview %m[1] [4] [1] : memref<5xf32> to memref<4xf32, strided<[1], offset: 1>>
      linalg.add ins(%from, %from : memref<4xf32>, memref<4xf32>) outs(%to : memref<4xf32, strided<[1], offset: 1>>)
      return
    }"""
    assert simulate(text, 1)["m"].tolist() == [1, 2, 4, 8, 16]


ROW = "memref<?xf32, strided<[1], offset: ?>>"
ROW_SUMS = kernel(
    "%in: memref<4x4xf32>, %out: memref<4xf32>",
    f"""%row = memref.subview %in[%t, 0] [1, %t] [1, 1] : memref<4x4xf32> to {ROW}
    %sum = memref.subview %out[%t] [1] [1] : memref<4xf32> to memref<f32, strided<[], offset: ?>>
    linalg.dot ins(%row, %row : {ROW}, {ROW}) outs(%sum : memref<f32, strided<[], offset: ?>>)""",
    block=4,
)


def test_each_thread_runs_an_op_on_its_own_shape():
    expected = (np.tril(np.arange(16).reshape(4, 4), -1) ** 2).sum(1)
    assert np.array_equal(simulate(ROW_SUMS, "iota", "zeros")["out"], expected)
    message, *_ = fault(ROW_SUMS.replace("%out[%t]", "%out[%c0]"), "iota", "zeros")
    assert "race" in message


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (
            "%r = linalg.matmul ins(%a, %b : $a, $b) outs(%a : $a) -> $r",
            "dimension 1 of %b is 2, and dimension 1 of %a is 4",
        ),
        ("%r = arith.addf %a, %b : $a", "shapes disagree: one operand has [3, 4], and another [1, 2]"),
        ("%r = linalg.conv_2d ins(%a, %b : $a, $b) outs(%a : $a) -> $r", "index 4 in dimension 1 of %a, whose size"),
        ("%r = linalg.softmax dimension(0) ins(%a : $a) outs(%b : $a) -> $r", "%b has [1, 2], and needs [3, 4]"),
        ("%r = tensor.concat dim(0) %a, %b : ($a, $b) -> $r", "it joins [3, 4] and [1, 2] along dimension 0"),
        ("%r = tensor.extract_slice %b[%c0, 0] [%c2, %c2] [1, 1] : $a to $r", "from 0 to 1 in dimension 0 of %b"),
        ("%r = tensor.insert_slice %b into %a[0, 0] [%c2, %c2] [1, 1] : $b into $a", "into a slice of shape [2, 2]"),
        ("%s = tensor.cast %a : $a to tensor<3x3xf32>\n%r = math.exp %a : $a", "[3, 4] as a 'tensor<3x3xf32>'"),
    ],
)
def test_shapes_that_disagree_are_a_fault_at_the_op(body, message):
    found, line = fault(function(body, *["?x?xf32"] * 3), "1@3x4", "1@1x2")
    assert message in found
    assert line[:14] == body[:14]


def test_a_sum_into_an_empty_tensor_is_undefined():
    text = function(f"%c = tensor.empty() : $r\n{named('matmul').replace('$c', '$r')}", *["2x2xf32"] * 3)
    message, _, cause = fault(text)
    assert (message, cause) == (
        "returns a tensor with an element that is undefined",
        "%c = tensor.empty() : tensor<2x2xf32>",
    )


def test_a_fault_in_an_implied_body_is_shown_on_its_op():
    output = mlir_lens("run", "-", stdin=function(named("div"), *["2xi32"] * 4)).errors
    assert re.search(r":6:8: error: divides by zero", output)


def test_a_huge_tensor_meets_the_memory_limit():
    assert "--max-memory" in fault(function("%r = tensor.empty() : $r", "100000x100000xf32"))[0]


def test_the_command_prints_and_saves_a_tensor(tmp_path):
    text = function("%r = arith.addi %a, %a : $a", "?x2xi32", "?x2xi32")
    assert mlir_lens("run", "-", "--arg", "iota@2x2", stdin=text).checked() == "result = [[0, 2], [4, 6]]\n"
    mlir_lens("run", "-", "--arg", "[[1, 2]]", "--save", tmp_path, stdin=text).checked()
    assert np.load(tmp_path / "result.npy").tolist() == [[2, 4]]


def test_mlir_runner_prints_the_same():
    def constant(name, array, element):
        type = f"tensor<{'x'.join(map(str, array.shape))}x{element}>"
        return f"%{name} = arith.constant dense<{written(array)[0]}> : {type}", type

    def printed(name, type):
        return f"""%{name}_ = tensor.cast %{name} : {type} to tensor<*xf32>
        call @printMemrefF32(%{name}_) : (tensor<*xf32>) -> ()"""

    lines, (image, filter, window, out) = zip(
        constant("image", RANDOM.integers(-99, 99, (1, 5, 5, 2)), "i8"),
        constant("filter", floats(2, 2, 2), "f32"),
        constant("window", floats(2, 2), "f32"),
        constant("out", floats(1, 2, 2, 2), "f32"),
        strict=True,
    )
    strides, lines = "{strides = dense<2> : tensor<2xi64>}", "\n".join(lines)
    text = f"""func.func private @printMemrefF32(tensor<*xf32>)
    func.func @main() {{
      {lines}
      %a = linalg.depthwise_conv_2d_nhwc_hwc {strides} ins(%image, %filter : {image}, {filter})
        outs(%out : {out}) -> {out}
      %b = linalg.pooling_nhwc_max {strides} ins(%image, %window : {image}, {window}) outs(%a : {out}) -> {out}
      %low = arith.constant -1.0 : f64
      %high = arith.constant 3.0 : f64
      %seed = arith.constant 7 : i32
      %c = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%window : {window}) -> {window}
      {printed("a", out)}
      {printed("b", out)}
      {printed("c", window)}
      return
    }}"""
    passes = "one-shot-bufferize=bufferize-function-boundaries convert-linalg-to-loops lower-affine convert-scf-to-cf"
    lowered = mlir_opt(
        *(f"--{name}" for name in passes.split()), "--convert-to-llvm", "--reconcile-unrealized-casts", stdin=text
    )
    libraries = ",".join(str(mlir_home(22) / f"lib/libmlir_{name}_utils.so") for name in ("c_runner", "runner"))
    flags = "--entry-point-result=void", f"--shared-libs={libraries}"
    theirs = run_program("mlir-runner-22", *flags, stdin=lowered.checked()).checked()
    ours = mlir_lens("run", "-", stdin=text).checked()
    assert re.sub(r"0x\w+|\s", "", ours) == re.sub(r"0x\w+|\s", "", theirs)

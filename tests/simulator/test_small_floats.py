"""The floats of 8 bits and fewer, against the IR's own conversions."""

import json

import ml_dtypes
import numpy as np
import pytest

from mlir_lens.ir.floats import FORMATS
from tests.simulator.programs import simulate
from tests.support import mlir_lens

SMALL = [name for name, format in FORMATS.items() if format.width <= 8]


@pytest.mark.parametrize("name", SMALL)
def test_every_value_keeps_its_bits_and_its_neighbours_round_to_it(name):
    format = FORMATS[name]
    codes = range(1 << format.width)
    values = np.array([format.decode(code) for code in codes])
    finite = np.sort(values[np.isfinite(values)])
    halfway = (finite[1:] + finite[:-1]) / 2
    near = np.concatenate([halfway, halfway * (1 + 1e-12), halfway * (1 - 1e-12)]).tolist()
    bits, small = f"vector<{len(codes)}xi{format.width}>", f"vector<{len(codes)}x{name}>"
    wide, rounded = f"vector<{len(near)}xf64>", f"vector<{len(near)}x{name}>"
    text = f"""func.func @main(%bits: {bits}, %near: {wide}) -> ({small}, {bits}, {rounded}) {{
      %values = arith.bitcast %bits : {bits} to {small}
      %again = arith.bitcast %values : {small} to {bits}
      %rounded = arith.truncf %near : {wide} to {rounded}
      return %values, %again, %rounded : {small}, {bits}, {rounded}
    }}"""
    found = simulate(text, list(codes), json.dumps(near))
    np.testing.assert_array_equal(found["result0"], values)
    np.testing.assert_array_equal(found["result1"].astype(int) % len(codes), codes)
    np.testing.assert_array_equal(found["result2"], [format.decode(format.encode(each)) for each in near])


def test_arguments_are_rounded_and_results_are_saved_as_f32(tmp_path):
    text = "func.func @main(%x: memref<?xf8E4M3FN>) { return }"
    argument = "[0.3, 17, 460, 1000]@4xf8E4M3FN"
    assert mlir_lens("run", "-", "--arg", argument, stdin=text).checked() == "x = [0.3125, 16.0, 448.0, nan]\n"
    mlir_lens("run", "-", "--arg", argument, "--save", tmp_path, stdin=text).checked()
    np.testing.assert_array_equal(np.load(tmp_path / "x.npy"), np.float32([0.3125, 16, 448, np.nan]), strict=True)


@pytest.mark.parametrize(("name", "dtype"), [("f8E4M3FN", "float8_e4m3fn"), ("bf16", "bfloat16")])
def test_an_array_of_ml_dtypes_can_be_passed(name, dtype, tmp_path):
    np.save(path := tmp_path / "x.npy", np.array([1.5, -3], getattr(ml_dtypes, dtype)))
    text = f"func.func @main(%x: memref<?x{name}>) {{ return }}"
    assert mlir_lens("run", "-", "--arg", path, stdin=text).checked() == "x = [1.5, -3.0]\n"
    assert "an unnamed type" in mlir_lens("run", "-", "--arg", path, stdin=text.replace(name, "f32")).errors


def test_scaling():
    text = """func.func @main(%x: f32, %scale: f8E8M0FNU) -> (f4E2M1FN, f32) {
      %small = arith.scaling_truncf %x, %scale : f32, f8E8M0FNU to f4E2M1FN
      %again = arith.scaling_extf %small, %scale : f4E2M1FN, f8E8M0FNU to f32
      return %small, %again : f4E2M1FN, f32
    }"""
    assert [*simulate(text, 100, 32).values()] == [3, 96]

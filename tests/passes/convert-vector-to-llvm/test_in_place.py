"""The vector ops that only an in-place lowering unrolls. mlir-opt's pass leaves them, so the code is run instead."""

import pytest

from tests.support import mlir_lens, run_program

PROGRAM = """func.func @main() -> i32 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %tens = arith.constant dense<[[10, 20], [30, 40]]> : vector<2x2xi32>
  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : vector<3x3xi32>
  %m = memref.alloca() : memref<3x3xi32>
  vector.store %all, %m[%c0, %c0] : memref<3x3xi32>, vector<3x3xi32>
  {body}
  %expected = arith.constant dense<{expected}> : vector<2x2xi32>
  %same = arith.cmpi eq, %r, %expected : vector<2x2xi32>
  %ones = arith.extui %same : vector<2x2xi1> to vector<2x2xi32>
  %zero = arith.constant 0 : i32
  %count = vector.multi_reduction <add>, %ones, %zero [0, 1] : vector<2x2xi32> to i32
  return %count : i32
}}
"""
TYPES = ": memref<3x3xi32>, vector<2x2xi32>"
CASES = {
    "load": (f"%r = vector.load %m[%c1, %c1] {TYPES}", [[5, 6], [8, 9]]),
    "read past both ends": (f"%r = vector.transfer_read %m[%c2, %c2], %pad {TYPES}", [[9, -1], [-1, -1]]),
    "broadcast read": (
        f"%r = vector.transfer_read %m[%c2, %c1], %pad {{permutation_map = affine_map<(i, j) -> (0, j)>}} {TYPES}",
        [[8, 9], [8, 9]],
    ),
    "masked read": (
        f"""%k = vector.create_mask %c2, %c1 : vector<2x2xi1>
        %r = vector.mask %k {{ vector.transfer_read %m[%c0, %c1], %pad {TYPES} }} : vector<2x2xi1> -> vector<2x2xi32>
        """,
        [[2, -1], [5, -1]],
    ),
    "write past the end of a row": (
        f"""vector.transfer_write %tens, %m[%c0, %c2] : vector<2x2xi32>, memref<3x3xi32>
        %r = vector.load %m[%c1, %c0] {TYPES}""",
        [[4, 5], [7, 8]],
    ),
    "reduction of the leading dimension": (
        """%cube = arith.constant dense<[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]> : vector<2x2x2xi32>
        %r = vector.multi_reduction <mul>, %cube, %tens [0] : vector<2x2x2xi32> to vector<2x2xi32>""",
        [[50, 240], [630, 1280]],
    ),
    "contraction of narrower factors": (
        """%a = arith.constant dense<[[100, -2], [3, 4]]> : vector<2x2xi8>
        %r = vector.contract {
          indexing_maps = [
            affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
          iterator_types = ["parallel", "parallel", "reduction"]
        } %a, %a, %tens : vector<2x2xi8>, vector<2x2xi8> into vector<2x2xi32>""",
        [[10004, -188], [342, 50]],
    ),
}


@pytest.mark.parametrize(("body", "expected"), CASES.values(), ids=CASES)
def test_the_lowered_code_computes_what_the_op_says(body, expected):
    source = PROGRAM.format(body=body, expected=expected)
    lowered = mlir_lens("lower", "--to", "nvvm", "--line", 1, "--scope", "function", "-", stdin=source).checked()
    assert run_program("mlir-runner-22", "--entry-point-result=i32", stdin=lowered).checked().strip() == "4"

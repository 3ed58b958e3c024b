"""Contractions, reductions and masks, against NumPy."""

import numpy as np
import pytest

from mlir_lens.simulator.comparing import Reference, outcome_of
from mlir_lens.simulator.running import Simulation
from tests.simulator.programs import NVVM, WAVE32, differences, fault, kernel, options, read, simulate

SIZES = {"b": 2, "m": 3, "n": 4, "k": 5, "l": 2}


def vector(axes, element):
    return f"vector<{''.join(f'{SIZES[axis]}x' for axis in axes)}{element}>" if axes else element


def function(types, body, result):
    parameters = ", ".join(f"%{name}: {type}" for name, type in types.items())
    return f"func.func @main({parameters}) -> {result} {{\n{body}\nreturn %r : {result}\n}}"


def contraction(formula, factor="i32", total="i32", kind="add", is_masked=False):
    *factors, result = axes = formula.replace("->", ",").split(",")
    loops = sorted({*"".join(axes)})
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in axes)
    kinds = ", ".join('"parallel"' if loop in result else '"reduction"' for loop in loops)
    types = {"a": vector(factors[0], factor), "b": vector(factors[1], factor), "c": vector(result, total)}
    op = (
        f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{kinds}], kind = #vector.kind<{kind}>}}"
        f" %a, %b, %c : {types['a']}, {types['b']} into {types['c']}"
    )
    if is_masked:
        types["mask"] = vector(loops, "i1")
        op = f"vector.mask %mask {{ {op} }} : {types['mask']} -> {types['c']}"
    return function(types, f"%r = {op}", types["c"])


def inputs(*all_axes):
    generator = np.random.default_rng(3)
    return [generator.integers(-100, 100, [SIZES[axis] for axis in axes]) for axes in all_axes]


def result(text, *arrays):
    return simulate(text, *(np.asarray(each).tolist() for each in arrays))["result"]


@pytest.mark.parametrize("formula", ["mk,kn->mn", "km,nk->nm", "bmk,kbn->nbm", "mkl,lk->m", "k,k->"])
@pytest.mark.parametrize(("factor", "total"), [("i8", "i32"), ("f16", "f32")])
def test_contractions(formula, factor, total):
    a, b, c = inputs(*formula.replace("->", ",").split(","))
    np.testing.assert_array_equal(result(contraction(formula, factor, total), a, b, c), np.einsum(formula, a, b) + c)


def test_other_kinds_and_masks():
    a, b, c, mask = inputs("mk", "kn", "mn", "kmn")
    terms, mask = np.einsum("mk,kn->kmn", a, b), (mask > 0).astype(int)
    np.testing.assert_array_equal(result(contraction("mk,kn->mn", kind="maxsi"), a, b, c), np.maximum(terms.max(0), c))
    found = result(contraction("mk,kn->mn", is_masked=True), a, b, c, mask)
    np.testing.assert_array_equal(found, (terms * mask).sum(0) + c)


def test_outer_products_reductions_and_scans():
    x, y, z = inputs("m", "n", "mn")
    types = {name: vector(axes, "i32") for name, axes in (("x", "m"), ("y", "n"), ("z", "mn"))}
    m, n, mn = types.values()
    cases = [
        (f"%r = vector.outerproduct %x, %y, %z : {m}, {n}", mn, np.outer(x, y) + z),
        (f"%r = vector.multi_reduction <minsi>, %z, %y [0] : {mn} to {n}", n, np.minimum(z.min(0), y)),
        (
            f"%r, %_ = vector.scan <add>, %z, %x {{inclusive = false, reduction_dim = 1}} : {mn}, {m}",
            mn,
            x[:, None] + z.cumsum(1) - z,
        ),
        (
            "%on = arith.constant dense<[false, true, true, false]> : vector<4xi1>\n"
            f"%r = vector.mask %on {{ vector.reduction <maxsi>, %y : {n} into i32 }} : vector<4xi1> -> i32",
            "i32",
            y[1:3].max(),
        ),
    ]
    for body, type, expected in cases:
        np.testing.assert_array_equal(result(function(types, body, type), x, y, z), expected)


def test_a_masked_transfer_touches_only_what_is_on():
    body = """%c0 = arith.constant 0 : index
    %pad = arith.constant -1 : i32
    %mask = vector.create_mask %rows, %columns : vector<4x3xi1>
    %r = vector.mask %mask {
      vector.transfer_read %in[%c0, %c0], %pad
          {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>}
          : memref<?x?xi32>, vector<3x4xi32>
    } : vector<4x3xi1> -> vector<3x4xi32>"""
    text = function({"in": "memref<?x?xi32>", "rows": "index", "columns": "index"}, body, "vector<3x4xi32>")
    assert simulate(text, "iota@3x2", 3, 2)["result"].tolist() == [[0, 2, 4, -1], [1, 3, 5, -1], [-1] * 4]
    assert "out of bounds: index 3" in fault(text, "iota@3x2", 4, 2)[0]


def test_type_cast_sees_the_same_memory():
    body = """%whole = vector.type_cast %in : memref<2x4xi32> to memref<vector<2x4xi32>>
    %r = memref.load %whole[] : memref<vector<2x4xi32>>"""
    found = simulate(function({"in": "memref<2x4xi32>"}, body, "vector<2x4xi32>"), "iota")
    np.testing.assert_array_equal(found["result"], found["in"])


@pytest.mark.parametrize(
    ("factors", "start", "is_explained"),
    [("0.3", 1 + 2**-22, True), ("0.3", 1 + 2**-19, False), ("2", 1 + 2**-19, False)],
)
def test_a_sum_of_products_may_differ_only_as_far_as_its_order_explains(factors, start, is_explained):
    """A sum of whole numbers is exact, so there one unit in the last place is a difference."""

    def simulation(start, trial=0):
        program = read(contraction("k,k->", "f32", "f32"))
        return Simulation(program.function, options((factors, factors, start)), NVVM.chip, trial=trial)

    difference = Reference(lambda trial: simulation(1, trial)).first_difference(outcome_of(simulation(start)))
    assert (difference is None) == is_explained


@pytest.mark.parametrize("element", ["f16", "i32"])
def test_a_masked_contraction_keeps_its_meaning_when_lowered(element):
    row, buffer = f"vector<4x{element}>", f"memref<32x4x{element}>"
    body = f"""%x = vector.load %xs[%t, %c0] : {buffer}, {row}
    %start = memref.load %out[%t] : memref<32x{element}>
    %mask = vector.create_mask %t : vector<4xi1>
    %r = vector.mask %mask {{
      vector.contract {{indexing_maps = [#k, #k, affine_map<(k) -> ()>], iterator_types = ["reduction"]}}
          %x, %x, %start : {row}, {row} into {element}
    }} : vector<4xi1> -> {element}
    memref.store %r, %out[%t] : memref<32x{element}>"""
    text = "#k = affine_map<(k) -> (k)>\n" + kernel(f"%xs: {buffer}, %out: memref<32x{element}>", body)
    assert not differences(text, "random:1", "random:2", variants=[NVVM, WAVE32])

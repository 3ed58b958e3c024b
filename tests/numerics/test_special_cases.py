"""Edge values that reach an op by another way than straight from a buffer."""

import re

import numpy as np
import pytest

from tests.numerics.kernels import TARGETS, module
from tests.simulator.programs import EVERYWHERE, NVVM, SPIRV32, WAVE64, columns, differences, fault, kernel, simulate
from tests.support import mlir_lens, our_opt


def lowered(text, target="spirv"):
    return mlir_lens("lower", "-", "--to", target, stdin=text).checked()


@pytest.mark.parametrize("size", [3, 2**31, 2**32 + 1])
def test_a_transfer_from_a_buffer_of_any_size(size):
    """The memref is said to be that long, and only its start is read."""
    body = """%long = memref.reinterpret_cast %a to offset: [0], sizes: [%n], strides: [1]
            : memref<4xi32> to memref<?xi32>
        %padding = arith.constant -1 : i32
        %v = vector.transfer_read %long[%c0], %padding : memref<?xi32>, vector<4xi32>
        vector.store %v, %a[%c0] : memref<4xi32>, vector<4xi32>"""
    for target in ("nvvm", "rocdl"):
        found = simulate(lowered(kernel("%a: memref<4xi32>, %n: index", body, block=1), target), "iota@4xi32", size)
        assert found["a"].tolist() == [0, 1, 2, 3 if size > 3 else -1]


def test_a_constant_mask_bound_above_32_bits():
    steps = [
        f"%n_ = arith.constant {bound} : index\n%m_ = vector.create_mask %n_ : vector<2xi1>\n"
        "%r = vector.extract %m_[1] : i1 from vector<2xi1>"
        for bound in (2**31, 2**32 - 1, 1, -5)
    ]
    assert not differences(columns("i32", steps, "i1"), "zeros", "zeros", "zeros", block=128)


def test_an_index_that_would_turn_negative_in_32_bits_is_refused():
    text = kernel("", "%n = arith.constant 3000000000 : index\n%less = arith.cmpi slt, %t, %n : index", block=1)
    assert "3000000000 does not fit in 'i32'" in mlir_lens("lower", "-", "--to", "spirv", stdin=text).errors


@pytest.mark.parametrize("type", ["f16", "f32", "f64"])
def test_reductions_put_minus_zero_below_zero(type):
    kinds = ("minimumf", "maximumf")
    steps = [f"%r = gpu.subgroup_reduce {kind} %x cluster(size = 2) : ({type}) -> {type}" for kind in kinds]
    pairs = str([0.0, -0.0, -0.0, 0.0, -0.0, -0.0, 0.0, 0.0] * 16)
    found = simulate(lowered(columns(type, steps, block=128)), pairs, "zeros", "zeros")["out"]
    assert np.signbit(found.reshape(-1, 2)[:8:2]).tolist() == [[True, False], [True, False], [True, True], [False] * 2]


def test_the_spare_bits_of_a_narrow_integer_reach_no_callee_shift_or_loop():
    body = """%wide = memref.load %a[%t] : memref<3xi32>
        %narrow = arith.trunci %wide : i32 to i8
        %one = arith.constant 1 : i8
        %shifted = arith.shli %one, %narrow : i8
        %count = scf.for %i = %one to %narrow step %one iter_args(%so_far = %shifted) -> i8 : i8 {
          %next = arith.addi %so_far, %one : i8
          scf.yield %next : i8
        }
        %r = func.call @widened(%count) : (i8) -> i32
        memref.store %r, %a[%t] : memref<3xi32>"""
    callee = "func.func @widened(%x: i8) -> i32 {\n%r = arith.extsi %x : i8 to i32\nreturn %r : i32\n}"
    text = lowered(module("%a: memref<3xi32>", body, TARGETS["least-vulkan"], 3, callee))
    assert simulate(text, [256 + 3, 512 + 7, 1])["a"].tolist() == [8 + 2, -128 + 6, 2]


@pytest.mark.parametrize("type", ["i1", "vector<2xi1>", "vector<3xf32>"])
def test_a_kernel_takes_booleans_and_vectors(type):
    wide = type.replace("i1", "i32")
    value = f"arith.extui %x : {type} to {wide}" if wide != type else f"arith.negf %x : {type}"
    text = kernel(f"%x: {type}, %out: memref<2x{wide}>", f"%r = {value}\nmemref.store %r, %out[%t] : memref<2x{wide}>")
    assert not differences(text, "1", "zeros", block=2, variants=[NVVM, WAVE64, SPIRV32])


def test_the_validity_of_a_rotation_does_not_rest_on_a_subgroup_size():
    text = columns("i32", ["%moved_, %r = gpu.rotate %x, 1, 32 : i32"], "i1", block=128)
    assert "spirv.ULessThan" in lowered(text)
    assert not differences(text, "iota", "zeros", "zeros", variants=EVERYWHERE)


def test_the_least_integer_cannot_be_divided_by_minus_one():
    text = columns("i8", ["%r = arith.divsi %x, %y : i8"])
    assert "divides the least integer by -1" in fault(text, "-128", "-1", "zeros", block=1)[0]


def test_expm1_and_log1p_as_intrinsics_keep_their_digits():
    inputs = np.array([1e-10, -3e-8, 1e-4, 0.3, -0.0, -1, 50, np.inf], np.float32)
    steps = ["%r = math.expm1 %x : f32", "%r = math.log1p %x : f32"]
    text = our_opt("--convert-math-to-llvm", stdin=columns("f32", steps, block=128)).checked()
    assert "math." not in text
    found = simulate(text, np.resize(inputs, 128).tolist(), "zeros", "zeros")
    with np.errstate(all="ignore"):
        np.testing.assert_allclose([*found.values()][-1][:8].T, [np.expm1(inputs), np.log1p(inputs)], rtol=4e-7)


def test_the_angle_of_two_zeros_folds_to_zero():
    text = "func.func @f() -> f32 {\n%0 = arith.constant 0.0 : f32\n%1 = math.atan2 %0, %0 : f32\nreturn %1 : f32\n}"
    assert "arith.constant 0.000000e+00" in our_opt("--canonicalize", stdin=text).checked()


@pytest.mark.parametrize("type", ["i1", "i4"])
def test_a_vector_of_small_integers_takes_a_byte_for_each_as_their_memref_does(type):
    body = """%x = memref.load %a[%c1] : M
        %whole = vector.load %a[%c0] : M, vector<4xT>
        vector.store %whole, %b[%c0] : M, vector<4xT>
        %rest = vector.transfer_read %b[%c1], %x : M, vector<4xT>
        vector.transfer_write %rest, %a[%c1] : vector<4xT>, M"""
    text = kernel("%a: M, %b: M", body, block=1).replace("M", "memref<4xT>").replace("T", type)
    moves = re.findall(r"llvm\.(?:intr\.masked\.)?(?:load|store) .*vector<.*", lowered(text, "nvvm"))
    assert ["vector<4xi8>" in each for each in moves] == [True] * 4
    assert not differences(text, "[0, 1, 1, 0]", "zeros", variants=[NVVM, WAVE64])

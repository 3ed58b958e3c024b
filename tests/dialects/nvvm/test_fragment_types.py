from mlir_lens import ir
from mlir_lens.dialects.nvvm.types import F16X2, Fragment, Shape, mma_fragments, wmma_fragment, wmma_shapes


def test_a_byte_fragment_grows_with_its_side_of_the_tile():
    tall = Shape(32, 8, 16)
    assert wmma_fragment("s8", "a", tall) == Fragment(ir.I32, 4)
    assert wmma_fragment("s8", "b", tall) == Fragment(ir.I32, 1)


def test_a_lone_double_is_loaded_without_a_struct():
    assert wmma_fragment("f64", "a", Shape(8, 8, 4)).loaded is ir.F64
    assert str(wmma_fragment("f64", "c", Shape(8, 8, 4)).loaded) == "!llvm.struct<(f64, f64)>"


def test_f32_only_accumulates():
    assert wmma_shapes("f32", "a") == []
    assert Shape(16, 16, 8) in wmma_shapes("f32", "c")


def test_sparsity_halves_the_first_multiplicand():
    shape = Shape(16, 8, 16)
    assert mma_fragments("f16", shape, 22).a == Fragment(F16X2, 4)
    assert mma_fragments("f16", shape, 22, is_sparse=True).a == Fragment(F16X2, 2)

"""The functions and classes that the constraints of llvm, and of the dialects built on it, ask for."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import types

dialect = Dialect("llvm")

dialect.term_function("is_compatible_floating_point_type")(types.is_float)
dialect.term_function("is_compatible_outer_type")(types.is_compatible_outer)
dialect.term_function("is_compatible_type")(types.is_compatible)
dialect.term_function("is_compatible_vector_type")(types.is_compatible_vector)
dialect.term_function("is_loadable_type")(types.is_loadable)
dialect.term_function("is_scalable_vector_type")(lambda type: bool(type.scalable))
dialect.term_function("val_and_bool_struct_type")(lambda type: types.struct(type, ir.I1))
dialect.class_test("LLVM.LLVMTokenType")(lambda type: type is types.TOKEN)
dialect.class_test("LLVM.LLVMVoidType")(lambda type: type is types.VOID)


@dialect.term_function("vector_num_elements")
def _element_count(type: ir.VectorType) -> complex:
    """A scalable count is imaginary, so that it can be multiplied and never equals a fixed one."""
    return type.element_count * (1j if type.scalable else 1)

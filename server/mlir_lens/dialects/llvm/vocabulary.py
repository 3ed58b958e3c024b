"""The functions and classes that the constraints of llvm, and of the dialects built on it, ask for."""

from mlir_lens import ir
from mlir_lens.catalog.terms import CLASS_TESTS, FUNCTIONS, class_test, term_function
from mlir_lens.dialects.llvm import types
from mlir_lens.ir import Type, Unknowable

FUNCTIONS.update(
    is_compatible_floating_point_type=types.is_float,
    is_compatible_outer_type=types.is_compatible_outer,
    is_compatible_type=types.is_compatible,
    is_compatible_vector_type=types.is_compatible_vector,
    is_loadable_type=types.is_loadable,
    is_scalable_vector_type=lambda type: bool(type.scalable),
    val_and_bool_struct_type=lambda type: types.struct(type, ir.I1),
)
CLASS_TESTS["LLVM.LLVMTokenType"] = lambda type: type is types.TOKEN
CLASS_TESTS["LLVM.LLVMVoidType"] = lambda type: type is types.VOID


@term_function("vector_num_elements")
def _element_count(type: ir.VectorType) -> complex:
    """A scalable count is imaginary, so that it can be multiplied and never equals a fixed one."""
    return type.element_count * (1j if type.scalable else 1)


@class_test("LLVM.PointerElementTypeInterface")
def _is_pointer_element(type: Type) -> bool:
    """No upstream type is."""
    if isinstance(type, ir.OpaqueType):
        raise Unknowable
    return False

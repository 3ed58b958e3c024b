import pytest

from mlir_lens import ir
from mlir_lens.dialects.llvm import types

RECORD = types.struct(types.pointer(3), types.array(4, ir.F16))


def test_constructors_make_what_the_text_says():
    assert str(RECORD) == "!llvm.struct<(ptr<3>, array<4 x f16>)>"
    assert str(types.struct(ir.I8, name="byte", form="packed")) == '!llvm.struct<"byte", packed (i8)>'
    assert str(types.function(types.VOID, [types.pointer()], is_variadic=True)) == "!llvm.func<void (ptr, ...)>"


def test_accessors_give_back_the_parts():
    pointer, array = types.members_of(RECORD)
    assert types.address_space(pointer) == 3
    assert (types.length_of(array), types.element_of(array)) == (4, ir.F16)
    assert types.type_at(RECORD, [1, 2]) is ir.F16


def test_a_position_outside_the_type_is_explained():
    with pytest.raises(ValueError, match="position out of bounds: 4"):
        types.type_at(RECORD, [1, 4])


@pytest.mark.parametrize("inner", [ir.INDEX, ir.IntegerType(8, "u"), ir.VectorType((2, 2), ir.F32)], ids=str)
def test_compatibility_looks_inside_aggregates(inner):
    assert types.is_compatible(RECORD)
    assert types.is_compatible_outer(types.array(2, inner))
    assert not types.is_compatible(types.struct(types.array(2, inner)))

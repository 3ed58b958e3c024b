"""The data layout of the simulator's memory."""

from functools import cache

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DataLayout, Layout, bytes_for
from mlir_lens.ir import DialectType, Type
from mlir_lens.simulator import numbers


class _ByElements(DataLayout):
    """Each element of a vector has whole bytes, as it has in a memref, since it is loaded and stored alone."""

    def of_leaf(self, type: Type) -> Layout:
        element, shape = ir.IntegerType(8 * bytes_for(numbers.width_of(type))), numbers.shape_of(type)
        return super().of_leaf(ir.VectorType(shape, element))


_LAYOUT = _ByElements()
size_of, array_of, fields_of = cache(_LAYOUT.size_of), cache(_LAYOUT.array_of), cache(_LAYOUT.fields_of)


def alignment_of(type: Type) -> int:
    return _LAYOUT.of(type).alignment


def members_of(type: Type) -> list[tuple[Type, int]] | None:
    """The types and offsets in a struct or an array."""
    if not isinstance(type, DialectType):
        return None
    if array := array_of(type):
        element, stride, length = array
        return [(element, at * stride) for at in range(length)]
    return fields_of(type)


def innermost(type: Type) -> Type:
    """The first scalar in it."""
    parts = array_of(type) or next(iter(fields_of(type) or ()), None)
    return innermost(parts[0]) if parts else numbers.scalar_of(type)

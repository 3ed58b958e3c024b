"""How values lie in memory: as in LLVM, unless a SPIR-V type gives strides and offsets of its own."""

import math
from functools import cache

from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv import types as spirv
from mlir_lens.ir import DialectType, Type
from mlir_lens.simulator import numbers


def _rounded_up(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


@cache
def array_of(type: Type) -> tuple[Type, int, int] | None:
    """The element, stride and length of an array. The length is 0 where the type does not give one."""
    if llvm.is_array(type):
        return llvm.element_of(type), size_of(llvm.element_of(type)), llvm.length_of(type)
    if isinstance(type, spirv.ArrayType | spirv.RuntimeArrayType):
        length = type.length if isinstance(type, spirv.ArrayType) else 0
        return type.element, type.stride or size_of(type.element), length
    return None


def _is_packed(type: Type) -> bool:
    return isinstance(type, DialectType) and llvm.is_struct(type) and type["form"] == "packed"


@cache
def fields_of(type: Type) -> list[tuple[Type, int]] | None:
    """The types and offsets in a struct."""
    if isinstance(type, spirv.StructType):
        stated = [(member.type, member.offset) for member in type.members]
    elif llvm.is_struct(type):
        stated = [(member, None) for member in llvm.members_of(type)]
    else:
        return None
    fields, end = [], 0
    for member, offset in stated:
        start = _rounded_up(end, 1 if _is_packed(type) else alignment_of(member)) if offset is None else offset
        fields.append((member, start))
        end = start + size_of(member)
    return fields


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


def row_size(type: Type) -> int:
    """Of a scalar, or of the last dimension of a vector. A vector of more dimensions is an array of such rows."""
    return numbers.bytes_for(8 * numbers.bytes_for(numbers.width_of(type)) * math.prod(numbers.shape_of(type)[-1:]))


def alignment_of(type: Type) -> int:
    if array := array_of(type):
        return alignment_of(array[0])
    if (fields := fields_of(type)) is not None:
        return 1 if _is_packed(type) else max((alignment_of(member) for member, _ in fields), default=1)
    return row_size(type)


@cache
def size_of(type: Type) -> int:
    """In bytes, with the padding that it has in an array."""
    if array := array_of(type):
        return array[1] * array[2]
    if (fields := fields_of(type)) is not None:
        return _rounded_up(max((start + size_of(member) for member, start in fields), default=0), alignment_of(type))
    return math.prod(numbers.shape_of(type)[:-1]) * row_size(type)

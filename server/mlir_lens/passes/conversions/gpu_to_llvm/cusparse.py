"""What cuSPARSE takes for types and buffers, and which matrices go to cuSPARSELt instead."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_to_llvm.converter import HostConverter
from mlir_lens.passes.conversions.to_llvm import Descriptor
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Refusal

SCRATCH_ALIGNMENT = 16

_REAL_CODES: dict[Type, int] = {ir.F32: 0, ir.F64: 1, ir.F16: 2, ir.I8: 3, ir.I32: 10, ir.BF16: 14, ir.I16: 20}
_COMPLEX_CODES: dict[Type, int] = {ir.F32: 4, ir.F64: 5, ir.F16: 6, ir.I8: 7, ir.I32: 11, ir.BF16: 15, ir.I16: 21}
_INDEX_CODES: dict[Type, int] = {ir.I16: 1, ir.I32: 2, ir.I64: 3}


def data_type(build: HostConverter, type: Type) -> Value:
    """A `cudaDataType_t`."""
    codes, number = (_COMPLEX_CODES, type.element) if isinstance(type, ir.ComplexType) else (_REAL_CODES, type)
    if (code := codes.get(build.convert_type(number))) is None:
        raise Refusal(f"cuSPARSE has no elements of type {type!r}")
    return build.i32(code)


def index_type(build: HostConverter, type: Type) -> Value:
    """A `cusparseIndexType_t`."""
    if (code := _INDEX_CODES.get(build.convert_type(type))) is None:
        raise Refusal(f"cuSPARSE has no indices of type {type!r}")
    return build.i32(code)


def passed(build: HostConverter, op: Operation, *groups: str) -> list[Value]:
    """These operands, each memref as a pointer."""
    return [
        build.to_generic(Descriptor.of(build, operand).allocated())
        if isinstance(operand.type, ir.MemRefType)
        else build.converted(operand)
        for group in groups
        for operand in op.operand_group(group)
    ]


def structured_source(matrix: Value) -> Operation | None:
    """The op that makes it, where two of each four of its elements are zero."""
    return made_by(matrix, "gpu.create_2to4_spmat")


def room_for_three(build: HostConverter, element: Type) -> Value:
    """For a call to fill."""
    return build.alloca(element, build.index_constant(3), alignment=SCRATCH_ALIGNMENT)


def slots_in(build: HostConverter, room: Value, positions: range) -> list[Value]:
    return [build.gep(room, room.type, build.index_constant(at)) for at in positions]

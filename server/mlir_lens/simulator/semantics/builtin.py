"""The casts that a partial lowering leaves between the old form of a value and the new one."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv import types as spirv
from mlir_lens.ir import MemRefType, Operation
from mlir_lens.simulator import accesses, layout, numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, concatenated, derived, index, reshaped

dialect = SimulatedDialect("builtin")


def _unranked(machine: Machine, memref: MemRef) -> Datum:
    """The rank, and a pointer to the fields."""
    fields = concatenated([memref.base, memref.base, memref.offset, *memref.sizes, *memref.strides])
    type = ir.VectorType(fields.data.shape[1:], ir.I64)
    address = machine.allocate_on_stack("a memref's descriptor", layout.size_of(type))
    accesses.store(machine, type, address, fields)
    return index(len(memref.sizes)), address


def _cast(machine: Machine, value: Datum, type: ir.Type, new_type: ir.Type) -> Datum:
    if type is new_type:
        return value
    if isinstance(type, MemRefType) and not type.has_rank and llvm.is_struct(new_type):
        return _unranked(machine, value)
    if isinstance(value, MemRef) and llvm.is_struct(new_type):
        return (value.base, value.base, value.offset, *([value.sizes, value.strides] if value.sizes else []))
    if isinstance(value, MemRef) and isinstance(new_type, spirv.PointerType):
        return value.base
    if isinstance(new_type, MemRefType) and new_type.has_rank and llvm.is_struct(type):
        return MemRef(*value[1:]) if new_type.rank else MemRef(value[1], value[2], (), ())
    if any(ir.is_dialect_type(each, "gpu.async.token") for each in (type, new_type)):
        return value
    if isinstance(value, Lanes) and numbers.is_float(type) == numbers.is_float(new_type):
        return reshaped(derived(numbers.fit(numbers.widened(value.data, type, signed=True), new_type), value), new_type)
    raise Unsupported(f"it cannot turn {type!r} into {new_type!r}")


@dialect.runs("builtin.unrealized_conversion_cast")
def cast(op: Operation, machine: Machine, *operands: Datum) -> list[Datum]:
    if len(operands) != len(op.results):
        raise Unsupported("it changes the number of values")
    return [_cast(machine, *each) for each in zip(operands, op.operand_types, op.result_types, strict=True)]

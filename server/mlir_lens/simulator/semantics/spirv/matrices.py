"""Cooperative matrices. Arithmetic works on them as it does on vectors."""

import operator

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment
from mlir_lens.dialects.spirv.attributes import flags
from mlir_lens.dialects.spirv.types import CooperativeMatrixType, PointerType
from mlir_lens.ir import Operation, Value
from mlir_lens.simulator import alignment, layout, numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.semantics.common import matrices, opaque_matrices
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, index

dialect = SimulatedDialect("spirv")
_ROLES = {"MatrixA": "A", "MatrixB": "B", "MatrixAcc": "C"}


def _fragment(machine: Machine, value: Value) -> Fragment:
    type = value.typed(CooperativeMatrixType)
    if type.scope != "Subgroup":
        raise Unsupported("it has only the matrices of subgroups")
    return opaque_matrices.fragment_of(machine, type, type.shape, _ROLES[type.use])


def _whole(machine: Machine, value: Value) -> Lanes:
    return matrices.gather(machine, _fragment(machine, value), machine.read([value])[0], value.type)


def _place(op: Operation, machine: Machine, address: Lanes, stride: Lanes) -> opaque_matrices.Place:
    """The stride counts what the pointer points at, which need not be an element of the matrix."""
    size = layout.size_of(op.operand("pointer").typed(PointerType).pointee)
    alignment.checked(machine, address, ir.I8)
    return opaque_matrices.Place(
        address, index(stride.integers * size, stride), op.enum("matrix_layout") == "ColumnMajor"
    )


@dialect.runs("spirv.KHR.CooperativeMatrixLoad")
def load(op: Operation, machine: Machine, address: Lanes, stride: Lanes) -> Datum:
    return opaque_matrices.load(
        machine, _fragment(machine, op.result), _place(op, machine, address, stride), op.result.type
    )


@dialect.runs("spirv.KHR.CooperativeMatrixStore")
def store(op: Operation, machine: Machine, address: Lanes, _: Lanes, stride: Lanes) -> None:
    matrix = op.operand("object")
    opaque_matrices.store(
        machine, _fragment(machine, matrix), _place(op, machine, address, stride), _whole(machine, matrix)
    )


@dialect.runs("spirv.KHR.CooperativeMatrixMulAdd")
def multiply(op: Operation, machine: Machine, *_: Lanes) -> Datum:
    """Integers are unsigned unless the op says otherwise, whatever their types."""
    stated = flags(op, "matrix_operands") if "matrix_operands" in op.attributes else ()
    a, b, c = (
        ir.IntegerType(type.width, "s" if f"{role}Signed" in stated else "u")
        if isinstance(type, ir.IntegerType)
        else type
        for role, type in zip("ABC", map(numbers.scalar_of, op.operand_types), strict=True)
    )
    left, right, start = (_whole(machine, operand) for operand in op.operands)
    d = ir.IntegerType(c.width, "s" if "ResultSigned" in stated else "u") if isinstance(c, ir.IntegerType) else c
    total = matrices.multiply_add(
        machine,
        matrices.factor(left, a),
        matrices.factor(right, b),
        start,
        d,
        saturates="AccSat" in stated,
        start_type=c,
    )
    return matrices.scatter(machine, _fragment(machine, op.result), total, op.result.type)


@dialect.runs("spirv.KHR.CooperativeMatrixLength")
def length(op: Operation, machine: Machine) -> Lanes:
    return index(
        opaque_matrices.own_count(machine, op.type_attr("cooperative_matrix_type", CooperativeMatrixType).shape)
    )


dialect.runs("spirv.MatrixTimesScalar")(each.elementwise(operator.mul))

"""The `subgroup_mma` ops."""

import operator
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.fragments import Fragment
from mlir_lens.dialects.gpu.types import matrix_of
from mlir_lens.ir import Operation, Value
from mlir_lens.simulator import layout, memrefs
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.semantics.common import matrices, opaque_matrices, tensor_cores
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, MemRef, index
from mlir_lens.targets import Vendor

dialect = SimulatedDialect("gpu")
_UNARY = {"negatef": each.elementwise(operator.neg), "negates": each.elementwise(operator.neg), "extf": each.CONVERT}
_BINARY = {
    **{f"{kind}{type}": each.combining(kind) for kind in ("add", "sub", "mul") for type in "fi"},
    "maxf": each.combining("maximumf"),
    "minf": each.combining("minimumf"),
    "divf": each.elementwise(operator.truediv),
    "divs": each.division(each.quotient, signed=True, may_overflow=True),
    "divu": each.division(operator.floordiv),
}


def _fragment(machine: Machine, value: Value) -> Fragment:
    matrix = matrix_of(value)
    return opaque_matrices.fragment_of(machine, value.type, matrix.shape, matrix.role[0])


def _whole(machine: Machine, value: Value) -> Lanes:
    return matrices.gather(machine, _fragment(machine, value), machine.read([value])[0], value.type)


def _check_far_corner(
    machine: Machine, source: Value, indices: Sequence[Lanes], sizes: Sequence[int], stride: int
) -> None:
    """Where the lines of the matrix are rows of the memref, they must end within those."""
    memref: MemRef = machine.read([source])[0]
    if len(indices) >= 2 and stride >= sizes[1]:
        ends = [index(start.integers + size - 1) for start, size in zip(indices[-2:], sizes, strict=True)]
        are_rows = (memref.strides[-2].integers == stride) & (memref.strides[-1].integers == 1)
        with machine.only(machine.active & are_rows):
            memrefs.checked_address(machine, source, [*indices[:-2], *ends])


def _place(op: Operation, machine: Machine, source: Value, fragment: Fragment) -> opaque_matrices.Place:
    indices, stride, is_transposed = (
        machine.group(op, "indices"),
        op.integer("leadDimension"),
        "transpose" in op.attributes,
    )
    opaque_matrices.require_shared(
        machine,
        fragment,
        memrefs.address_of(machine.read([source])[0], ir.element_of(source.type), indices),
        "the address",
    )
    address, size = memrefs.checked_address(machine, source, indices), layout.size_of(fragment.element)
    if layout.size_of(ir.element_of(source.type)) == size:
        _check_far_corner(machine, source, indices, fragment.shape[:: -1 if is_transposed else 1], stride)
    return opaque_matrices.Place(address, index(stride * size), is_transposed, machine.run.chip.vendor is Vendor.NVIDIA)


@dialect.runs("gpu.subgroup_mma_load_matrix")
def load(op: Operation, machine: Machine, *_: Datum) -> Datum:
    fragment = _fragment(machine, op.result)
    return opaque_matrices.load(
        machine, fragment, _place(op, machine, op.operand("srcMemref"), fragment), op.result.type
    )


@dialect.runs("gpu.subgroup_mma_store_matrix")
def store(op: Operation, machine: Machine, *_: Datum) -> None:
    fragment = _fragment(machine, source := op.operand("src"))
    place = _place(op, machine, op.operand("dstMemref"), fragment)
    opaque_matrices.store(machine, fragment, place, _whole(machine, source))


def _factor(machine: Machine, value: Value) -> Lanes:
    """NVIDIA multiplies `f32` as `tf32`. Every other trial of rounding does what the other targets do."""
    whole, element = _whole(machine, value), matrix_of(value).element
    if element is ir.F32 and (machine.run.chip.vendor is Vendor.NVIDIA) != bool(machine.run.roundings.trial % 2):
        whole = tensor_cores.as_tf32(whole)
    return matrices.factor(whole, element)


@dialect.runs("gpu.subgroup_mma_compute")
def multiply(op: Operation, machine: Machine, *_: Lanes) -> Datum:
    """`a_transpose` and `b_transpose` only say how the factors were loaded."""
    (a, b, c), fragment = op.operands, _fragment(machine, op.result)
    total = matrices.multiply_add(
        machine, _factor(machine, a), _factor(machine, b), _whole(machine, c), fragment.element
    )
    return matrices.scatter(machine, fragment, total, op.result.type)


@dialect.runs("gpu.subgroup_mma_constant_matrix")
def splat(op: Operation, machine: Machine, value: Lanes) -> Lanes:
    return opaque_matrices.splat(machine, value, op.result.type)


@dialect.runs("gpu.subgroup_mma_elementwise")
def elementwise(op: Operation, machine: Machine, *operands: Lanes) -> Datum:
    kind, result = op.enum("opType") or "", matrix_of(op.result)
    if len(operands) != (arity := 1 if kind in _UNARY else 2):
        raise Unsupported(f"'{kind}' takes {arity} of them, but is given {len(operands)} matrices")
    for matrix in (*map(matrix_of, op.operands), result):
        fits = kind.endswith("f") == isinstance(matrix.element, ir.FloatType) and matrix.shape == result.shape
        if not fits or (kind != "extf" and matrix.element is not result.element):
            raise Unsupported(f"'{kind}' does not apply to matrices of these types")
    if any(matrix_of(operand).role != result.role for operand in op.operands):
        machine.run.layouts.expose(op)
    return (_UNARY | _BINARY)[kind](op, machine, *operands)


def _position(op: Operation, machine: Machine) -> Lanes:
    *outer, position = machine.group(op, "indices") or [index(0)]
    if any(machine.first_active(each.data != 0) for each in outer):
        raise Unsupported("the elements of a lane lie along one dimension, so only the last index may be above 0")
    result: Lanes = position
    return result


@dialect.runs("gpu.subgroup_mma_extract_thread_local")
def extract(op: Operation, machine: Machine, matrix: Lanes, *_: Lanes) -> Lanes:
    return opaque_matrices.extract(machine, matrix, matrix_of(op.operand("matrix")).shape, _position(op, machine))


@dialect.runs("gpu.subgroup_mma_insert_thread_local")
def insert(op: Operation, machine: Machine, element: Lanes, matrix: Lanes, *_: Lanes) -> Lanes:
    return opaque_matrices.insert(machine, matrix, matrix_of(op.result).shape, _position(op, machine), element)

"""Arithmetic, composites and control flow."""

import operator

import numpy as np

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import SPIRV_PREDICATES, SPIRV_RELATIONS
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.spirv.types import CooperativeMatrixType
from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers, values
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import composites, control, libm, opaque_matrices
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import Meaning, SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, derived

dialect = SimulatedDialect("spirv")


def _by_client(on_vulkan: Meaning, on_opencl: Meaning) -> Meaning:
    """Outside a `spirv.module` nothing says which it is for."""

    def meaning(op: Operation, machine: Machine, *operands: Datum) -> Datum:
        module = op.enclosing("spirv.module")
        return (on_vulkan if module and module.enum("memory_model") != "OpenCL" else on_opencl)(op, machine, *operands)

    return meaning


def _signed_remainder(meaning: Meaning) -> Meaning:
    reason = "Vulkan has no remainder with a negative operand"
    return _by_client(each.restricted(meaning, lambda x, y: (x < 0) | (y < 0), reason, signed=True), meaning)


def _float_remainder(meaning: Meaning) -> Meaning:
    meaning = each.restricted(meaning, lambda _, y: y == 0, "SPIR-V has no remainder by zero")
    reason = "Vulkan has no remainder of a finite number by an infinity"
    return _by_client(each.restricted(meaning, lambda x, y: np.isfinite(x) & np.isinf(y), reason), meaning)


dialect.runs_each(
    "spirv.",
    {
        "IMul FMul VectorTimesScalar": each.elementwise(operator.mul),
        "FRem": _float_remainder(each.elementwise(np.fmod)),
        "FMod": _float_remainder(each.elementwise(np.mod)),
        "SRem": _signed_remainder(each.division(each.remainder, signed=True)),
        "SMod": _signed_remainder(each.division(operator.mod, signed=True)),
        "IAddCarry": composites.as_struct(each.sum_and_carry),
        "UMulExtended": composites.as_struct(each.wide_product(signed=False)),
        "SMulExtended": composites.as_struct(each.wide_product(signed=True)),
        "Not LogicalNot": each.elementwise(operator.invert),
        "LogicalEqual": each.INTEGER_TESTS["eq"],
        "LogicalNotEqual": each.INTEGER_TESTS["ne"],
        **{name.removeprefix("spirv."): each.INTEGER_TESTS[own] for name, own in SPIRV_PREDICATES.items()},
        **{f"FOrd{name}": each.FLOAT_TESTS[f"o{own}"] for name, own in SPIRV_RELATIONS.items()},
        **{f"FUnord{name}": each.FLOAT_TESTS[f"u{own}"] for name, own in SPIRV_RELATIONS.items()},
        "Ordered": each.FLOAT_TESTS["ord"],
        "Unordered": each.FLOAT_TESTS["uno"],
        **{name: libm.FUNCTIONS[name.lower()] for name in ("IsNan", "IsInf", "IsFinite")},
        "Switch": control.switch("literals"),
    },
)


@dialect.runs("spirv.ISubBorrow")
def difference_and_borrow(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> Datum:
    parts = (left.data - right.data, left.data < right.data)
    return tuple(derived(numbers.fit(part, op.operands[0].type), left, right) for part in parts)


@dialect.runs("spirv.CompositeConstruct")
def construct(op: Operation, machine: Machine, *parts: Datum) -> Datum:
    if isinstance(op.result.type, CooperativeMatrixType):
        return opaque_matrices.splat(machine, parts[0], op.result.type)
    return values.concatenated(parts) if isinstance(op.result.type, ir.VectorType) else parts


@dialect.runs("spirv.CompositeExtract")
def extract(op: Operation, machine: Machine, whole: Datum) -> Datum:
    path = integer_items(op.attributes["indices"])
    if isinstance(type := op.operands[0].type, CooperativeMatrixType):
        return opaque_matrices.extract(machine, whole, type.shape, values.index(path[0]))
    return composites.part_at(whole, path)


@dialect.runs("spirv.CompositeInsert")
def insert(op: Operation, machine: Machine, part: Datum, whole: Datum) -> Datum:
    path = integer_items(op.attributes["indices"])
    if isinstance(type := op.result.type, CooperativeMatrixType):
        return opaque_matrices.insert(machine, whole, type.shape, values.index(path[0]), part)
    return composites.with_part(whole, path, part)


@dialect.runs("spirv.VectorShuffle")
def shuffle(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> Lanes:
    return composites.shuffled(machine, left, right, integer_items(op.attributes["components"]))


@dialect.runs("spirv.Dot")
def dot(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> Lanes:
    return composites.folded(machine, "add", op.result.type, each.combine("mul", op.result.type, left, right))


@dialect.runs("spirv.SDot", "spirv.UDot", "spirv.SUDot")
def integer_dot(op: Operation, machine: Machine, *operands: Lanes) -> Lanes:
    """A scalar operand is four packed bytes."""
    factors = []
    for value, type, signed in zip(
        operands, op.operand_types, (op.name != "spirv.UDot", op.name == "spirv.SDot"), strict=True
    ):
        vector = type if isinstance(type, ir.VectorType) else ir.VectorType((4,), ir.I8)
        factors.append(
            numbers.widened(values.bitcast(value, type, vector).data, vector, signed=signed).astype(np.int64)
        )
    return derived(numbers.fit((factors[0] * factors[1]).sum(axis=1), op.result.type), *operands)

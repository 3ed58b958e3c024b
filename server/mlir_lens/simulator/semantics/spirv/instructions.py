"""Arithmetic, composites and control flow."""

import operator

import numpy as np

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.ir import Operation
from mlir_lens.simulator import numbers, values
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import composites, control, libm
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import Meaning, SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes, derived

dialect = SimulatedDialect("spirv")
_ORDERS = {"LessThan": "lt", "LessThanEqual": "le", "GreaterThan": "gt", "GreaterThanEqual": "ge"}
_RELATIONS = _ORDERS | {"Equal": "eq", "NotEqual": "ne"}
_POINTER_CASTS = ("PtrCastToGeneric", "GenericCastToPtr", "GenericCastToPtrExplicit")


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
        "Constant": each.constant,
        "Undef": each.poison,
        "Select": each.select,
        "Bitcast": each.bitcast,
        **dict.fromkeys(_POINTER_CASTS, each.same),
        **dict.fromkeys(("IAdd", "FAdd"), each.ADD),
        **dict.fromkeys(("ISub", "FSub"), each.SUBTRACT),
        **dict.fromkeys(("IMul", "FMul", "VectorTimesScalar"), each.elementwise(operator.mul)),
        **dict.fromkeys(("SNegate", "FNegate"), each.NEGATE),
        "FDiv": each.DIVIDE_FLOATS,
        "FRem": _float_remainder(each.FLOAT_REMAINDER),
        "FMod": _float_remainder(each.elementwise(np.mod)),
        "UDiv": each.DIVIDE_UNSIGNED,
        "SDiv": each.DIVIDE_SIGNED,
        "UMod": each.UNSIGNED_REMAINDER,
        "SRem": _signed_remainder(each.SIGNED_REMAINDER),
        "SMod": _signed_remainder(each.division(operator.mod, signed=True)),
        "IAddCarry": composites.as_struct(each.sum_and_carry),
        "UMulExtended": composites.as_struct(each.wide_product(signed=False)),
        "SMulExtended": composites.as_struct(each.wide_product(signed=True)),
        **dict.fromkeys(("BitwiseAnd", "LogicalAnd"), each.AND),
        **dict.fromkeys(("BitwiseOr", "LogicalOr"), each.OR),
        "BitwiseXor": each.XOR,
        **dict.fromkeys(("Not", "LogicalNot"), each.INVERT),
        "BitCount": each.COUNT_ONES,
        "ShiftLeftLogical": each.SHIFT_LEFT,
        "ShiftRightLogical": each.SHIFT_RIGHT,
        "ShiftRightArithmetic": each.SHIFT_RIGHT_SIGNED,
        **dict.fromkeys(("IEqual", "LogicalEqual"), each.INTEGER_TESTS["eq"]),
        **dict.fromkeys(("INotEqual", "LogicalNotEqual"), each.INTEGER_TESTS["ne"]),
        **{sign + name: each.INTEGER_TESTS[sign.lower() + own] for sign in "SU" for name, own in _ORDERS.items()},
        **{f"FOrd{name}": each.FLOAT_TESTS[f"o{own}"] for name, own in _RELATIONS.items()},
        **{f"FUnord{name}": each.FLOAT_TESTS[f"u{own}"] for name, own in _RELATIONS.items()},
        "Ordered": each.FLOAT_TESTS["ord"],
        "Unordered": each.FLOAT_TESTS["uno"],
        **{name: libm.FUNCTIONS[name.lower()] for name in ("IsNan", "IsInf", "IsFinite")},
        **dict.fromkeys(("UConvert", "FConvert", "ConvertUToF", "ConvertPtrToU", "ConvertUToPtr"), each.CONVERT),
        **dict.fromkeys(("SConvert", "ConvertSToF"), each.CONVERT_SIGNED),
        "ConvertFToU": each.TO_UNSIGNED,
        "ConvertFToS": each.TO_SIGNED,
        "VectorExtractDynamic": lambda op, machine, vector, at: composites.element_at(machine, vector, at),
        "VectorInsertDynamic": lambda op, machine, vector, part, at: composites.with_element(machine, vector, at, part),
        "Branch": control.branch,
        "BranchConditional": control.branch_if,
        "Switch": control.switch("literals"),
        **dict.fromkeys(("Return", "ReturnValue"), control.return_values),
        "Unreachable": control.unreachable,
        "FunctionCall": control.call,
        **dict.fromkeys(("mlir.selection", "mlir.loop"), control.run_region),
    },
)


@dialect.runs("spirv.ISubBorrow")
def difference_and_borrow(op: Operation, machine: Machine, left: Lanes, right: Lanes) -> Datum:
    parts = (left.data - right.data, left.data < right.data)
    return tuple(derived(numbers.fit(part, op.operands[0].type), left, right) for part in parts)


@dialect.runs("spirv.CompositeConstruct")
def construct(op: Operation, machine: Machine, *parts: Datum) -> Datum:
    return values.concatenated(parts) if isinstance(op.result.type, ir.VectorType) else parts


@dialect.runs("spirv.CompositeExtract")
def extract(op: Operation, machine: Machine, whole: Datum) -> Datum:
    return composites.part_at(whole, integer_items(op.attributes["indices"]))


@dialect.runs("spirv.CompositeInsert")
def insert(op: Operation, machine: Machine, part: Datum, whole: Datum) -> Datum:
    return composites.with_part(whole, integer_items(op.attributes["indices"]), part)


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

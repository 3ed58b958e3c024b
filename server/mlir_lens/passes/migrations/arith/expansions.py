"""The ops of later releases that a few older ones can say."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import constant_of_type
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
_ROUNDED = ("arith.addf", "arith.subf", "arith.mulf", "arith.divf")
_IEEE = (ir.F16, ir.BF16, ir.F32, ir.F64)


@dialect.downgrades(*_ROUNDED, to=22)
def usual_rounding(op: Operation, step: Step) -> None:
    if op.enum("roundingmode") == "to_nearest_even":
        del step.attributes["roundingmode"]


@dialect.downgrades("arith.subui_extended", to=22)
def difference_and_borrow(op: Operation, step: Step) -> Sequence[Value]:
    difference = step.like("arith.subi", *op.operands)
    return difference, step.value("arith.cmpi", op.results[1].type, *op.operands, predicate="ult")


@dialect.downgrades("arith.convertf", to=22)
def by_way_of_a_wider_float(op: Operation, step: Step) -> Sequence[Value]:
    width = ir.bit_width(ir.element_of(op.result.type))
    if width > ir.F32.width:
        raise step.lacks(f"'{op.name}'")
    type, flags = ir.same_shape_as(op.result.type, ir.F32 if width < ir.F32.width else ir.F64), op.enum("fastmath")
    wide = step.value("arith.extf", type, *op.operands, hint="wide", fastmath=flags)
    return [step.value("arith.truncf", op.result.type, wide, roundingmode=op.enum("roundingmode"), fastmath=flags)]


@dialect.downgrades("arith.flush_denormals", to=22)
def only_the_sign_without_an_exponent(op: Operation, step: Step) -> Sequence[Value]:
    element, type = ir.element_of(op.result.type), op.result.type
    if not isinstance(element, ir.FloatType) or element not in _IEEE or isinstance(type, ir.TensorType):
        raise step.lacks(f"'{op.name}'")
    integers, layout = ir.same_shape_as(type, ir.IntegerType(element.width)), element.format

    def constant(number: int, hint: str) -> Value:
        return step.value("arith.constant", integers, value=constant_of_type(integers, [number]), hint=hint)

    bits = step.value("arith.bitcast", integers, *op.operands, hint="bits")
    mask = constant((1 << layout.exponent_bits) - 1 << layout.fraction_bits, "mask")
    exponent = step.like("arith.andi", bits, mask, hint="exponent")
    flags = ir.same_shape_as(type, ir.I1)
    is_tiny = step.value("arith.cmpi", flags, exponent, constant(0, "zero"), predicate="eq", hint="is_tiny")
    sign = step.like("arith.andi", bits, constant(-(1 << element.width - 1), "sign_bit"), hint="sign")
    return [step.value("arith.bitcast", type, step.like("arith.select", is_tiny, sign, bits, hint="flushed"))]


@dialect.downgrades("arith.maximumnumf", "arith.minimumnumf", to=23)
def extreme_of_those_that_are_numbers(op: Operation, step: Step) -> Sequence[Value]:
    """`maxnumf` would not do: it may take either zero."""
    chosen = step.like(op.name.replace("numf", "f"), *op.operands, hint="extreme")
    for one, other in (op.operands, op.operands[::-1]):
        is_nan = step.value("arith.cmpf", ir.same_shape_as(one.type, ir.I1), one, one, predicate="uno", hint="is_nan")
        chosen = step.value("arith.select", one.type, is_nan, other, chosen, hint="extreme")
    return [chosen]

"""The arith dialect."""

from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Datum, Lanes

dialect = SimulatedDialect("arith")
_EXTREMES = ("minsi", "minui", "maxsi", "maxui", "minnumf", "maxnumf", "minimumf", "maximumf")

dialect.runs_each(
    "arith.",
    {
        "constant": each.constant,
        "select": each.select,
        "bitcast": each.bitcast,
        **dict.fromkeys(("addi", "addf"), each.ADD),
        **dict.fromkeys(("subi", "subf"), each.SUBTRACT),
        **dict.fromkeys(("muli", "mulf"), each.MULTIPLY),
        "divf": each.DIVIDE_FLOATS,
        "remf": each.FLOAT_REMAINDER,
        "negf": each.NEGATE,
        "divui": each.DIVIDE_UNSIGNED,
        "divsi": each.DIVIDE_SIGNED,
        "remui": each.UNSIGNED_REMAINDER,
        "remsi": each.SIGNED_REMAINDER,
        "ceildivui": each.DIVIDE_UP_UNSIGNED,
        "ceildivsi": each.DIVIDE_UP_SIGNED,
        "floordivsi": each.DIVIDE_DOWN,
        "andi": each.AND,
        "ori": each.OR,
        "xori": each.XOR,
        "shli": each.SHIFT_LEFT,
        "shrui": each.SHIFT_RIGHT,
        "shrsi": each.SHIFT_RIGHT_SIGNED,
        **{kind: each.combining(kind) for kind in _EXTREMES},
        "cmpi": each.comparison(each.INTEGER_TESTS),
        "cmpf": each.comparison(each.FLOAT_TESTS),
        **dict.fromkeys(("extui", "trunci", "extf", "uitofp"), each.CONVERT),
        **dict.fromkeys(("extsi", "sitofp"), each.CONVERT_SIGNED),
        "fptoui": each.TO_UNSIGNED,
        "fptosi": each.TO_SIGNED,
        "addui_extended": each.sum_and_carry,
        "mului_extended": each.wide_product(signed=False),
        "mulsi_extended": each.wide_product(signed=True),
        "index_cast": each.CONVERT_SIGNED,
        "index_castui": each.CONVERT,
    },
)


@dialect.runs("arith.truncf")
def narrow_float(op: Operation, machine: Machine, value: Lanes) -> Datum:
    if op.enum("roundingmode") not in (None, "to_nearest_even"):
        raise Unsupported("it rounds only to the nearest even number")
    return each.CONVERT(op, machine, value)

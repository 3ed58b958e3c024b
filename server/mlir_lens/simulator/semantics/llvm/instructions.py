"""The instructions that do not touch memory."""

from mlir_lens.simulator import values
from mlir_lens.simulator.semantics.common import composites, control
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import SimulatedDialect

dialect = SimulatedDialect("llvm")
dialect.runs_each(
    "llvm.",
    {
        "mlir.constant": each.constant,
        "mlir.zero": lambda op, machine: values.filled(op.result.type),
        **dict.fromkeys(("mlir.poison", "mlir.undef"), each.poison),
        "freeze": lambda op, machine, value: values.frozen(value),
        "select": each.select,
        "bitcast": each.bitcast,
        "addrspacecast": each.same,
        **dict.fromkeys(("add", "fadd"), each.ADD),
        **dict.fromkeys(("sub", "fsub"), each.SUBTRACT),
        **dict.fromkeys(("mul", "fmul"), each.MULTIPLY),
        "fdiv": each.DIVIDE_FLOATS,
        "frem": each.FLOAT_REMAINDER,
        "fneg": each.NEGATE,
        "udiv": each.DIVIDE_UNSIGNED,
        "sdiv": each.DIVIDE_SIGNED,
        "urem": each.UNSIGNED_REMAINDER,
        "srem": each.SIGNED_REMAINDER,
        "and": each.AND,
        "or": each.OR,
        "xor": each.XOR,
        "shl": each.SHIFT_LEFT,
        "lshr": each.SHIFT_RIGHT,
        "ashr": each.SHIFT_RIGHT_SIGNED,
        "icmp": each.comparison(each.INTEGER_TESTS),
        "fcmp": each.comparison(each.FLOAT_TESTS),
        **dict.fromkeys(("zext", "trunc", "fpext", "fptrunc", "uitofp", "ptrtoint", "inttoptr"), each.CONVERT),
        **dict.fromkeys(("sext", "sitofp"), each.CONVERT_SIGNED),
        "fptoui": each.TO_UNSIGNED,
        "fptosi": each.TO_SIGNED,
        "extractvalue": lambda op, machine, whole: composites.part_at(whole, op.integers("position")),
        "insertvalue": lambda op, machine, whole, part: composites.with_part(whole, op.integers("position"), part),
        "extractelement": lambda op, machine, vector, at: composites.element_at(machine, vector, at),
        "insertelement": lambda op, machine, vector, part, at: composites.with_element(machine, vector, at, part),
        "shufflevector": lambda op, machine, left, right: composites.shuffled(
            machine, left, right, op.integers("mask")
        ),
        "br": control.branch,
        "cond_br": control.branch_if,
        "switch": control.switch("case_values"),
        "return": control.return_values,
        "unreachable": control.unreachable,
        "call": control.call,
    },
)

"""The index dialect, with indices of 64 bits."""

from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import index

dialect = SimulatedDialect("index")
dialect.runs_each(
    "index.",
    {
        **dict.fromkeys(("constant", "bool.constant"), each.constant),
        "sizeof": lambda *_: index(64),
        "add": each.ADD,
        "sub": each.SUBTRACT,
        "mul": each.MULTIPLY,
        "divu": each.DIVIDE_UNSIGNED,
        "divs": each.DIVIDE_SIGNED,
        "remu": each.UNSIGNED_REMAINDER,
        "rems": each.SIGNED_REMAINDER,
        "ceildivu": each.DIVIDE_UP_UNSIGNED,
        "ceildivs": each.DIVIDE_UP_SIGNED,
        "floordivs": each.DIVIDE_DOWN,
        "and": each.AND,
        "or": each.OR,
        "xor": each.XOR,
        "shl": each.SHIFT_LEFT,
        "shru": each.SHIFT_RIGHT,
        "shrs": each.SHIFT_RIGHT_SIGNED,
        **{name: each.combining(f"{name}i") for name in ("mins", "minu", "maxs", "maxu")},
        "cmp": each.comparison(each.INTEGER_TESTS, "pred"),
        "casts": each.CONVERT_SIGNED,
        "castu": each.CONVERT,
    },
)

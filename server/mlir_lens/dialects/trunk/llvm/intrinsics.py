"""The intrinsics that are new in trunk."""

from mlir_lens.catalog.schema import Relation
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.editing import Edits, Ops, summarize
from mlir_lens.releases import TRUNK

dialect = Dialect("llvm", since=TRUNK)


_CONSTRAINED = "intr.experimental.constrained."


def add(edit: Edits) -> None:
    _add_arithmetic(edit)
    _add_coroutines(edit)
    _add_constrained(edit)
    constrained = " ".join(name for name in edit.facts["ops"] if name.startswith(_CONSTRAINED))
    edit.ops(constrained).attribute("fastmathFlags", edit.constraint_of("fadd", "fastmathFlags"), "none")


def _add_arithmetic(edit: Edits) -> None:
    edit.new("intr.maximumnum intr.minimumnum", like="intr.maxnum")
    edit.new("intr.clmul intr.pdep intr.pext intr.smulh intr.umulh", like="intr.smax")
    edit.new("intr.modf", like="intr.frexp")
    edit.new("intr.vector.reduce.fmaximumnum intr.vector.reduce.fminimumnum", like="intr.vector.reduce.fmax")
    edit.new("intr.vp.reduce.fmaximum intr.vp.reduce.fminimum", like="intr.vp.reduce.fmax")
    vectors = edit.constraint_of("intr.masked.load", "res")
    edit.new("intr.vector.repeat", like="intr.ctpop").without("SameOperandsAndResultType").constrain(
        "in", vectors
    ).constrain("res", vectors)


def _add_coroutines(edit: Edits) -> None:
    def new(names: str, *pointers: str) -> Ops:
        made = edit.new(" ".join(f"intr.coro.{name}" for name in names.split()))
        for name in pointers:
            made.operand(name, edit.constraint_of("intr.coro.resume", "handle"))
        return made

    result, typed = (
        edit.constraint_of("intr.coro.suspend", "res"),
        "operands attr-dict : functional-type(operands, results)",
    )
    new("alloc").operand("id", edit.constraint_of("intr.coro.begin", "token")).result("res", result).format(typed)
    new("done", "handle").result("res", result).format(typed)
    new("dead destroy", "handle").format("operands attr-dict : type(operands)")
    new("await.suspend.bool", "awaiter", "frame", "wrapper").result("res", result).format(typed)
    new("await.suspend.handle await.suspend.void", "awaiter", "frame", "wrapper").format(
        "operands attr-dict : type(operands)"
    )
    new("is_in_ramp").result("res", result).format("attr-dict : type($res)")
    new("frame noop").result("res", edit.constraint_of("intr.coro.resume", "handle")).format(
        "attr-dict : qualified(type($res))"
    )


def _add_constrained(edit: Edits) -> None:
    def constrained(names: str, like: str) -> Ops:
        return edit.new(" ".join(_CONSTRAINED + name for name in names.split()), _CONSTRAINED + like)

    unary = "acos asin atan cos cosh exp exp2 log log10 log2 nearbyint rint sin sinh sqrt tan tanh"
    constrained(unary, like="fadd").without("arg_1").replace(", $arg_1", "")
    constrained("atan2 pow", like="fadd")
    exact = "roundingmode", "RoundingModeOpInterface"
    constrained("ceil floor round roundeven trunc", like="sin").without(*exact).replace("$roundingmode", "")
    constrained("maximum maxnum minimum minnum", like="fadd").without(*exact).replace("$roundingmode", "")
    constrained("fptosi fptoui llround lround", like="fpext")
    constrained("llrint lrint", like="fptrunc")
    constrained("ldexp powi", like="fadd").without("SameOperandsAndResultType").replace(
        "type($arg_0)", "functional-type(operands, results)"
    )
    comparisons = constrained("fcmp fcmps", like="maxnum").without("SameOperandsAndResultType")
    comparisons.attribute("predicate", edit.constraint_of("fcmp", "predicate"), required=True).replace(
        "$arg_0", "$predicate $arg_0"
    )
    for op in comparisons.facts:
        op["traits"].append("SameTypeOperands")
        op["relations"] = [
            Relation(
                summary="result type has i1 element type and same shape as operands",
                test=["==", ["i1_same_shape", ["type", "$arg_0"]], ["type", "$res"]],
                source="arg_0",
                target="res",
                transform=["i1_same_shape", "$self"],
            )
        ]


summarize(
    dialect,
    {
        "intr.maximumnum": "Gives the larger of two floats. A NaN operand is ignored, and +0 is larger than -0.",
        "intr.minimumnum": "Gives the smaller of two floats. A NaN operand is ignored, and -0 is smaller than +0.",
        "intr.vector.repeat": "Fills a scalable vector with copies of a fixed one.",
        "intr.coro.alloc": "Tells whether a coroutine's frame must be allocated.",
        "intr.coro.done": "Tells whether a suspended coroutine has reached its end.",
        "intr.coro.dead": "Marks where a coroutine's frame is no longer used.",
        "intr.coro.destroy": "Destroys a suspended coroutine.",
        "intr.coro.await.suspend.bool": "Calls an awaiter, whose result says whether the coroutine suspends.",
        "intr.coro.await.suspend.handle": "Calls an awaiter, and resumes the coroutine that it returns.",
        "intr.coro.await.suspend.void": "Calls an awaiter before the coroutine suspends.",
        "intr.coro.frame": "Gives the address of the current coroutine's frame.",
        "intr.coro.noop": "Gives a coroutine that does nothing when it is resumed or destroyed.",
        "intr.coro.is_in_ramp": "Tells whether a coroutine is running its first part, before any suspension.",
        "intr.clmul": "Multiplies two integers without carries, adding the partial products by XOR.",
        "intr.pdep": "Spreads the low bits of an integer to the places that a mask selects.",
        "intr.pext": "Packs the bits of an integer that a mask selects into the low bits.",
        "intr.smulh": "Gives the high half of the product of two signed integers.",
        "intr.umulh": "Gives the high half of the product of two unsigned integers.",
        "intr.modf": "Splits a float into its fraction and its whole part.",
        "intr.vector.reduce.fmaximumnum": "Gives the largest float of a vector, ignoring NaNs.",
        "intr.vector.reduce.fminimumnum": "Gives the smallest float of a vector, ignoring NaNs.",
    },
)

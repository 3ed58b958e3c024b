"""A 64-bit shuffle is two of 32 bits."""

from collections.abc import Iterable, Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.builder import HINT, Builder
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()


def shuffle(build: Builder, mode: str, value: Value, offset: Value, width: Value, *, hint: str) -> Sequence[Value]:
    """The value that arrives, and whether it is valid."""
    moved, is_valid = build.op("gpu.shuffle", (value, offset, width), (value.type, ir.I1), mode=mode).results
    moved.name, is_valid.name = HINT + hint, f"{HINT}{hint}_valid"
    return moved, is_valid


def lane_numbers(build: Builder, numbers: Iterable[int]) -> dict[int, Value]:
    """One `i32` for each offset or width."""
    return {number: constant(build, ir.I32, number, hint=f"c{number}") for number in dict.fromkeys(numbers)}


@patterns.lowers("gpu.shuffle")
def in_halves(op: Operation, build: Rewriter) -> Sequence[Value]:
    value, offset, width = op.operands
    if value.type not in (ir.I64, ir.F64):
        raise Refusal
    bits = build.value("arith.bitcast", ir.I64, value, hint="bits") if value.type is ir.F64 else value
    half = constant(build, ir.I64, 32, hint="c32")
    own_low = build.value("arith.trunci", ir.I32, bits, hint="own_low")
    own_high = build.value("arith.trunci", ir.I32, build.like("arith.shrui", bits, half, hint="top"), hint="own_high")

    mode = op.enum("mode") or ""
    low, is_valid = shuffle(build, mode, own_low, offset, width, hint="low")
    high, is_high_valid = shuffle(build, mode, own_high, offset, width, hint="high")

    low = build.value("arith.extui", ir.I64, low, hint="low_i64")
    high = build.like("arith.shli", build.value("arith.extui", ir.I64, high, hint="high_i64"), half, hint="raised")
    whole = build.like("arith.ori", high, low, hint="joined")
    whole = build.value("arith.bitcast", ir.F64, whole) if value.type is ir.F64 else whole
    return whole, build.like("arith.andi", is_valid, is_high_valid) if op.results[1].users else is_valid

"""The ops in which the lanes of a warp work together."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.words import from_words, to_words
from mlir_lens.passes.conversions.gpu_to_nvvm.converter import NvvmConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[NvvmConverter]()

_WARP_SIZE = 32


def _clamp(op: Operation, build: NvvmConverter, width: Value, idle: Value) -> Value:
    """The last lane that may be read; or the first one, when shuffling up."""
    if op.enum("mode") != "up":
        return build.like("llvm.sub", width, build.i32(1), hint="clamp")
    # mlir-opt always passes the count of idle lanes, which is right only where it is 0.
    return idle if constant_integer(op.operand("width")) == _WARP_SIZE else build.i32(0, hint="clamp")


@patterns.lowers("gpu.shuffle")
def shuffle(op: Operation, build: NvvmConverter) -> Sequence[Value]:
    value, offset, width = build.all_converted(op.operands)
    words = [value] if value.type is ir.F32 else to_words(build, value)
    idle = build.like("llvm.sub", build.i32(_WARP_SIZE), width, hint="idle")
    mask = build.like("llvm.lshr", build.i32(-1, hint="all"), idle, hint="mask")
    clamp, kind = _clamp(op, build, width, idle), "bfly" if op.enum("mode") == "xor" else op.enum("mode")
    has_flag = bool(op.results[1].users)
    received = [
        build.value(
            "nvvm.shfl.sync",
            llvm.struct(word.type, ir.I1) if has_flag else word.type,
            *(mask, word, offset, clamp),
            hint="pair" if has_flag else "moved",
            kind=kind,
            return_value_and_is_valid=has_flag,
        )
        for word in words
    ]
    moved = [build.extract_value(pair, 0, hint="moved") for pair in received] if has_flag else received
    result = moved[0] if value.type is ir.F32 else from_words(build, moved, value.type)
    if not has_flag:
        return result, op.results[1]
    return result, build.extract_value(received[0], 1)


@patterns.lowers("gpu.ballot")
def ballot(op: Operation, build: NvvmConverter) -> Value:
    votes = build.value(
        "nvvm.vote.sync", ir.I32, build.i32(-1, hint="all"), build.operand(op, "predicate"), hint="i32", kind="ballot"
    )
    return build.resize(votes, op.result.type, is_signed=False)

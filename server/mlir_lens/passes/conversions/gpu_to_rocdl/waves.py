"""The ops in which the lanes of a wavefront work together."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.words import from_words, to_words
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter
from mlir_lens.passes.conversions.gpu_to_rocdl.threads import own_lane
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[RocdlConverter]()

_STEPS = {"up": "llvm.sub", "down": "llvm.add", "xor": "llvm.xor"}


@patterns.lowers("gpu.shuffle")
def shuffle(op: Operation, build: RocdlConverter) -> Sequence[Value]:
    value, offset, width = build.all_converted(op.operands)
    lane, mode = own_lane(build), op.enum("mode") or ""
    wanted = build.like(_STEPS[mode], lane, offset, hint="wanted") if mode in _STEPS else offset
    negated = build.like("llvm.sub", build.i32(0), width, hint="group_mask")
    end = build.like("llvm.and", build.like("llvm.add", lane, width, hint="ahead"), negated, hint="end")
    is_valid = build.compare("slt", wanted, end, hint="valid")
    address = build.like("llvm.shl", build.select(is_valid, wanted, lane, hint="source"), build.i32(2), hint="address")
    words = [build.like("rocdl.ds_bpermute", address, word, hint="moved") for word in to_words(build, value)]
    return from_words(build, words, value.type), is_valid


@patterns.lowers("gpu.ballot")
def ballot(op: Operation, build: RocdlConverter) -> Value:
    votes = build.value(
        "rocdl.ballot", ir.IntegerType(build.chip.subgroup_size), build.operand(op, "predicate"), hint="wave"
    )
    return build.resize(votes, op.result.type, is_signed=False)

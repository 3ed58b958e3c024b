"""Barriers, and the ops in which lanes exchange values."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.barriers import SCOPED_BARRIER, scope_of
from mlir_lens.passes.conversions.gpu_to_spirv.ids import lane
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter, literals
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.sealing import of_release

patterns = Patterns[SpirvConverter]()

_SHUFFLES = {"xor": "ShuffleXor", "idx": "Shuffle", "down": "ShuffleDown", "up": "ShuffleUp"}


def _in_subgroup(name: str, type: ir.Type, build: SpirvConverter, *operands: Value, hint: str = "") -> Value:
    return build.value(f"spirv.GroupNonUniform{name}", type, *operands, hint=hint, execution_scope="Subgroup")


def _moved(name: str, build: SpirvConverter, value: Value, *operands: Value) -> Value:
    """From another lane. No group op takes a `bf16`."""
    if ir.element_of(value.type) is not ir.BF16:
        return _in_subgroup(name, value.type, build, value, *operands)
    bits = build.value("spirv.Bitcast", ir.same_shape_as(value.type, ir.I16), value, hint="bits")
    return build.value("spirv.Bitcast", value.type, _in_subgroup(name, bits.type, build, bits, *operands, hint="moved"))


def _subgroup_size(build: SpirvConverter) -> int:
    return int(build.target.limits["subgroup_size"])


@patterns.lowers("gpu.barrier")
def barrier(op: Operation, build: SpirvConverter) -> Operation:
    semantics = build.ordering_all_memory
    return build.op(
        "spirv.ControlBarrier", execution_scope="Workgroup", memory_scope="Workgroup", memory_semantics=semantics
    )


@patterns.lowers(*SCOPED_BARRIER)
def scoped_barrier(op: Operation, build: SpirvConverter) -> Operation:
    scope, semantics = scope_of(op, "subgroup", "workgroup").capitalize(), build.ordering_all_memory
    return build.op("spirv.ControlBarrier", execution_scope=scope, memory_scope=scope, memory_semantics=semantics)


def _source_is_valid(op: Operation, build: SpirvConverter) -> Value:
    mode, offset, width = op.enum("mode"), build.operand(op, "offset"), build.operand(op, "width")
    if mode == "up":
        source = build.like("spirv.ISub", lane(build), offset, hint="source")
        return build.test("spirv.SGreaterThanEqual", source, build.constant(ir.I32, 0))
    if mode == "down":
        return build.test("spirv.ULessThan", build.like("spirv.IAdd", lane(build), offset, hint="source"), width)
    distance, count = (build.known_integer(op.operand(name)) for name in ("offset", "width"))
    stays_inside = distance is not None and count is not None and 0 <= distance < count and count.bit_count() == 1
    if stays_inside or not (build.policy.keeps_source_ops or op.results[1].users):
        return build.constant(ir.I1, True)
    source = build.like("spirv.BitwiseXor", lane(build), offset, hint="source") if mode == "xor" else offset
    return build.test("spirv.ULessThan", source, width)


@patterns.lowers("gpu.shuffle")
def shuffle(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    width, size = build.known_integer(op.operand("width")), _subgroup_size(build)
    if build.has_declared_target and width is None:
        raise Refusal(f"its width must be a constant that equals the target's subgroup size {size}")
    if width is not None and (width > size or (build.has_declared_target and width != size)):
        raise Refusal(f"width {width} differs from the target's subgroup size {size}")
    value, name = build.operand(op, "value"), _SHUFFLES[op.enum("mode") or ""]
    return _moved(name, build, value, build.operand(op, "offset")), _source_is_valid(op, build)


@patterns.lowers("gpu.rotate")
def rotate(op: Operation, build: SpirvConverter) -> Sequence[Value]:
    if (count := op.integer("width")) > (size := _subgroup_size(build)):
        raise Refusal(f"width {count} is above the target's subgroup size {size}")
    value = build.operand(op, "value")
    offset, width = build.constant(ir.I32, op.integer("offset")), build.constant(ir.I32, count)
    rotated = _moved("RotateKHR", build, value, offset, width)
    has_all_lanes = count == size and build.has_declared_target
    return rotated, build.constant(ir.I1, True) if has_all_lanes else build.test("spirv.ULessThan", lane(build), width)


def _votes(predicate: Value, build: SpirvConverter) -> Value:
    return _in_subgroup("Ballot", ir.VectorType((4,), ir.I32), build, predicate, hint="words")


@patterns.lowers("gpu.subgroup_broadcast")
def broadcast(op: Operation, build: SpirvConverter) -> Value:
    """Before SPIR-V 1.5 a broadcast takes only a constant lane, so any other is a shuffle."""
    value = build.operand(op, "src")
    if (given := op.optional_operand("lane")) is None:
        active = _votes(build.constant(ir.I1, True, hint="active"), build)
        source = _in_subgroup("BallotFindLSB", ir.I32, build, active, hint="first")
    elif isinstance(number := build.number(given), int):
        return _moved("Broadcast", build, value, build.constant(ir.I32, number))
    else:
        source = number
    return _moved("Shuffle", build, value, source)


@patterns.lowers(*of_release(23, "gpu.ballot"))
def ballot(op: Operation, build: SpirvConverter) -> Value:
    type, words = build.result_type(op), _votes(build.converted(op.operands[0]), build)
    if type is ir.I1:
        raise Refusal("a ballot needs more than one bit")
    if ir.bit_width(type) <= 32:
        return build.resize(build.extract(words, 0, hint="low"), type)
    pair = ir.VectorType((2,), ir.I32)
    low = build.value("spirv.VectorShuffle", pair, words, words, hint="low", components=literals(0, 1))
    return build.value("spirv.Bitcast", type, low)

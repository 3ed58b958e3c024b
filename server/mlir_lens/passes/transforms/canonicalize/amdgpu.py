"""The amdgpu dialect: accesses that the bounds check is known to stop, and repeated waits."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import unsigned
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.memref.types import strided_layout
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Value
from mlir_lens.passes.arithmetic import constant
from mlir_lens.passes.folds.constants import splat_of
from mlir_lens.passes.folds.memref import look_through_forgetful_casts
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.gpu import repeated_barrier

dialect = Dialect("amdgpu")

_WRITES = ("store", "atomic_fadd", "atomic_fmax", "atomic_smax", "atomic_umin")


@dialect.implements(patterns, *(f"amdgpu.raw_buffer_{name}" for name in ("load", "atomic_cmpswap", *_WRITES)))
def access_beyond_the_buffer(op: Operation, build: Rewriter) -> Sequence[Value]:
    type, extra = op.operand("memref").typed(MemRefType), op.optional_attr("indexOffset", ir.IntegerAttr)
    if (
        op.attributes.get("boundsCheck") is ir.FALSE
        or not type.has_static_shape
        or not (layout := strided_layout(type))
    ):
        raise Refusal
    if DYNAMIC in (layout.offset, *layout.strides):
        raise Refusal
    place = layout.offset + (extra.value if extra else 0)
    for index, stride in zip(
        op.operand_group("indices") + op.operand_group("sgprOffset"), (*layout.strides, 1), strict=False
    ):
        if (number := splat_of(index)) is None:
            raise Refusal
        place += unsigned(number, 32) * stride
    extent = max((size * stride for size, stride in zip(type.shape, layout.strides, strict=True)), default=1)
    if not layout.offset + extent <= place < 2**32:
        raise Refusal
    return [constant(build, each, 0) for each in op.result_types]


dialect.implements(patterns, "amdgpu.lds_barrier")(repeated_barrier)


@dialect.implements(patterns, "amdgpu.memory_counter_wait")
def wait_before_a_wait(op: Operation, build: Rewriter) -> None:
    following = op.next
    if following is None or following.name != op.name or following.is_opaque:
        raise Refusal
    for counter in op.kind.inherent & op.attributes.keys():
        if counter not in following.attributes or op.integer(counter) < following.integer(counter):
            following.set_attribute(counter, op.attributes[counter])


@dialect.implements(patterns, "amdgpu.gather_to_lds")
def gather_with_casts(op: Operation, build: Rewriter) -> Kept:
    if not isinstance(changed := look_through_forgetful_casts(op), Kept):
        raise Refusal
    return changed

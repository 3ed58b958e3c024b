"""The rules of the asynchronous copies, bulk stores and prefetches."""

from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.nvvm.types import Space, space_of
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")

TENSOR_LOAD = "nvvm.cp.async.bulk.tensor.shared.cluster.global"
_NO_MULTICAST = plain("Multicast is not supported with shared::cta mode.")


@dialect.verifies("nvvm.cp.async.shared.global")
def size_suits_the_cache(op: Operation) -> Faults:
    modifier, size = op.enum("modifier"), op.integer("size")
    if modifier not in ("cg", "ca"):
        yield plain("Only CG and CA cache modifiers are supported.")
    if size not in (4, 8, 16):
        yield plain("expected byte size to be either 4, 8 or 16.")
    if modifier == "cg" and size != 16:
        yield plain("CG cache modifier is only support for 16 bytes copy.")


@dialect.verifies("nvvm.cp.async.bulk.shared.cluster.global", since=22)
def multicasts_only_to_a_cluster(op: Operation) -> Faults:
    if space_of(op, "dstMem") == Space.SHARED and op.optional_operand("multicastMask"):
        yield _NO_MULTICAST


@dialect.verifies("nvvm.st.bulk")
def fills_with_zero(op: Operation) -> Faults:
    if value := op.integer("initVal"):
        yield f"only 0 is supported for initVal, got {value % 2**64}"


# Tensors


def _rank(op: Operation) -> int:
    return len(op.operand_group("coordinates"))


def has_a_supported_rank(op: Operation) -> Faults:
    if not 1 <= _rank(op) <= 5:
        yield plain("expects coordinates between 1 to 5 dimension")
    mode = (op.enum("mode") if "mode" in op.kind.inherent else None) or ""
    if mode.startswith("im2col") and _rank(op) < 3:
        yield plain(f"to use {mode} mode, the tensor has to be at least 3-dimensional")


@dialect.verifies(TENSOR_LOAD, since=22)
def options_suit_the_destination(op: Operation) -> Faults:
    is_for_one_block, space = op.integer("isCTAOnly"), space_of(op, "dstMem")
    if op.optional_operand("predicate"):
        if is_for_one_block:
            yield plain("Predicate is supported only for shared::cluster mode.")
        if op.enum("mode") not in ("tile", "im2col"):
            yield plain("Predicate is supported only for Tile and Im2col modes.")
    elif is_for_one_block:
        if space != Space.SHARED:
            yield plain("Shared::cta destination requires address-space 3.")
        if op.optional_operand("multicastMask"):
            yield _NO_MULTICAST
        if op.enum("group"):
            yield plain("CTAGroup is not supported with shared::cta mode.")
    elif space != Space.SHARED_CLUSTER:
        yield plain("Shared::cluster destination requires address-space 7.")


@dialect.verifies(TENSOR_LOAD, "nvvm.cp.async.bulk.tensor.prefetch", since=22)
def coordinates_suit_the_load_mode(op: Operation) -> Faults:
    yield from has_a_supported_rank(op)
    mode, offsets = op.enum("mode") or "", len(op.operand_group("im2colOffsets"))
    if mode == "tile_gather4" and _rank(op) != 5:
        yield plain("Gather4 mode expects 5 coordinates")
    expected = {"im2col": _rank(op) - 2, "im2col_w": 2, "im2col_w_128": 2}.get(mode, 0)
    if offsets != expected:
        yield plain(f" im2col offsets expected {expected} (provided {offsets})")


@dialect.verifies("nvvm.cp.async.bulk.tensor.global.shared.cta", since=22)
def coordinates_suit_the_store_mode(op: Operation) -> Faults:
    mode = op.enum("mode")
    if op.optional_operand("predicate"):
        if mode != "tile":
            yield plain("Inline-ptx lowering supported only for Tile mode.")
        if op.optional_operand("l2CacheHint"):
            yield plain("Inline-ptx lowering unsupported with L2 cache-hint.")
    if mode == "tile_scatter4" and _rank(op) != 5:
        yield plain("Scatter4 mode expects 5 coordinates")
    yield from has_a_supported_rank(op)


@dialect.verifies("nvvm.cp.async.bulk.tensor.reduce")
def reduction_does_not_scatter(op: Operation) -> Faults:
    if op.enum("mode") == "tile_scatter4":
        yield plain("Scatter mode unsupported for CpAsyncBulkTensorReduceOp")
    yield from has_a_supported_rank(op)


# nvvm.prefetch


@dialect.verifies("nvvm.prefetch")
def prefetches_one_thing(op: Operation) -> Faults:
    is_tensor_map, level = op.kind.release >= 22 and "tensormap" in op.attributes, op.enum("cacheLevel")
    if is_tensor_map and level:
        yield "cannot specify both tensormap and cache level"
    elif is_tensor_map:
        yield from _prefetches_a_tensor_map(op, space_of(op, "addr"))
    elif level:
        yield from _prefetches_to_a_cache(op, space_of(op, "addr"), level)
    else:
        yield "requires specification of either cache level or tensormap"


def _prefetches_a_tensor_map(op: Operation, space: int) -> Faults:
    if space not in (Space.GENERIC, Space.CONSTANT):
        yield "prefetch tensormap requires a generic or constant pointer"
    if op.enum("evictPriority"):
        yield "prefetch tensormap does not support eviction priority"
    if "in_param_space" in op.attributes and space != Space.GENERIC:
        yield "in_param_space can only be specified for a generic pointer"


def _prefetches_to_a_cache(op: Operation, space: int, level: str) -> Faults:
    if space not in (Space.GENERIC, Space.GLOBAL, Space.LOCAL):
        yield "prefetch to cache level requires a generic, global, or local pointer"
    if "uniform" in op.attributes:
        if level != "L1":
            yield "unsupported cache level, the only supported uniform cache level is L1"
        if space != Space.GENERIC:
            yield "prefetch to uniform cache requires a generic pointer"
    if priority := op.enum("evictPriority"):
        if level != "L2":
            yield "cache eviction priority supported only for cache level L2"
        if space != Space.GLOBAL:
            yield "cache eviction priority requires a global pointer"
        if priority not in ("evict_normal", "evict_last"):
            yield "unsupported cache eviction priority, only evict_last and evict_normal are supported"
    if op.kind.release >= 22 and op.optional_operand("predicate"):
        yield "predicate supported only on prefetch tensormap"

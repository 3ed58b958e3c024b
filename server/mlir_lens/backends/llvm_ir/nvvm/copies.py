"""Asynchronous copies, and prefetches."""

from mlir_lens.backends.llvm_ir.nvvm.templates import arguments, call, export_calls, intrinsic_name, part
from mlir_lens.backends.llvm_ir.writer import Export, Writer
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.nvvm.types import Space, space_of
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")
_HINT = "l2CacheHint=i64:0 l2CacheHint?"
_MULTICAST_AND_HINT = "multicastMask=i16:0 l2CacheHint=i64:0 multicastMask? l2CacheHint?"
_TENSOR, _STORED = "cp.async.bulk.tensor", f"srcMem tmaDescriptor coordinates {_HINT}"
_PARAMETER_SPACE = "ptr addrspace(101)"


def _rank(op: Operation) -> str:
    """The five coordinates of a gather or scatter are a column and four rows."""
    return "2d" if part(op, "mode").endswith("4") else f"{len(op.operand_group('coordinates'))}d"


export_calls(
    dialect,
    {
        "cp.async.commit.group": "cp.async.commit.group",
        "cp.async.wait.group": ("cp.async.wait.group", "n"),
        "cp.async.shared.global": "cp.async.{modifier}.shared.global.{size}.{cpSize}",
        "cp.async.bulk.commit.group": "cp.async.bulk.commit.group",
        "cp.async.bulk.wait_group": ("cp.async.bulk.wait.group.{read}", "group"),
        "cp.async.bulk.prefetch": ("cp.async.bulk.prefetch.L2", f"srcMem size {_HINT}"),
        "cp.async.bulk.global.shared.cta": (
            "cp.async.bulk.shared.cta.to.global.{byteMask}",
            f"dstMem srcMem size {_HINT} byteMask",
        ),
        "cp.async.bulk.shared.cluster.shared.cta": ("cp.async.bulk.shared.cta.to.cluster", "dstMem mbar srcMem size"),
        f"{_TENSOR}.prefetch": (
            _TENSOR + ".prefetch.{mode}.{rank}",
            f"tmaDescriptor coordinates im2colOffsets {_HINT}",
        ),
        f"{_TENSOR}.reduce": (_TENSOR + ".reduce.{redKind}.{mode}.{rank}", _STORED),
        f"{_TENSOR}.global.shared.cta": (_TENSOR + ".s2g.{mode}.{rank}", _STORED),
    },
    rank=_rank,
)


@dialect.implements(Export, "nvvm.st.bulk")
def bulk_store(op: Operation, w: Writer) -> None:
    call(op, w, "st.bulk.shared.cta" if space_of(op, "addr") == Space.SHARED else "st.bulk", "addr size initVal")


@dialect.implements(Export, "nvvm.cp.async.bulk.shared.cluster.global")
def bulk_load(op: Operation, w: Writer) -> None:
    target, rest = ("cta", _HINT) if space_of(op, "dstMem") == Space.SHARED else ("cluster", _MULTICAST_AND_HINT)
    call(op, w, f"cp.async.bulk.global.to.shared.{target}", f"dstMem mbar srcMem size {rest}")


@dialect.implements(Export, "nvvm.cp.async.bulk.tensor.shared.cluster.global")
def tensor_load(op: Operation, w: Writer) -> None:
    places = "dstMem mbar tmaDescriptor coordinates im2colOffsets"
    if part(op, "isCTAOnly"):
        call(op, w, _TENSOR + ".g2s.cta.{mode}.{rank}", f"{places} {_HINT}", rank=_rank)
    else:
        group = f"i32 {part(op, 'group').removeprefix('cg') or 0}"
        name = intrinsic_name(op, _TENSOR + ".g2s.{mode}.{rank}", rank=_rank)
        w.call(name, [*arguments(op, w, f"{places} {_MULTICAST_AND_HINT}"), group])


@dialect.implements(Export, "nvvm.prefetch")
def prefetch(op: Operation, w: Writer) -> None:
    if part(op, "in_param_space"):
        cast = f"addrspacecast {w.operand(op.operand('addr'))} to {_PARAMETER_SPACE}"
        w.call("nvvm.prefetch.tensormap", [w.step(_PARAMETER_SPACE, cast)])
    elif part(op, "uniform"):
        call(op, w, "prefetchu.{cacheLevel}")
    else:
        spaces: dict[int, str] = {Space.GLOBAL: "global", Space.LOCAL: "local"}
        call(op, w, "prefetch.{tensormap}.{space}.{cacheLevel}.{evictPriority}", space=spaces.get(space_of(op, "addr")))

"""Barriers that live in shared memory."""

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.nvvm.templates import arguments, export_calls, intrinsic_name, part, shared
from mlir_lens.backends.llvm_ir.writer import Export, Writer, under
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.nvvm.types import Space, space_of
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")
export_calls(
    dialect,
    {
        "mbarrier.init": "mbarrier.init.{shared}",
        "mbarrier.inval": "mbarrier.inval.{shared}",
        "mbarrier.arrive.nocomplete": "mbarrier.arrive.noComplete.{shared}",
        "mbarrier.arrive_drop.nocomplete": "mbarrier.arrive.drop.noComplete.{shared}",
        "cp.async.mbarrier.arrive": "cp.async.mbarrier.arrive.{noinc}.{shared}",
    },
    shared=shared,
)


def _scoped(op: Operation, w: Writer, rest: str, variant: str = "") -> None:
    """These intrinsics take no generic pointer."""
    address, space = w.operand(op.operand("addr")), space_of(op, "addr")
    if space == Space.GENERIC:
        address = w.step("ptr addrspace(3)", f"addrspacecast {address} to ptr addrspace(3)")
    is_remote = space == Space.SHARED_CLUSTER
    stem = op.name.removeprefix("nvvm.").replace("_", ".")
    template = f"{stem}.{variant}.{{relaxed}}.scope.{{scope}}.space.{'cluster' if is_remote else 'cta'}"
    name, operands = intrinsic_name(op, template), [address, *arguments(op, w, rest)]
    if name == "nvvm.mbarrier.arrive.scope.cta.space.cta" and not op.operand_group("count"):
        name, operands = "nvvm.mbarrier.arrive.shared", [address]  # the form that chips before sm_90 have
    w.call(name, operands, "i64" if "arrive" in stem and not is_remote else "")


@dialect.implements(Export, *under("nvvm.mbarrier", "arrive arrive_drop"))
@dialect.implements(Export, *under("nvvm.mbarrier", "expect_tx complete_tx arrive.expect_tx arrive_drop.expect_tx"))
def count(op: Operation, w: Writer) -> None:
    """Of arrivals, or of a transaction's bytes."""
    _scoped(op, w, "txcount" if op.name.endswith("_tx") else "count=i32:1")


@dialect.implements(Export, *under("nvvm.mbarrier", "test.wait try_wait"))
def wait(op: Operation, w: Writer) -> None:
    parity, limit = "parity" if op.operand("stateOrPhase").type is ir.I32 else "", part(op, "ticks")
    _scoped(op, w, "stateOrPhase ticks" if limit else "stateOrPhase", f"{parity}.{limit}")

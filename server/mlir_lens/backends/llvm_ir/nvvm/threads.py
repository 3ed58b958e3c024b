"""Special registers, barriers, fences, and what the lanes of a warp do together."""

import re

from mlir_lens import ir
from mlir_lens.backends.llvm_ir import attributes
from mlir_lens.backends.llvm_ir.nvvm.templates import arguments, call, export_calls, part
from mlir_lens.backends.llvm_ir.spelling import words
from mlir_lens.backends.llvm_ir.writer import Export, Writer
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.nvvm.types import Space, space_of
from mlir_lens.ir import Operation
from mlir_lens.passes.sealing import of_release

dialect = Dialect("nvvm")
export_calls(
    dialect,
    {
        **{name: name for name in ("bar.warp.sync", "exit", "fence.sc.cluster", "nanosleep", "rcp.approx.ftz.f")},
        "cluster.arrive": "barrier.cluster.arrive.{aligned}",
        "cluster.arrive.relaxed": "barrier.cluster.arrive.relaxed.{aligned}",
        "cluster.wait": "barrier.cluster.wait.{aligned}",
        "clusterlaunchcontrol.try.cancel": "clusterlaunchcontrol.try_cancel.async.{multicast}.shared",
        "fence.mbarrier.init": "fence.mbarrier_init.release.cluster",
        "fence.proxy.acquire": "fence.proxy.{toProxy}_{fromProxy}.acquire.{scope}",
        "fence.proxy.release": "fence.proxy.{toProxy}_{fromProxy}.release.{scope}",
        "griddepcontrol": "griddepcontrol.{kind}",
        "prmt": "prmt.{mode}",
        "redux.sync": "redux.sync.{kind}.{abs}.{nan}",
        "setmaxregister": ("setmaxnreg.{action}.sync.aligned.u32", "regCount"),
        "vote.sync": "vote.{kind}.sync",
    },
)


@dialect.implements(Export, re.compile(r"nvvm\.read\.ptx\.sreg\..*"))
def special_register(op: Operation, w: Writer) -> None:
    bounds = op.optional_attr("range", ir.DialectAttr)
    name = op.name.replace(".smem.size", "_smem_size")
    w.call(name, returns=words(bounds and attributes.value_range(bounds), w.result_type))


@dialect.implements(Export, "nvvm.breakpoint")
def breakpoint_(op: Operation, w: Writer) -> None:
    w.call("debugtrap")


@dialect.implements(Export, "nvvm.barrier0")
def whole_barrier(op: Operation, w: Writer) -> None:
    w.call("nvvm.barrier.cta.sync.aligned.all", ["i32 0"])


@dialect.implements(Export, "nvvm.barrier", *of_release(23, "nvvm.barrier", "nvvm.barrier.reduction"))
def barrier(op: Operation, w: Writer) -> None:
    has_count = "numberOfThreads" in op.kind.operands.index and op.operand_group("numberOfThreads")
    is_unaligned = "aligned" in op.kind.inherent and op.attributes["aligned"] is ir.FALSE
    threads = ("" if is_unaligned else "aligned.") + ("count" if has_count else "all")
    operands = arguments(op, w, "barrierId=i32:0" + " numberOfThreads" * bool(has_count))
    if not (reduction := part(op, "reductionOp")):
        w.call(f"nvvm.barrier.cta.sync.{threads}", operands)
        return
    name = f"nvvm.barrier.cta.red.{reduction}.{threads}"
    operands.append(w.step("i1", f"icmp ne {w.operand(op.operand('reductionPredicate'))}, 0"))
    if reduction == "popc":
        w.call(name, operands)
    else:
        w.finish("zext", w.call_step("i1", name, operands), "to i32")


@dialect.implements(Export, "nvvm.memory.barrier")
def memory_barrier(op: Operation, w: Writer) -> None:
    scope = part(op, "scope")
    call(op, w, {"gpu": "membar.gl", "cluster": "fence.sc.cluster"}.get(scope, f"membar.{scope}"))


@dialect.implements(Export, "nvvm.fence.proxy")
def proxy_fence(op: Operation, w: Writer) -> None:
    call(op, w, "fence.proxy.{kind}_{space}" if part(op, "space") else "fence.proxy.{kind}")


@dialect.implements(Export, "nvvm.fence.sync_restrict", "nvvm.fence.proxy.sync_restrict")
def restricted_fence(op: Operation, w: Writer) -> None:
    proxy, space = "proxy" in op.name and "proxy.async_generic", "cluster" if part(op, "order") == "acquire" else "cta"
    call(op, w, "fence.{proxy}.{order}.sync_restrict.space.{space}.scope.cluster", proxy=proxy, space=space)


@dialect.implements(Export, "nvvm.shfl.sync", "nvvm.match.sync")
def exchange(op: Operation, w: Writer) -> None:
    """A `p` after the type marks those that also give a predicate."""
    has_predicate = part(op, "return_value_and_is_valid") or part(op, "kind") == "all"
    name = "shfl.sync.{kind}.{type}" if op.name == "nvvm.shfl.sync" else "match.{kind}.sync.{type}"
    call(op, w, name, type=f"{op.operand('val').type}{'p' if has_predicate else ''}")


@dialect.implements(Export, "nvvm.elect.sync")
def election(op: Operation, w: Writer) -> None:
    pair = w.call_step("{ i32, i1 }", op.name, arguments(op, w, "membermask=i32:-1"))
    w.finish(f"extractvalue {pair}, 1")


@dialect.implements(Export, "nvvm.mapa")
def map_address(op: Operation, w: Writer) -> None:
    call(op, w, "mapa.shared.cluster" if space_of(op, "a") == Space.SHARED else "mapa")


@dialect.implements(Export, "nvvm.pmevent")
def performance_event(op: Operation, w: Writer) -> None:
    mask = op.integer("maskedEventId") if "maskedEventId" in op.attributes else 1 << op.integer("eventId")
    w.call("nvvm.pm.event.mask", [f"i16 {mask}"])


@dialect.implements(Export, "nvvm.clusterlaunchcontrol.query.cancel")
def cancellation_query(op: Operation, w: Writer) -> None:
    query = part(op, "query_type").replace("cta_id_", "ctaid.")
    call(op, w, f"clusterlaunchcontrol.query_cancel.{query}")

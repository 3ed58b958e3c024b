"""The rules of barriers and fences."""

from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.nvvm.types import Space, space_of
from mlir_lens.ir import Operation

dialect = Dialect("nvvm")

_SCOPED_MBARRIER_OPS = (
    "nvvm.mbarrier.arrive",
    "nvvm.mbarrier.arrive.expect_tx",
    "nvvm.mbarrier.arrive_drop",
    "nvvm.mbarrier.arrive_drop.expect_tx",
    "nvvm.mbarrier.complete_tx",
    "nvvm.mbarrier.expect_tx",
    "nvvm.mbarrier.test.wait",
    "nvvm.mbarrier.try_wait",
)


@dialect.verifies("nvvm.barrier", until=22)
def counted_barrier_is_named(op: Operation) -> Faults:
    if op.optional_operand("numberOfThreads") and not op.optional_operand("barrierId"):
        yield "barrier id is missing, it should be set between 0 to 15"


@dialect.verifies("nvvm.barrier", since=22, until=22)
def barrier_is_named_or_reduces(op: Operation) -> Faults:
    barrier, predicate = op.optional_operand("barrierId"), op.optional_operand("reductionPredicate")
    reduction = op.enum("reductionOp")
    if barrier and (reduction or predicate):
        yield "reduction are only available when id is 0"
    if bool(reduction) != bool(predicate):
        yield "reduction predicate and reduction operation must be specified together"


@dialect.verifies("nvvm.mbarrier.arrive.expect_tx", since=22)
def predicate_goes_with_the_plainest_form(op: Operation) -> Faults:
    if not op.optional_operand("predicate"):
        return
    if op.enum("scope") != "cta":
        yield plain("mbarrier scope must be CTA when using predicate")
    if space_of(op, "addr") == Space.SHARED_CLUSTER:
        yield plain("mbarrier in shared_cluster space is not supported when using predicate")
    if op.results:
        yield plain("return-value is not supported when using predicate")
    if op.integer("relaxed"):
        yield plain("mbarrier with relaxed semantics is not supported when using predicate")


@dialect.verifies(*_SCOPED_MBARRIER_OPS, since=22)
def stays_within_a_cluster(op: Operation) -> Faults:
    if op.enum("scope") not in ("cta", "cluster"):
        yield plain("mbarrier scope must be either CTA or Cluster")
    if op.results and space_of(op, "addr") == Space.SHARED_CLUSTER:
        yield plain("mbarrier in shared_cluster space cannot return any value")


@dialect.verifies("nvvm.fence.proxy")
def proxy_works_both_ways(op: Operation) -> Faults:
    kind, space = op.enum("kind"), op.enum("space")
    if kind == "tensormap":
        yield "tensormap proxy is not a supported proxy kind"
    if kind == "generic":
        yield "generic proxy not a supported proxy kind"
    if kind == "async.shared" and not space:
        yield "async_shared fence requires space attribute"
    if kind != "async.shared" and space:
        yield "only async_shared fence can have space attribute"


@dialect.verifies("nvvm.fence.proxy.acquire", "nvvm.fence.proxy.release")
def leads_from_generic_to_tensormap(op: Operation) -> Faults:
    if op.enum("fromProxy") != "generic":
        yield "uni-directional proxies only support generic for from_proxy attribute"
    if op.enum("toProxy") != "tensormap":
        yield "uni-directional proxies only support tensormap for to_proxy attribute"


@dialect.verifies("nvvm.fence.sync_restrict", "nvvm.fence.proxy.sync_restrict", until=22)
def acquires_or_releases(op: Operation) -> Faults:
    if op.enum("order") not in ("acquire", "release"):
        yield "only acquire and release semantics are supported"


@dialect.verifies("nvvm.fence.proxy.sync_restrict")
def leads_from_generic_to_async(op: Operation) -> Faults:
    if op.enum("fromProxy") != "generic":
        yield "only generic is support for from_proxy attribute"
    if op.enum("toProxy") != "async":
        yield "only async is supported for to_proxy attribute"

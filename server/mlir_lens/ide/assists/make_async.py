"""Chains a run of GPU ops by tokens, so that the host waits only once."""

from collections.abc import Iterator

from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ir import Operation
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_async.chains import WAIT, can_be_async, chain, run_around, token_of


def offer(site: Site) -> Iterator[Transformation]:
    op = site.op
    if can_be_async(op) and op.name != WAIT and token_of(op) is None:
        yield Transformation(site, "async", "Make these ops async", op, _chain_run)


def _chain_run(op: Operation, build: Rewriter) -> None:
    chain(run_around(op), build)

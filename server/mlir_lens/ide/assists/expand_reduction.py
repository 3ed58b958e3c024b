"""Spells out `gpu.all_reduce` and `gpu.subgroup_reduce` as `gpu.shuffle`s."""

from collections.abc import Iterator
from functools import partial
from math import prod

from mlir_lens.analysis.kernels import known_sizes
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.analysis.uniformity.convergence import is_run_by_all
from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ir import Operation
from mlir_lens.passes.lowering import known_chips
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_rewrites import all_reduce, subgroup_reduce
from mlir_lens.passes.transforms.gpu_rewrites.blocks import simplify_blocks

_NARROWEST = 32
"""Of NVIDIA's and AMD's subgroups. A block of just that size is one whole group on any of their chips."""


def offer(site: Site) -> Iterator[Transformation]:
    if site.op.name in ("gpu.all_reduce", "gpu.subgroup_reduce"):
        change = _in_block if site.op.name == "gpu.all_reduce" else partial(_in_subgroup, site.chips)
        yield Transformation(site, "expand", "Expand this reduction to shuffles", site.op, change)


def _in_block(op: Operation, build: Rewriter) -> None:
    kernel = op.parent
    build.start(op)
    build.finish(op, all_reduce.expand(op, build))
    assert kernel
    simplify_blocks(kernel, build.policy)


def _subgroup_size(op: Operation, choice: ChipChoice) -> int | None:
    """None where nothing states it."""
    targets = targets_at(op, choice)
    sizes = {chip.subgroup_size for chip in known_chips(targets)}
    if targets.are_named and not sizes:
        raise Refusal("the subgroup size of the module's target is not known")
    return sizes.pop() if len(sizes) == 1 else None


def _in_subgroup(chips: ChipChoice, op: Operation, build: Rewriter) -> None:
    size, block = _subgroup_size(op, chips), known_sizes(op, "block")
    if not is_run_by_all(op):
        raise Refusal("every lane must take part in the shuffles; mark it 'uniform' if they all reach it")
    if size is None and block and prod(block) == _NARROWEST:
        size = _NARROWEST
    build.start(op)
    if size and block and prod(block) % size == 0:
        build.finish(op, subgroup_reduce.expand(op, build, size))
    else:
        build.finish(op, subgroup_reduce.expand_for_any_block(op, build, size))

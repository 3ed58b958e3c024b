"""Spells out `gpu.all_reduce` and `gpu.subgroup_reduce` as `gpu.shuffle`s."""

from collections.abc import Iterator
from functools import partial
from math import prod

from mlir_lens.ide.assists.transformation import Place, Transformation
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.gpu_common.ids import known_sizes
from mlir_lens.passes.lowering import ChipChoice, declared_chips
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_rewrites import all_reduce, subgroup_reduce
from mlir_lens.passes.transforms.gpu_rewrites.blocks import simplify_blocks
from mlir_lens.passes.transforms.gpu_rewrites.convergence import is_run_by_all
from mlir_lens.targets import DEFAULT_CHIPS, Vendor


def offer(place: Place) -> Iterator[Transformation]:
    if place.op.name in ("gpu.all_reduce", "gpu.subgroup_reduce"):
        change = _in_block if place.op.name == "gpu.all_reduce" else partial(_in_subgroup, place.chips)
        yield Transformation(place, "expand", "Expand this reduction to shuffles", place.op, change)


def _in_block(op: Operation, build: Rewriter) -> None:
    kernel = op.parent
    build.start(op)
    build.finish(op, all_reduce.expand(op, build))
    assert kernel
    simplify_blocks(kernel, is_in_place=True)


def _subgroup_size(op: Operation, choice: ChipChoice) -> int:
    chips = (
        [choice.forced] if choice.forced else declared_chips(op) or [choice.fallback or DEFAULT_CHIPS[Vendor.NVIDIA]]
    )
    size, *others = {chip.subgroup_size for chip in chips}
    if others:
        raise Refusal("the module's targets have different subgroup sizes")
    return size


def _in_subgroup(chips: ChipChoice, op: Operation, build: Rewriter) -> None:
    size = _subgroup_size(op, chips)
    if not is_run_by_all(op):
        raise Refusal("every lane must take part in the shuffles; mark it 'uniform' if they all reach it")
    if (threads := prod(known_sizes(op, "block") or [size])) % size:
        raise Refusal(f"a block of {threads} threads does not fill its last subgroup of {size}")
    build.start(op)
    build.finish(op, subgroup_reduce.expand(op, build, size))

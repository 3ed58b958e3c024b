"""launch-size"""

import re
from collections.abc import Sequence
from functools import partial
from math import prod

from mlir_lens import ir
from mlir_lens.analysis.kernels import sizes_stated_by, stated_sizes
from mlir_lens.analysis.targets import Targets, targets_at
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard, Remark, on_each, value_note
from mlir_lens.interfaces.kernels import launched_sizes
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers
from mlir_lens.targets import MOST_THREADS, Chip
from mlir_lens.targets.limits import FLAT_SIZES, MOST_FLAT_SIZE, UNSTATED_AMD_BLOCK, limits_of

answers = Answers()
CODE = "launch-size"
_LEVELS = ("grid", "block", "cluster")


def targets_of_launch(op: Operation, analyses: Analyses) -> Targets:
    """A `gpu.launch_func` runs on those of the module that it names."""
    kernel = analyses.program.called(op)
    return targets_at(kernel, analyses.choice, likely=analyses.vendors) if kernel else analyses.targets


def _limit(chip: Chip, level: str, axis: int | None) -> int | None:
    """Along one axis, or of the product."""
    limits = limits_of(chip)
    if level == "cluster":
        return limits.cluster
    if axis is None:
        return MOST_THREADS if level == "block" else None
    return (limits.block if level == "block" else limits.grid)[axis]


def _complaint(level: str, sizes: Sequence[int | None], targets: Targets) -> tuple[str, list[int]] | None:
    """With the axes at fault."""
    for axis, size in enumerate(sizes):
        if size is not None and size <= 0:
            return f"the {level} size in {'xyz'[axis]} is {size}, but must be at least 1", [axis]
    known = {axis: size for axis, size in enumerate(sizes) if size}

    def excess(axis: int | None, size: int) -> str | None:
        small = targets.failing(lambda chip: size > (_limit(chip, level, axis) or size))
        return f"above the limit of {on_each(small, lambda chip: _limit(chip, level, axis) or 0)}" if small else None

    for axis, size in known.items():
        if above := excess(axis, size):
            return f"the {level} size in {'xyz'[axis]} is {size:,}, {above}", [axis]
    if above := excess(None, total := prod(known.values())):
        members = "threads" if level == "block" else "blocks"
        return f"the {level} has {total:,} {members}, {above}", [axis for axis, size in known.items() if size > 1]
    return None


def _contradictions(op: Operation, kernel: Operation, level: str, sizes: Sequence[int | None]) -> Hazards:
    name, promised = stated_sizes(kernel, level) or ("", ())
    for axis, (size, promise, value) in enumerate(zip(sizes, promised, launched_sizes(op, level), strict=False)):
        if size is not None and size != promise:
            message = f"the {level} size in {'xyz'[axis]} is {size:,}, but the kernel's '{name}' says {promise:,}"
            notes = (kernel, f"the kernel is compiled for {' x '.join(map(str, promised))}"), value_note(value, size)
            yield Hazard(CODE, op, message, notes)
            return


def _most_threads(kernel: Operation) -> tuple[int, str] | None:
    """With what says so."""
    if sizes := kernel.optional_attr("nvvm.maxntid", ir.DenseArrayAttr):
        return prod(sizes.values), "'nvvm.maxntid' is its limit"
    if most := kernel.optional_attr(MOST_FLAT_SIZE, ir.IntegerAttr):
        return most.value, f"'{MOST_FLAT_SIZE}' is its limit"
    if stated := kernel.optional_attr(FLAT_SIZES, ir.StringAttr):
        found = re.fullmatch(r"[0-9]+, *([0-9]{1,9})", stated.value)
        return (int(found[1]), f"'{FLAT_SIZES}' is its limit") if found else None
    if "rocdl.kernel" in kernel.attributes and "passthrough" not in kernel.attributes:
        return UNSTATED_AMD_BLOCK, f"that is the limit of a 'rocdl.kernel' without '{MOST_FLAT_SIZE}'"
    return None


def _above_its_bound(op: Operation, kernel: Operation, level: str, sizes: Sequence[int | None]) -> Hazards:
    threads, bound = prod(size or 1 for size in sizes), _most_threads(kernel) if level == "block" else None
    if bound and threads > bound[0]:
        message = f"the block has {threads:,} threads, but the kernel is compiled for at most {bound[0]:,}"
        yield Hazard(CODE, op, message, ((kernel, bound[1]),))


def _is_too_long(threads: int, chip: Chip) -> bool:
    return threads > (limits_of(chip).grid_threads or threads)


def _too_many_threads(op: Operation, analyses: Analyses, targets: Targets) -> Hazards:
    """AMD measures a grid in threads."""
    for axis, values in zip(
        "xyz", zip(launched_sizes(op, "grid"), launched_sizes(op, "block"), strict=True), strict=True
    ):
        blocks, threads = (max(analyses.ranges.constant(value) or 1, 1) for value in values)
        small = targets.failing(partial(_is_too_long, blocks * threads))
        if small and blocks <= limits_of(small[0]).grid[0] and threads <= MOST_THREADS:
            limit = on_each(small, lambda chip: limits_of(chip).grid_threads or 0)
            message = f"the grid has {blocks * threads:,} threads in {axis}, above the limit of {limit}"
            yield Hazard(CODE, op, message, tuple(map(value_note, values, (blocks, threads))))
            return


@answers.implements(Warns, "gpu.launch", "gpu.launch_func")
def sizes_can_be_launched(op: Operation, analyses: Analyses) -> Hazards:
    targets, kernel = targets_of_launch(op, analyses), analyses.program.called(op)
    for level in _LEVELS:
        values = launched_sizes(op, level)
        sizes = [analyses.ranges.constant(value) for value in values]
        if complaint := _complaint(level, sizes, targets):
            notes = dict.fromkeys(value_note(values[axis], sizes[axis]) for axis in complaint[1])
            yield Hazard(CODE, op, complaint[0], tuple(notes))
        elif kernel:
            yield from [*_contradictions(op, kernel, level, sizes)] or _above_its_bound(op, kernel, level, sizes)
    yield from _too_many_threads(op, analyses, targets)


@answers.implements(Warns, "gpu.func", "func.func", "llvm.func", "spirv.func", "spirv.ExecutionMode")
def stated_sizes_can_be_launched(op: Operation, analyses: Analyses) -> Hazards:
    targets = analyses.targets
    for level in _LEVELS:
        if (stated := sizes_stated_by(op, level)) and (complaint := _complaint(level, stated.values, targets)):
            note: Remark = op, f"'{stated.source}' is {' x '.join(map(str, stated.values))}"
            yield Hazard(CODE, op, complaint[0], (note,))

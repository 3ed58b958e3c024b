"""Turns a nest of `scf.parallel` or `affine.for` loops into a `gpu.launch`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.ide.assists.racing import require_no_race
from mlir_lens.ide.assists.reordering import require_independence
from mlir_lens.ide.assists.site import Site
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.loops_to_gpu.affine_nests import launch_affine_nest, mappable_loops, trip_count
from mlir_lens.passes.conversions.loops_to_gpu.parallel_nests import launch_parallel_nest
from mlir_lens.passes.conversions.loops_to_gpu.thread_order import order_threads
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_map_parallel_loops import LOOP, Policy, map_nest
from mlir_lens.targets import MOST_THREADS

_MOST_AFFINE_LOOPS = 3


def offer(site: Site) -> Iterator[Transformation]:
    loop = site.op
    if loop.name in (LOOP, "affine.for") and not loop.enclosing("gpu.launch", "gpu.module"):
        while loop.name == LOOP and (outer := loop.parent) and outer.name == LOOP:
            loop = outer
        change = _launch_parallel if loop.name == LOOP else partial(_launch_affine, loop, site)
        yield Transformation(
            site, "map", "Map these loops to the GPU", loop, partial(_without_races, change, site.chips)
        )


def _without_races(
    change: Callable[[Operation, Rewriter], None], chips: ChipChoice, loop: Operation, build: Rewriter
) -> None:
    block = loop.block
    assert block
    before = set(block.ops)
    change(loop, build)
    for launch in filter(launches_its_body, (op for new in block.ops if new not in before for op in new.walk())):
        require_no_race(launch, chips)


def _require_device_code(loop: Operation) -> None:
    for op in loop.walk():
        if op.has_trait("AsyncOpInterface"):
            raise PassError(op, f"the loops hold a '{op.name}', which only the host can run")


def _launch_parallel(loop: Operation, build: Rewriter) -> None:
    """The last dimension gets x, since neighbouring threads should touch neighbouring elements."""
    _require_device_code(loop)
    map_nest(loop, Policy.INNERMOST_FIRST)
    order_threads(loop, build)
    launch_parallel_nest(loop, build)


def _launch_affine(outermost: Operation, site: Site, copy: Operation, build: Rewriter) -> None:
    """As many loops as are parallel. The last of them runs on threads if it is known to fit into a block."""
    _require_device_code(outermost)
    candidates = mappable_loops(outermost)
    loops = [next(candidates)]
    require_independence(outermost, site)
    with suppress(PassError):
        for loop in islice(candidates, _MOST_AFFINE_LOOPS - 1):
            require_independence(loop, site)
            loops.append(loop)
    thread_dims = int(len(loops) > 1 and 0 < (trip_count(loops[-1]) or 0) <= MOST_THREADS)
    launch_affine_nest(copy, len(loops) - thread_dims, thread_dims, build)

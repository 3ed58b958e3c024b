"""The sizes of the blocks that run a function, as far as its file tells."""

from mlir_lens.analysis.calls import functions_in, sites_in
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import Program, is_function
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.interfaces.kernels import launched_sizes
from mlir_lens.ir import Operation

Block = tuple[int | None, ...]

_MOST_OPS = 300
"""In a module with more at its top level, nothing is looked for."""
_UNKNOWN: Block = (None, None, None)


def blocks_running(program: Program, ranges: Ranges, home: Operation) -> set[Block]:
    """A helper that states no size may be called by any kernel of its module."""
    if not is_function(home) or any(ranges.sizes(home, "block")):
        return {tuple(ranges.sizes(home, "block"))}
    functions = [home] if is_kernel(home, program) else functions_in(home.raw_parent, program, _MOST_OPS)
    stated = {each: tuple(ranges.sizes(each, "block")) for each in functions if is_kernel(each, program)}
    host = home.raw_parent and home.raw_parent.raw_parent
    launches = sites_in(host, program, _MOST_OPS) if _UNKNOWN in stated.values() else {}
    found: set[Block] = set()
    for kernel, block in stated.items():
        sizes = (launched_sizes(each, "block") for each in launches.get(kernel, ()))
        launched = {tuple(map(ranges.constant, each)) for each in sizes if each}
        found |= launched if launched and block == _UNKNOWN else {block}
    return found or {_UNKNOWN}

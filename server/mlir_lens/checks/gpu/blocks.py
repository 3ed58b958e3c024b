"""The sizes of the blocks that run a function, as far as its file tells."""

from itertools import islice

from mlir_lens.analysis.program import Program, is_function, is_unit, ops_in
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.threads import is_kernel
from mlir_lens.dialects.gpu.launch import size_operands
from mlir_lens.ir import Operation

Block = tuple[int | None, ...]

_LAUNCHES = frozenset({"gpu.launch_func"})
_MOST_OPS = 300
"""In a module with more at its top level, nothing is looked for."""
_UNKNOWN: Block = (None, None, None)


def _functions_in(program: Program, module: Operation | None) -> list[Operation]:
    if module is None or not is_unit(module):
        return []
    program.reads.add(module)
    ops = list(islice(ops_in(module), _MOST_OPS + 1))
    functions = [op for op in ops if is_function(op)] if len(ops) <= _MOST_OPS else []
    program.reads.update(functions)
    return list(filter(program.is_valid, functions))


def _of_kernel(program: Program, ranges: Ranges, kernel: Operation) -> set[Block]:
    if any(stated := ranges.sizes(kernel, "block")):
        return {tuple(stated)}
    hosts = _functions_in(program, kernel._parent and kernel._parent._parent)
    launches = (launch for host in hosts for launch in program.ops_named(host, _LAUNCHES))
    own = (launch for launch in launches if program.symbol(launch, "kernel") is kernel)
    return {tuple(map(ranges.constant, size_operands(launch, "block"))) for launch in own} or {_UNKNOWN}


def blocks_running(program: Program, ranges: Ranges, home: Operation) -> set[Block]:
    """A helper that states no size may be called by any kernel of its module."""
    if not is_function(home) or any(ranges.sizes(home, "block")):
        return {tuple(ranges.sizes(home, "block"))}
    kernels = [home] if is_kernel(home) else filter(is_kernel, _functions_in(program, home._parent))
    return {block for kernel in kernels for block in _of_kernel(program, ranges, kernel)} or {_UNKNOWN}

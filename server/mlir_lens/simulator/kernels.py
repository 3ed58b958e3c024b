"""The functions that can be run, at every level. This does not import NumPy."""

from collections.abc import Iterator

from mlir_lens.analysis.kernels import is_kernel, stated_sizes
from mlir_lens.ir import Operation
from mlir_lens.simulator.options import Triple

_FUNCTIONS = ("gpu.func", "func.func", "llvm.func", "spirv.func")


def is_for_the_device(function: Operation) -> bool:
    """Any function of a `gpu.module` can be launched as if it were a kernel."""
    return is_kernel(function) or function.enclosing("gpu.module") is not None


def functions_in(root: Operation) -> Iterator[Operation]:
    """Those with a name and a body, in all the modules in `root`."""
    for op in root.children():
        if op.name in _FUNCTIONS:
            if not op.is_opaque and op.symbol_name and op.regions[0].blocks:
                yield op
        elif op.has_trait("SymbolTable"):
            yield from functions_in(op)


def is_entry(function: Operation) -> bool:
    """Whether it is what one would run: a kernel or a `main`."""
    return function.symbol_name == "main" or is_kernel(function)


def stated_block_size(kernel: Operation) -> Triple | None:
    if (stated := stated_sizes(kernel, "block")) is None:
        return None
    x, y, z = stated[1]
    return x, y, z

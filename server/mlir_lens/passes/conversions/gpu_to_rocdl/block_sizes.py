"""How many threads a kernel's blocks may have. LLVM budgets registers for that many, and a larger launch fails."""

from math import prod

from mlir_lens import ir
from mlir_lens.analysis.calls import sites_in
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import Program
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces.kernels import launched_sizes
from mlir_lens.ir import Operation
from mlir_lens.passes.casts import cast_behind
from mlir_lens.passes.conversions.amdgpu_to_rocdl import REQUIRED_SIZE
from mlir_lens.targets import MOST_THREADS
from mlir_lens.targets.limits import FLAT_SIZES, MOST_FLAT_SIZE, UNSTATED_AMD_BLOCK


def state_block_sizes(root: Operation) -> None:
    """Of the functions in a module, or of one."""
    functions = [op for op in root.walk() if op.has_trait("FunctionOpInterface")]
    for function in functions:
        known = function.optional_attr("known_block_size", ir.DenseArrayAttr) if is_kernel(function) else None
        if sizes := known or function.optional_attr(REQUIRED_SIZE, ir.DenseArrayAttr):
            # LLVM wants the number of threads beside a required block size, as a least and a most.
            threads = prod(sizes.values)
            function.set_attribute(FLAT_SIZES, ir.StringAttr(f"{threads},{threads}"))
    unsized = list(filter(_has_any_size, functions))
    launches = sites_in(module.parent, Program()) if unsized and (module := unsized[0].parent) else {}
    for kernel in unsized:
        if not all(map(_is_small, launches.get(kernel, ()))):
            allow_any_block(kernel)


def _is_small(launch: Operation) -> bool:
    """Whether it keeps to LLVM's default. An earlier pass may have lowered its constants, and left casts."""
    sizes = [
        (cast.operands[0] if (cast := cast_behind([size])) and cast.operands else size)
        for size in launched_sizes(launch, "block")
    ]
    numbers = [max(constant_integer(size) or 0, 0) for size in sizes]
    return len(numbers) == 3 and 0 < prod(numbers) <= UNSTATED_AMD_BLOCK


def _has_any_size(function: Operation) -> bool:
    limits = {"known_block_size", REQUIRED_SIZE, FLAT_SIZES, MOST_FLAT_SIZE}
    return function.name == "gpu.func" and is_kernel(function) and limits.isdisjoint(function.attributes)


def allow_any_block(op: Operation) -> None:
    """If it is a `gpu.func` kernel that states no size."""
    if _has_any_size(op):
        op.set_attribute(MOST_FLAT_SIZE, ir.IntegerAttr(MOST_THREADS, ir.INDEX))

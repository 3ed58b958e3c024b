"""The launches of a kernel that are in sight. There may be others, so they can only show that care is needed."""

from collections.abc import Collection, Iterator
from math import prod

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.gpu.launch import size_operands
from mlir_lens.ir import Operation, symbols


def launched_blocks(kernels: Collection[Operation]) -> Iterator[tuple[Operation, int | None]]:
    """For each launch of one of a module's kernels: the kernel, and the threads in a block where that is a constant."""
    module = next((kernel.enclosing("gpu.module") for kernel in kernels), None)
    hosts = module.parent.children() if module and module.parent else ()
    for op in (op for host in hosts if host.name != "gpu.module" for op in host.walk()):
        if op.name == "gpu.launch_func" and not op.is_opaque:
            kernel = symbols.resolve(op, op.attr("kernel", ir.SymbolRefAttr))
            if kernel and kernel in kernels:
                yield kernel, prod(constant_integer(size) or 0 for size in size_operands(op, "block")) or None

"""finalize-memref-to-llvm. Subviews and reassociating reshapes are left to expand-strided-metadata."""

from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.memref_to_llvm import accesses, allocations, casts, copies, globals, queries, views
from mlir_lens.passes.conversions.to_llvm.converter import llvm_converter
from mlir_lens.passes.conversions.to_llvm.heap import Heap
from mlir_lens.passes.conversions.to_llvm.types import IndexOptions, LlvmTypes, index_bitwidth_at
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass

patterns = Patterns(
    allocations.heap_patterns(Heap(), uses_aligned_alloc=False),
    *(module.patterns for module in (accesses, allocations, casts, copies, globals, queries, views)),
)


@dataclass(frozen=True)
class Options(IndexOptions):
    use_aligned_alloc: bool = False
    use_generic_functions: bool = False


def _must_wait(op: Operation) -> bool:
    """An atomic region waits until the ops in it have been lowered."""
    inside = op.walk() if op.name == "memref.generic_atomic_rmw" else ()
    return any(inner.kind.dialect not in ("llvm", "memref", "builtin") for inner in inside)


@defines_pass("finalize-memref-to-llvm", anchor="builtin.module", options=Options)
def finalize_memref_to_llvm(root: Operation, options: Options) -> None:
    """Lower memref ops to the llvm dialect, on descriptors."""
    heap = allocations.heap_patterns(Heap(options.use_generic_functions), uses_aligned_alloc=options.use_aligned_alloc)
    build = llvm_converter(root, LlvmTypes(index_bitwidth_at(root, options.index_bitwidth)))
    build.convert(root.walk(), Patterns(heap, patterns), legal=_must_wait)

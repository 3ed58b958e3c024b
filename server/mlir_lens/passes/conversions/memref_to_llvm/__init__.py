"""finalize-memref-to-llvm. Subviews and reassociating reshapes are left to expand-strided-metadata."""

from dataclasses import dataclass

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.memref_to_llvm import accesses, allocations, casts, copies, globals, queries, views
from mlir_lens.passes.conversions.to_llvm.converter import ToLlvm
from mlir_lens.passes.conversions.to_llvm.heap import Heap
from mlir_lens.passes.conversions.to_llvm.types import IndexOptions, LlvmTypes, index_bitwidth_at
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import defines_pass
from mlir_lens.syntax.context import context_of

patterns = Patterns(*(module.patterns for module in (accesses, allocations, casts, copies, globals, queries, views)))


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
    heap = Heap(options.use_generic_functions, options.use_aligned_alloc)
    build = ToLlvm(context_of(root), LlvmTypes(index_bitwidth_at(root, options.index_bitwidth)), heap)
    build.convert(root.walk(), patterns, legal=_must_wait)

"""The stages of convert-gpu-to-nvvm and convert-gpu-to-rocdl."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.conversion import OpTest
from mlir_lens.passes.conversions import vector_to_llvm
from mlir_lens.passes.conversions.gpu_common import functions, shared_memory
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.conversions.to_llvm import core_patterns
from mlir_lens.passes.conversions.to_llvm.types import IndexOptions
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms import gpu_rewrites
from mlir_lens.passes.transforms.gpu_rewrites import ids, rewrite
from mlir_lens.syntax.context import context_of

_Converter = TypeVar("_Converter", bound=GpuConverter)
_ALLOWABLE = ("arith", "cf", "complex", "func", "index", "math", "memref", "nvvm", "ub", "vector")

_rewrites = Patterns(ids.expansions, gpu_rewrites.patterns)
patterns = Patterns[GpuConverter](functions.patterns, shared_memory.patterns, _rewrites)
other_patterns = Patterns[GpuConverter](core_patterns.patterns, vector_to_llvm.patterns)
"""Those of the other dialects that kernels use. A target's own come first."""


@dataclass(frozen=True)
class GpuOptions(IndexOptions):
    use_bare_ptr_memref_call_conv: bool = False
    allowed_dialects: tuple[str, ...] = ()
    """Those whose ops are lowered along with the gpu dialect's. All, where none is named."""


def of_allowed_dialects(module: Operation, options: GpuOptions, never: str = "") -> Patterns[GpuConverter]:
    allowable = (*_ALLOWABLE, *(dialect.name for dialect in context_of(module).extra))
    if others := [dialect for dialect in options.allowed_dialects if dialect not in allowable]:
        raise PassError(module, f"dialect does not implement ConvertToLLVMPatternInterface: {others[0]}")
    allowed = set(options.allowed_dialects or allowable) - {never}
    return Patterns(other_patterns, only=lambda kind, _: kind.dialect in allowed)


def _must_go(op: Operation) -> bool:
    return op.kind.dialect == "gpu" or op.name == "func.func"


def rewrite_and_convert(
    roots: Sequence[Operation], build: _Converter, patterns: Patterns[_Converter], illegal: OpTest = _must_go
) -> None:
    """`roots` are modules or functions."""
    rewriter = Rewriter(build.context, build.policy)
    for root in roots:
        build.target.prepare(root)
        rewrite(root, _rewrites, rewriter)
    build.refusals |= rewriter.refusals
    ops = [op for root in roots for op in root.walk()]
    for op in ops:
        if op.name == "func.func" and op.enclosing("gpu.module"):
            op.set_attribute("llvm.emit_c_interface", ir.UNIT)
    build.convert(ops, patterns, legal=build.target.is_legal, illegal=illegal)

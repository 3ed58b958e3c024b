"""convert-to-llvm"""

from dataclasses import dataclass

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions import nvvm_to_llvm, vector_to_llvm
from mlir_lens.passes.conversions.gpu_to_nvvm import convert_gpu_to_nvvm
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, core_patterns, llvm_converter
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes, index_bitwidth_at
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.registry import defines_pass

patterns = Patterns[LlvmConverter](core_patterns.patterns, vector_to_llvm.patterns, nvvm_to_llvm.patterns)

_DIALECTS = frozenset({"arith", "cf", "complex", "func", "index", "math", "memref", "nvvm", "ub", "vector"})


@dataclass(frozen=True)
class Options:
    filter_dialects: tuple[str, ...] = ()
    dynamic: bool = False
    allow_pattern_rollback: bool = True


def _targets_nvidia(op: Operation) -> bool:
    targets = op.optional_attr("targets", ir.ArrayAttr) if op.name == "gpu.module" else None
    return targets is not None and len(targets.items) == 1 and ir.is_dialect_attr(targets.items[0], "nvvm.target")


def _require_lowerings(root: Operation, dialects: tuple[str, ...]) -> None:
    added = {op.kind.dialect for op in root.walk() if patterns.for_kind(op.kind)} if dialects else set()
    for name in dialects:
        if name not in _DIALECTS | added:
            raise PassError(root, f"dialect does not implement ConvertToLLVMPatternInterface: {name}")


@defines_pass("convert-to-llvm", options=Options)
def convert_to_llvm(root: Operation, options: Options) -> None:
    """Lower every dialect that has a direct lowering to the llvm dialect, in one go."""
    dialects = options.filter_dialects
    _require_lowerings(root, dialects)
    if options.dynamic and _targets_nvidia(root):
        convert_gpu_to_nvvm(root)
    chosen = Patterns(patterns, only=lambda kind, _: kind.dialect in dialects) if dialects else patterns
    types = LlvmTypes(index_bitwidth_at(root) if options.dynamic else 0)
    llvm_converter(root, types).convert(root.walk(), chosen)

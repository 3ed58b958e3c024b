"""The ops that LLVM has no intrinsic for. convert-nvvm-to-llvm makes inline PTX of them."""

from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.conversions import nvvm_to_llvm


def with_inline_ptx(module: Operation) -> Operation:
    """The module itself where it has none of those ops, or else a converted copy. Raises `PassError`."""
    if not any(nvvm_to_llvm.patterns.for_kind(op.kind) for op in module.walk()):
        return module
    copy = Cloner().op(module)
    nvvm_to_llvm.convert_nvvm_to_llvm(copy)
    return copy

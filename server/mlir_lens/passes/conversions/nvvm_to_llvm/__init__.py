"""convert-nvvm-to-llvm: the nvvm ops that LLVM has no intrinsic for become inline PTX."""

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.nvvm_to_llvm import instructions, written
from mlir_lens.passes.conversions.to_llvm import llvm_converter
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.registry import defines_pass

patterns = Patterns(instructions.patterns, written.patterns)


@defines_pass("convert-nvvm-to-llvm")
def convert_nvvm_to_llvm(root: Operation, options: object) -> None:
    """Lower the nvvm ops that have no intrinsic to inline PTX."""
    build = llvm_converter(root)
    build.convert(root.walk(), patterns)
    for op, reason in build.refusals.items():
        raise PassError(op, reason)

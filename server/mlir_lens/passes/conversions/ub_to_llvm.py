"""convert-ub-to-llvm"""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, llvm_converter
from mlir_lens.passes.conversions.to_llvm.types import IndexOptions, LlvmTypes
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.registry import defines_pass

patterns = Patterns[LlvmConverter]()


@patterns.lowers("ub.poison")
def poison(op: Operation, build: LlvmConverter) -> Value:
    if (kind := op.attributes.get("value")) and not ir.is_dialect_attr(kind, "ub.poison"):
        raise Refusal(f"LLVM has no counterpart of the poison {kind}")
    return build.poison(build.result_type(op))


@patterns.lowers("ub.unreachable")
def unreachable(op: Operation, build: LlvmConverter) -> Operation:
    return build.op("llvm.unreachable")


@defines_pass("convert-ub-to-llvm", options=IndexOptions)
def convert_ub_to_llvm(root: Operation, options: IndexOptions) -> None:
    """Lower ub ops to the llvm dialect."""
    llvm_converter(root, LlvmTypes(options.index_bitwidth)).convert(root.walk(), patterns)

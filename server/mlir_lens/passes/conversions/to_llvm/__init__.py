"""What every conversion to the llvm dialect shares.

`types` converts the types, `converter` makes the small ops, `descriptors` has the memrefs, `signatures` the
functions and calls, and `elementwise` the ops that map one to one, over vectors of any rank.
"""

from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, ToLlvm, llvm_converter
from mlir_lens.passes.conversions.to_llvm.descriptors import Descriptor, UnrankedDescriptor, element_pointer

__all__ = ["Descriptor", "LlvmConverter", "ToLlvm", "UnrankedDescriptor", "element_pointer", "llvm_converter"]

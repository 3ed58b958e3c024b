"""What every conversion to the llvm dialect shares.

`converter` has the types and legality, `building` the small ops, `descriptors` the memrefs, `signatures` the
functions and calls, and `elementwise` the ops that map one to one, over vectors of any rank.
"""

from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, index_bitwidth_at
from mlir_lens.passes.conversions.to_llvm.descriptors import Descriptor, UnrankedDescriptor, element_pointer

__all__ = ["Descriptor", "LlvmConverter", "UnrankedDescriptor", "element_pointer", "index_bitwidth_at"]

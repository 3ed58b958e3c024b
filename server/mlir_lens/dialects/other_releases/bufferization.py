"""In MLIR 19, `to_tensor` and `to_memref` write only the memref's type."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect

dialect = Dialect("bufferization", until=19)

dialect.term_function("tensor_type_from_mem_ref_type")(lambda type: ir.TensorType(type.dimensions, type.element))

"""The amdgpu dialect."""

from mlir_lens.dialects.amdgpu import buffers, lanes, matrix_ops, packing, transfers
from mlir_lens.dialects.dialect import Dialect

_PARTS = buffers, lanes, matrix_ops, packing, transfers
dialect = Dialect("amdgpu", *(part.dialect for part in _PARTS))

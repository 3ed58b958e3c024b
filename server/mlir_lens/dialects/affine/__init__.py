"""The affine dialect."""

from mlir_lens.dialects.affine import arithmetic, control_flow, dma, memory, parallel
from mlir_lens.dialects.dialect import Dialect

_PARTS = arithmetic, control_flow, dma, memory, parallel
dialect = Dialect("affine", *(part.dialect for part in _PARTS))

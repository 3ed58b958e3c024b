"""The nvgpu dialect."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.nvgpu import copies, mma, rcp, warpgroups

_PARTS = copies, mma, rcp, warpgroups
dialect = Dialect("nvgpu", *(part.dialect for part in _PARTS))

"""The dlti dialect: data layouts and descriptions of targets."""

from mlir_lens.dialects.dlti import entries, layouts

__all__ = ["entries", "layouts"]

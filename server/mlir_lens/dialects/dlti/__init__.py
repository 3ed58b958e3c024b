"""The dlti dialect: data layouts and descriptions of targets."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.dlti import entries, layouts

dialect = Dialect("dlti", entries.dialect, layouts.dialect)

"""Op, type and attribute definitions as data."""

from mlir_lens.catalog import vocabulary as vocabulary  # defines the functions that terms call

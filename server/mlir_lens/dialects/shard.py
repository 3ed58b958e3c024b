"""The shard dialect."""

from mlir_lens.dialects.common import index_lists  # noqa: F401  (its formats use that directive)

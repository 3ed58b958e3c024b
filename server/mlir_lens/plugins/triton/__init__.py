"""Triton: layouts, what their conversions cost, and mistakes in them."""

from mlir_lens import api

dialect = api.Dialect("triton")

"""Triton: layouts, what their conversions cost, and mistakes in them."""

"""Rewrites that stay within their dialects: one module or package each."""

"""Folds: one module a dialect, imported when one of its ops is first folded."""

"""The folds, one module a dialect, each loaded on first use. Those of traits apply to every dialect."""

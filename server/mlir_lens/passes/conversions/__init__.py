"""Conversions from one dialect to another: one module or package each."""

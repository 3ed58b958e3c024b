"""Warnings about GPU code that mlir-opt accepts. `scan` runs them on one function or module."""

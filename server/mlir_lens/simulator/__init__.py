"""Runs kernels on the CPU, lane by lane. Only this package imports NumPy; `faults`, `kernels` and `options` do not."""

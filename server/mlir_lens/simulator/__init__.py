"""Runs kernels on the CPU, lane by lane."""

"""Rewrites of the IR: the drivers, and the transforms and conversions that they run."""

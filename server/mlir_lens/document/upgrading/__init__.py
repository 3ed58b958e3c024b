"""Rewrites text of an earlier release of MLIR for a later one.

`sources` finds the release that a text was written for, `converting` takes its IR to the later one, and `writing`
changes the text of each item that the later release would not read as that IR.
"""

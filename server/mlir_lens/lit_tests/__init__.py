"""Runs lit tests with no LLVM build and no lit configuration, and writes what they expect."""

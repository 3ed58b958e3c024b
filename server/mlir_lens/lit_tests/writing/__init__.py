"""Writes and updates what a test expects: its CHECK lines, and its `expected-error` comments."""

"""Syntax and rules that all dialects share."""

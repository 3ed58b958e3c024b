"""Slow work on a document, in child processes that hold a copy of it. No edit or hover waits for them."""

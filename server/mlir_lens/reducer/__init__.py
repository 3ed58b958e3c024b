"""Shrinks a text while a test holds. It edits the text itself, so names, aliases and unknown syntax survive."""

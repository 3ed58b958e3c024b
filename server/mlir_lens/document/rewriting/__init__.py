"""Rewrites in place: a pass runs on a copy of the IR, and the difference goes back into the text."""

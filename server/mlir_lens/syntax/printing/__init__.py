"""Prints ops and whole programs. It knows no dialect."""

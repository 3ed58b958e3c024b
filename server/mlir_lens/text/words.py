"""Splits options into words."""

import shlex


def split_words(text: str) -> list[str]:
    """At spaces outside quotes. A backslash stays, as paths and patterns need. Raises `ValueError` at an open quote."""
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    return list(lexer)

"""Puts the user's text into Markdown so that it stays text."""

import re

_LONGEST_BLOCK = 2_000


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall(r"`+", text))])


def code(text: object) -> str:
    """Inline."""
    line = " ".join(str(text).split())[:_LONGEST_BLOCK]
    padding = " " * ("`" in line)
    return f"{_fence(line, 1)}{padding}{line}{padding}{_fence(line, 1)}"


def code_block(text: str, language: str = "mlir") -> str:
    shown = text.rstrip() if len(text) <= _LONGEST_BLOCK else text[:_LONGEST_BLOCK] + " …"
    return f"{_fence(shown, 3)}{language}\n{shown}\n{_fence(shown, 3)}"


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(filter(None, parts))


def escaped(text: str) -> str:
    """On one line, with nothing in it taken for markup."""
    return re.sub(r"[\\`*_\[\]<>&~|$]", r"\\\g<0>", " ".join(text.split())[:_LONGEST_BLOCK])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"

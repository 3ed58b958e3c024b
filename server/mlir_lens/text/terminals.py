"""What terminals leave in a saved log, and what must not reach one."""

import re

from mlir_lens.text.edits import Edit, Span, apply_edits

_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\(B|\][^\x07\x1b\n]*+(?:\x07|\x1b\\))")
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_PIECE = re.compile(rf"(?P<syntax>{_CODE.pattern}|{_STRING}\(|//.*(?:IR Dump|-----).*)|{_STRING}|//.*")
"""The name of a generic op and the header of a dump are syntax. Any other string or comment is the author's."""
_CONTROL = re.compile("(?!\r\n)[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""With those that turn the direction of writing."""


def colour_codes(text: str) -> list[Span]:
    pieces = (found.span() for found in _PIECE.finditer(text) if found["syntax"]) if "\x1b" in text else ()
    return [Span(*found.span()) for piece in pieces for found in _CODE.finditer(text, *piece)]


def without_colours(text: str) -> str:
    codes = colour_codes(text)
    return apply_edits(text, (Edit(*code, "") for code in codes)) if codes else text


def without_any_colours(text: str) -> str:
    """For a compiler's output, in which no string or comment holds such a code of its own."""
    return _CODE.sub("", text) if "\x1b" in text else text


def harmless(text: str) -> str:
    """With control characters spelt as in MLIR's strings."""
    return _CONTROL.sub(lambda found: "".join(f"\\{byte:02X}" for byte in found[0].encode()), text)

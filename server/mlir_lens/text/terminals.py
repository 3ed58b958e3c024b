"""What terminals leave in a saved log, and what must not reach one."""

import re

from mlir_lens.text.edits import Edit, Span, apply_edits

DUMP_HEADER = "// -----// IR Dump "

_CODE = r"(?P<code>\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\(B|\][^\x07\x1b\n]*+(?:\x07|\x1b\\)))"
_STRING_OR_COMMENT = r'"(?:[^"\\\n]|\\.)*+"|//.*'
_CONTROL = re.compile("(?!\r\n)[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""With those that turn the direction of writing."""


def colour_codes(text: str) -> list[Span]:
    """Outside a compiler's log, one in a string or a comment is the author's own."""
    if "\x1b" not in text:
        return []
    pattern = _CODE if DUMP_HEADER in re.sub(_CODE, "", text) else f"{_CODE}|{_STRING_OR_COMMENT}"
    return [Span(*found.span()) for found in re.finditer(pattern, text) if found["code"]]


def without_colours(text: str) -> str:
    codes = colour_codes(text)
    return apply_edits(text, (Edit(*code, "") for code in codes)) if codes else text


def harmless(text: str) -> str:
    """With control characters spelt as in MLIR's strings."""
    return _CONTROL.sub(lambda found: "".join(f"\\{byte:02X}" for byte in found[0].encode()), text)

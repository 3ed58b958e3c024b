"""The pipeline that a crash reproducer holds in its `{-# ... #-}` section."""

import re

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_ENTRY = re.compile(rf"(?<![\w.])mlir_reproducer\s*:\s*\{{((?:{_STRING}|[^{{}}\"])*+)\}}")
_PIPELINE = re.compile(rf"\bpipeline\s*:\s*({_STRING})")
_ESCAPE = re.compile(rb"\\([0-9a-fA-F]{2}|.)")
_NAMED_ESCAPES = {b"n": b"\n", b"t": b"\t"}


def _unescaped(found: re.Match[bytes]) -> bytes:
    return bytes.fromhex(found[1].decode()) if len(found[1]) == 2 else _NAMED_ESCAPES.get(found[1], found[1])


def reproduced_pipelines(text: str) -> list[str]:
    found = []
    for entry in _ENTRY.finditer(text, max(text.find("{-#"), 0)) if "mlir_reproducer" in text else ():
        is_comment = "//" in text[text.rfind("\n", 0, entry.start()) + 1 : entry.start()]
        if not is_comment and (pipeline := _PIPELINE.search(entry[1])):
            found.append(_ESCAPE.sub(_unescaped, pipeline[1][1:-1].encode(errors="replace")).decode(errors="replace"))
    return found


def without_reproducer(section: str) -> str:
    """Empty if the section holds nothing else."""
    if "mlir_reproducer" not in section:
        return section
    for entry in (_ENTRY.pattern, r"\bexternal_resources\s*:\s*\{\s*\}"):
        section = re.sub(rf"{entry}\s*,\s*|,?\s*{entry}", "", section)
    return "" if re.fullmatch(r"\{-#\s*#-\}", section) else section

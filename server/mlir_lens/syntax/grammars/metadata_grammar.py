"""The grammar of `{-# ... #-}`, which holds a file's resources."""

import re
from collections.abc import Callable

from mlir_lens.syntax.grammars.reader import Reader

_BLOB = re.compile(r'"0x[0-9a-fA-F]*+"')
_ALIGNMENT_DIGITS = 8
_HAVE_RESOURCE_SECTIONS = ("builtin", "ml_program")


def parse_metadata(p: Reader) -> None:
    _entries(p, lambda: _section(p), "{-#", "#-}")


def _entries(p: Reader, entry: Callable[[], None], opener: str = "{", closer: str = "}") -> None:
    p.expect(opener)
    if not p.at(closer):
        p.separated(entry)
    if not p.accept(closer):
        raise p.wrong_token(f"expected ',' or '{closer}'")


def _section(p: Reader) -> None:
    start = p.pos
    if (key := p.optional_keyword()) is None:
        raise p.plain_error("expected identifier key in file metadata dictionary")
    p.expect(":")
    if key not in ("dialect_resources", "external_resources"):
        raise p.plain_error(f"unknown key '{key}' in file metadata dictionary", start)
    _entries(p, lambda: _group(p, is_of_dialect=key == "dialect_resources"))


def _group(p: Reader, *, is_of_dialect: bool) -> None:
    start = p.pos
    if (owner := p.optional_keyword()) is None:
        raise p.plain_error("expected identifier key for 'resource' entry")
    p.expect(":")
    if not is_of_dialect or not p.context.has_dialect(owner):
        _entries(p, lambda: _other_resource(p))
    elif owner in _HAVE_RESOURCE_SECTIONS:
        _entries(p, lambda: _upstream_resource(p, owner))
    else:
        raise p.plain_error(f"unexpected 'resource' section for dialect '{owner}'", start)


def _key(p: Reader, what: str) -> str:
    if (key := p.optional_keyword_or_string()) is None:
        raise p.plain_error(f"expected identifier key for {what} entry")
    return key


def _other_resource(p: Reader) -> None:
    """Its value is any one token."""
    _key(p, "'external_resources'")
    p.expect(":")
    p.advance(p.token_at(p.pos).end)


def _upstream_resource(p: Reader, dialect: str) -> None:
    start = p.pos
    key = _key(p, "'resource'")
    if dialect != "builtin":
        raise p.plain_error(f"unknown 'resource' key '{key}' for dialect '{dialect}'", start)
    p.expect(":")
    start, complaint = p.pos, f"expected hex string blob for key '{key}'"
    blob = p.take(_BLOB)
    if blob is None or (digits := blob.end() - start - len('"0x"')) % 2:
        raise p.plain_error(complaint, start)
    if digits < _ALIGNMENT_DIGITS:
        raise p.plain_error(f"{complaint} to encode alignment in first 4 bytes", start)
    first = start + len('"0x')
    alignment = int.from_bytes(bytes.fromhex(p.text[first : first + _ALIGNMENT_DIGITS]), "little")
    if alignment & (alignment - 1):
        problem = f"to encode alignment in first 4 bytes, but got non-power-of-2 value: {alignment}"
        raise p.plain_error(f"{complaint} {problem}", start)

"""Reads the text of Triton's types and layout attributes, in which aliases are written out."""

import re
from dataclasses import dataclass
from functools import lru_cache

from mlir_lens.api import Refusal, Type

MAX_DEPTH = 24
GAPS = "[interval:+gap]"
"""The key of the list that stands before the braces of `#ttg.padded_shared`."""

_POINTER = "!tt.ptr<"
_TOKEN = re.compile(r'(?:\s|//[^\n]*)*+("(?:[^"\\]|\\.)*+"|->|[#!]?[\w$.]+|-\d+|\S|\Z)')
_HEAD = re.compile(r"\s*(tensor|!ttg\.memdesc)\s*<\s*((?:(?:[0-9]+|\?)\s*x\s*)*+)")
_DESCRIPTOR = re.compile(r"!tt\.tensordesc<(?:tensor<)?\w+, ?(#ttg\.\w+<[^<>]*>)")
_INNERMOST = re.compile(r"#ttg\.\w+<[^<>]*>")
_NAME = re.compile(r"[#!](\w+\.[\w.]+)")
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_INTEGER_TYPE = re.compile(r"[su]?i[0-9]+|index")
_SIZES = re.compile(r"[0-9]{1,18}(?:\s*x\s*[0-9]{1,18})*")
_WIDTH = re.compile(r"(?:[su]?i|b?f)([0-9]{1,3})(?:E\w+)?")


@dataclass(frozen=True)
class Written:
    """An attribute of the form `#dialect.name<{key = value, ...}>`, or a dictionary, which has no name."""

    name: str
    parameters: tuple[tuple[str, "Parameter"], ...]


Parameter = int | bool | Written | tuple["Parameter", ...]


@dataclass(frozen=True)
class ShapedType:
    is_tensor: bool
    """Otherwise it is a `!ttg.memdesc`."""
    shape: tuple[int, ...]
    element: str
    encoding: str
    """Empty before Triton has chosen a layout."""
    allocation: tuple[int, ...]
    """The shape of the buffer that a `!ttg.memdesc` is a part of."""

    def with_element(self, element: str) -> str:
        """The text of a tensor of the same shape and layout."""
        return f"tensor<{'x'.join([*map(str, self.shape), element])}{self.encoding and ', '}{self.encoding}>"


def name_of(text: str) -> str:
    """Of a dialect's type or attribute, such as `ttg.blocked`. Empty for anything else."""
    name = _NAME.match(text)
    return name[1] if name else ""


def descriptor_encodings(text: str) -> list[str]:
    """Those of each `!tt.tensordesc` in it."""
    return _DESCRIPTOR.findall(text)


def innermost_layout(encoding: str) -> str:
    """The last of its parents, or else itself."""
    found = _INNERMOST.search(encoding)
    return found[0] if found else encoding


def pointee_of(type: str) -> str | None:
    parts = _arguments(type, len(_POINTER)) if type.startswith(_POINTER) else []
    return parts[0] if parts else None


def bits_of(element: str) -> int | None:
    if element.startswith(_POINTER):
        return 64
    width = _WIDTH.fullmatch(element)
    return int(width[1]) if width else None


@lru_cache(maxsize=4096)
def shaped_type(text: str) -> ShapedType | None:
    """None for any type but a tensor or `!ttg.memdesc` of static shape."""
    head = _HEAD.match(text)
    sizes = re.findall(r"[0-9]+|\?", head[2]) if head else []
    if not head or not all(map(_INTEGER.fullmatch, sizes)) or not (parts := _arguments(text, head.end())):
        return None
    shape = tuple(map(int, sizes))
    is_part = len(parts) > 3 and _SIZES.fullmatch(parts[-1])
    allocation = tuple(map(int, parts[-1].split("x"))) if is_part else shape
    return ShapedType(head[1] == "tensor", shape, parts[0], parts[1] if len(parts) > 1 else "", allocation)


def as_shaped(type: Type | None) -> ShapedType | None:
    return None if type is None else shaped_type(str(type))


def _arguments(text: str, start: int) -> list[str]:
    """What stands between the commas, up to the `>` that must end the text."""
    parts, depth = [], 0
    for token in _TOKEN.finditer(text, start):
        if depth == 0 and token[1] in (",", ">"):
            parts.append(text[start : token.start()].strip())
            start = token.end()
            if token[1] == ">":
                return [] if text[start:].strip() else parts
        depth += (token[1] in ("<", "(", "[", "{")) - (token[1] in (">", ")", "]", "}"))
    return []


def written_attribute(text: str) -> Written:
    reader = _Reader(text)
    attribute = reader.value(0)
    if not isinstance(attribute, Written) or not attribute.name or not reader.takes(""):
        raise Refusal("the tensor's encoding is no layout of Triton")
    return attribute


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = (token[1] for token in _TOKEN.finditer(text))
        self._next = next(self._tokens)
        self._attribute = "the layout"

    def _take(self) -> str:
        token, self._next = self._next, next(self._tokens, "")
        return token

    def takes(self, token: str) -> bool:
        return self._next == token and self._take() == token

    def _expect(self, token: str) -> None:
        if not self.takes(token):
            raise self._unexpected(self._next)

    def _unexpected(self, token: str) -> Refusal:
        return Refusal(f"{self._attribute} is not written in a way that we know, at {token[:40] or 'its end'!r}")

    def value(self, depth: int) -> Parameter:
        if depth > MAX_DEPTH:
            raise Refusal(f"the layout is nested more than {MAX_DEPTH} deep")
        token = self._take()
        if _INTEGER.fullmatch(token):
            if self.takes(":") and not _INTEGER_TYPE.fullmatch(type := self._take()):
                raise self._unexpected(type)
            return int(token)
        if token in ("true", "false"):
            return token == "true"
        if token == "[":
            items: list[Parameter] = []
            while not self.takes("]"):
                if items:
                    self._expect(",")
                items.append(self.value(depth + 1))
            return tuple(items)
        if token == "{":
            return Written("", tuple(self._entries("}", depth)))
        if token.startswith("#"):
            return self._named(token, depth)
        raise self._unexpected(token)

    def _named(self, name: str, depth: int) -> Written:
        if "." not in name:
            raise Refusal(f"the alias {name[:40]} is not defined; write the layout out")
        self._attribute = name[:40]
        if not self.takes("<"):
            return Written(name[1:], ())
        entries = [(GAPS, self._gaps())] if self.takes("[") else []
        self._expect("{")
        entries += self._entries("}", depth)
        if self.takes(","):
            entries += self._entries(">", depth)
        else:
            self._expect(">")
        return Written(name[1:], tuple(entries))

    def _gaps(self) -> Parameter:
        gaps: list[Parameter] = []
        while not self.takes("]"):
            if gaps:
                self._expect(",")
            interval, *signs, length = (self._take() for _ in range(4))
            if signs != [":", "+"] or not (_INTEGER.fullmatch(interval) and _INTEGER.fullmatch(length)):
                raise self._unexpected(interval)
            gaps.append((int(interval), int(length)))
        return tuple(gaps)

    def _entries(self, closer: str, depth: int) -> list[tuple[str, Parameter]]:
        entries: list[tuple[str, Parameter]] = []
        while not self.takes(closer):
            if entries:
                self._expect(",")
            key = self._take().strip('"')
            self._expect("=")
            entries.append((key, self.value(depth + 1)))
        return entries

"""FileCheck's command line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

DEFAULT_PREFIX = "CHECK"

_PROGRAM = re.compile(r"(?:.*[/%\\])?(?:FileCheck|filecheck)(?:-\d+)?(?:\.exe)?")
_PREFIX = re.compile(r"[\w-]+", re.ASCII)
_SWITCHES = {
    "allow-empty": "allows_empty",
    "allow-unused-prefixes": "allows_unused_prefixes",
    "allow-deprecated-dag-overlap": "allows_overlap",
    "enable-var-scope": "scopes_variables",
    "ignore-case": "ignores_case",
    "match-full-lines": "matches_full_lines",
    "strict-whitespace": "keeps_whitespace",
}
_VALUED = ("check-prefix", "check-prefixes", "comment-prefixes", "implicit-check-not", "input-file", "D")
_FOR_THE_REPORT = ("dump-input", "dump-input-context", "dump-input-filter")
_SWITCHES_FOR_THE_REPORT = ("v", "vv", "color")


class UnknownFlag(Exception):
    pass


@dataclass(frozen=True)
class Options:
    check_file: str = ""
    input_file: str = ""
    named_prefixes: tuple[str, ...] = ()
    comment_prefixes: tuple[str, ...] = ("COM", "RUN")
    definitions: tuple[str, ...] = ()
    """Each is `NAME=TEXT` or `#NAME=NUMBER`."""
    forbidden: tuple[str, ...] = ()
    """The patterns of `--implicit-check-not`."""
    allows_empty: bool = False
    allows_unused_prefixes: bool = False
    allows_overlap: bool = False
    scopes_variables: bool = False
    ignores_case: bool = False
    matches_full_lines: bool = False
    keeps_whitespace: bool = False

    @property
    def prefixes(self) -> tuple[str, ...]:
        return self.named_prefixes or (DEFAULT_PREFIX,)

    @property
    def fault(self) -> str:
        """Why FileCheck refuses its prefixes."""
        prefixes = self.prefixes + self.comment_prefixes
        if not all(prefixes):
            return "supplied check prefix must not be the empty string"
        if not all(map(_PREFIX.fullmatch, prefixes)):
            return "supplied check prefix must contain only alphanumeric characters, hyphens, and underscores"
        if len(set(prefixes)) < len(prefixes):
            return "supplied check prefix must be unique among check and comment prefixes"
        return ""


def is_filecheck(word: str) -> bool:
    return bool(_PROGRAM.fullmatch(word))


def options_in(arguments: Sequence[str]) -> Options:
    """Raises `UnknownFlag`."""
    fields: dict[str, Any] = {}
    values: dict[str, list[str]] = {name: [] for name in (*_VALUED, *_FOR_THE_REPORT)}
    words = iter(arguments)
    for word in words:
        name, has_value, value = word.lstrip("-").partition("=")
        if not word.startswith("-"):
            fields.setdefault("check_file", word)
        elif word.startswith("-D") and word != "-D":
            values["D"].append(word[2:])
        elif name in values:
            values[name].append(value if has_value else next(words, ""))
        elif name in _SWITCHES:
            fields[_SWITCHES[name]] = value.lower() not in ("false", "0")
        elif name not in _SWITCHES_FOR_THE_REPORT:
            raise UnknownFlag(word)

    def listed(*names: str) -> tuple[str, ...]:
        return tuple(each for name in names for value in values[name] for each in value.split(","))

    return Options(
        input_file="".join(values["input-file"][-1:]),
        named_prefixes=listed("check-prefix", "check-prefixes"),
        comment_prefixes=listed("comment-prefixes") or Options.comment_prefixes,
        definitions=tuple(values["D"]),
        forbidden=tuple(values["implicit-check-not"]),
        **fields,
    )

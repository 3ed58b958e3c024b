"""Text with holes to fill: the stuff of snippets and signatures."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

_HOLE = re.compile(r"\$\{(?P<name>[%^@]?\w*)(?::(?P<default>[^}]*)|\|(?P<choices>[^}]*)\|)?\}")
_SPECIAL = re.compile(r"[\\$}]")
_SPECIAL_IN_CHOICE = re.compile(r"[\\,|]")


class Hole(NamedTuple):
    """Holes of one name are filled together."""

    name: str
    default: str
    choices: tuple[str, ...] = ()
    label: str = ""
    """How a signature shows it, where that is not by its default."""


Template = tuple[str | Hole, ...]

BODY = Hole("", "", label="...")
"""Where the cursor ends up."""


def handwritten(section: str) -> dict[str, Any]:
    return _data()[section]


@cache
def _data() -> dict[str, dict[str, Any]]:
    import tomllib  # start-up time counts

    texts = (Path(__file__).with_name(name).read_text("utf-8") for name in ("snippets.toml", "defaults.toml"))
    return tomllib.loads("\n".join(texts))


def choice(name: str, options: Iterable[str]) -> Hole:
    choices = tuple(options)
    return Hole(name, choices[0], choices, name)


def parse_template(text: str) -> Template:
    """The notation is described in snippets.toml."""

    def pieces() -> Iterator[str | Hole]:
        done = 0
        for found in _HOLE.finditer(text):
            yield text[done : found.start()]
            done, name = found.end(), found["name"]
            if found["choices"]:
                yield choice(name, found["choices"].split(","))
            elif found["default"] is not None:
                yield Hole(name, found["default"], label=name)
            else:
                yield Hole(name.lstrip("%^@"), name) if name else BODY
        yield text[done:]

    return tuple(filter(None, pieces()))


def listed(entries: Iterable[Iterable[str | Hole]]) -> Iterator[str | Hole]:
    """With commas between them."""
    for at, pieces in enumerate(entries):
        yield from (", ", *pieces) if at else pieces


def holes_of(template: Template) -> list[Hole]:
    """Each one once."""
    return list({piece.name: piece for piece in template if isinstance(piece, Hole) and piece != BODY}.values())


def with_defaults(template: Template, defaults: Mapping[str, str]) -> Template:
    """By the names of holes. Editors start a choice at its first option."""

    def changed(hole: Hole) -> Hole:
        default = defaults.get(hole.name, hole.default)
        return hole._replace(default=default, choices=hole.choices and tuple(dict.fromkeys((default, *hole.choices))))

    return tuple(changed(piece) if isinstance(piece, Hole) else piece for piece in template)


def filled(template: Template) -> str:
    """With the default in each hole."""
    return "".join(piece if isinstance(piece, str) else piece.default for piece in template)


def as_snippet(template: Template) -> str:
    """In the snippet syntax that TextMate introduced."""
    numbers: dict[str, int] = {}
    last_body = max((at for at, piece in enumerate(template) if piece == BODY), default=None)

    def spell(at: int, piece: str | Hole) -> str:
        if isinstance(piece, str):
            return re.sub(r"[\\$]", r"\\\g<0>", piece)
        if at == last_body:
            return "$0"
        number = numbers.setdefault(piece.name or f"body {at}", len(numbers) + 1)
        if len(piece.choices) > 1:
            return f"${{{number}|{','.join(_escaped(each, _SPECIAL_IN_CHOICE) for each in piece.choices)}|}}"
        return f"${{{number}:{_escaped(piece.default, _SPECIAL)}}}" if piece.default else f"${{{number}}}"

    return "".join(spell(at, piece) for at, piece in enumerate(template))


def _escaped(text: str, special: re.Pattern[str]) -> str:
    return special.sub(r"\\\g<0>", text)

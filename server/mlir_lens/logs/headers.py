"""What the header of a dump says, and the first line of an op."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

MODULE = "builtin.module"
STRING = r'"(?:[^"\\\n]++|\\.)*+"'
SYMBOL = rf"@(?:[\w$.-]+|{STRING})"

_HEADER = re.compile(r"// (?:-----//|\*\*\*) IR Dump (Before|After) (.+?)(?: //----- //| \*\*\*(.*))\s*$")
_SCOPE = re.compile(r" \('([^']+)' operation(?:: @(.+))?\)$")
_PASS = re.compile(
    r"(?P<name>.+?)(?P<failed> Failed)?"
    r"(?: \((?P<old>[^ ()]*)\)|: (?P<flag>[^ {]*)(?P<options>\{.*\})?)?(?P<late> Failed)?"
)
_OP = re.compile(
    rf'\s*(?:"([\w$.-]+)"\(|([A-Za-z_][\w$.]*+)(?![:/-])(?:<[^<>]*>)?(?:(?: +(?:\w+|{STRING}))* +({SYMBOL}))?)'
)
_NAME_ATTRIBUTE = re.compile(rf"\bsym_name = ({STRING})")


class Identity(NamedTuple):
    """What tells an op that passes run on from its neighbours."""

    op: str
    symbol: str | None

    def __str__(self) -> str:
        return self.op.removeprefix("builtin.") if self.symbol is None else f"@{self.symbol}"

    @property
    def is_function(self) -> bool:
        return self.op.endswith(("func", "initializer"))


class Header(NamedTuple):
    when: Literal["before", "after"]
    name: str
    """That of the pass's class."""
    flag: str | None
    options: str | None
    """With their braces. MLIR 23 is the first to print them."""
    failed: bool
    scope: Identity | None
    """The op that the pass runs on, where the whole module is printed."""

    @property
    def title(self) -> str:
        return self.flag or self.name


def _unquoted(name: str) -> str:
    return name[1:-1] if name.startswith('"') else name


@lru_cache(4096)
def header_of(line: str) -> Header | None:
    if not (found := _HEADER.match(line)):
        return None
    text = found[2] + (found[3] or "").rstrip()
    scope = _SCOPE.search(text)
    if not (named := _PASS.fullmatch(text[: scope.start()] if scope else text)):
        return None
    return Header(
        "before" if found[1] == "Before" else "after",
        named["name"],
        named["old"] or named["flag"] or None,
        named["options"] or ("" if named["flag"] else None),
        bool(named["failed"] or named["late"]),
        Identity(scope[1], scope[2] and _unquoted(scope[2])) if scope else None,
    )


def identity_of(line: str) -> Identity | None:
    """None for a line that starts no op, or one with results."""
    if not (found := _OP.match(line)):
        return None
    if found[1]:
        name = _NAME_ATTRIBUTE.search(line)
        return Identity(found[1], name and _unquoted(name[1]))
    op = MODULE if found[2] == "module" else found[2]
    return Identity(op, found[3] and _unquoted(found[3][1:])) if "." in op else None


def may_be_named_at_its_end(line: str, identity: Identity) -> bool:
    """In the generic form, a name that is not a property comes after the regions."""
    return identity.symbol is None and identity.op != MODULE and line.lstrip().startswith('"')


def named_by(closing_line: str, identity: Identity) -> Identity:
    name = _NAME_ATTRIBUTE.search(closing_line)
    return Identity(identity.op, _unquoted(name[1])) if name else identity

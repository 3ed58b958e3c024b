"""What lit makes of a test before it runs it: its conditions, its substitutions and its shell commands."""

import os
import platform
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lit.BooleanExpression import BooleanExpression
from lit.ShCommands import Seq
from lit.ShUtil import ShParser

from mlir_lens.checks.run_lines import Command, has_open_quote
from mlir_lens.text.edits import Span

_CONDITION = re.compile(r"^[ \t]*+//+[ \t]*+(REQUIRES|UNSUPPORTED|XFAIL):([^\r\n]*)", re.MULTILINE)
_SUBSTITUTION = re.compile(
    r"%%|%/?([sSpT](?!\w)|t(?![A-Za-z]))|%\{(pathsep|fs-sep)\}|%(?:[A-Za-z_/(]\w*+\)?|\{[^{}]*+\})"
)
_PERCENT = "\0"


class Skipped(Exception):
    """The message says what is lacking."""


class BadScript(Exception):
    pass


class Conditions(NamedTuple):
    unmet: tuple[Span, str] | None = None
    """The line that keeps the test from running here, and why."""
    expects_failure: Span | None = None


class Step(NamedTuple):
    """One program of a pipeline."""

    words: list[str]
    redirects: list[tuple[str, str]]
    """Such as `("2>&", "1")`."""
    globs: frozenset[int]
    """The numbers of the words that a shell would expand."""


class Pipeline(NamedTuple):
    after: str
    """The operator before it: `;`, `&&` or `||`."""
    steps: list[Step]


@cache
def features() -> frozenset[str]:
    """Those that need no build to be known."""
    system = {"win32": "windows"}.get(sys.platform, sys.platform)
    vendor = {"linux": "unknown-linux-gnu", "darwin": "apple-darwin", "windows": "pc-windows-msvc"}.get(system, system)
    machine = {"amd64": "x86_64"}.get(machine := platform.machine().lower(), machine)
    return frozenset({f"system-{system}", f"target={machine}-{vendor}", *["shell"] * (system != "windows")})


def conditions_of(text: str) -> Conditions:
    """Raises `BadScript`."""
    conditions = Conditions()
    for found in _CONDITION.finditer(text):
        keyword, span = found[1], Span(found.start(1), found.end())
        for term in filter(None, (each.strip(" \t\\") for each in found[2].split(","))):
            try:
                holds = term == "*" or BooleanExpression.evaluate(term, features())
            except (ValueError, re.error) as error:
                raise BadScript(f"{keyword}: {str(error).partition(chr(10))[0]}") from None
            if keyword == "XFAIL":
                conditions = conditions._replace(expects_failure=span) if holds else conditions
            elif holds == (keyword == "UNSUPPORTED"):
                reason = f"it is unsupported with '{term}'" if holds else f"it requires the feature '{term}'"
                return Conditions((span, reason))
    return conditions


class Places(NamedTuple):
    file: Path
    folder: Path
    """The test's own, also where `file` is a copy."""
    scratch: Path

    def substituted(self, word: str) -> str:
        """Raises `Skipped`. It is done to words, so that a path may hold spaces and quotes."""
        values = {
            "s": self.file,
            "S": self.folder,
            "p": self.folder,
            "T": self.scratch,
            "t": self.scratch / "output.tmp",
        }

        def value(found: re.Match[str]) -> str:
            if found[1] or found[2] or found[0] == "%%":
                return (
                    str(values[found[1]]) if found[1] else {"pathsep": os.pathsep, "fs-sep": os.sep}.get(found[2], "%")
                )
            raise Skipped(f"only the suite's lit configuration knows {found[0]}")

        return _SUBSTITUTION.sub(value, word)


def _with_conditions_decided(command: str) -> str:
    if "%if" not in command:
        return command
    from lit.TestRunner import applySubstitutions  # it takes long to import

    (decided,) = applySubstitutions([command.replace("%%", _PERCENT)], [], dict.fromkeys(features(), True))
    return str(decided).replace(_PERCENT, "%%")


def _step(command: Any, places: Places) -> Step:
    redirects = [
        ("".join(map(str, reversed(operator))), places.substituted(str(target)))
        for operator, target in command.redirects
    ]
    globs = frozenset(at for at, word in enumerate(command.args) if not isinstance(word, str))
    return Step([places.substituted(str(word)) for word in command.args], redirects, globs)


def _pipelines(tree: Any, after: str, places: Places) -> Iterator[Pipeline]:
    if not isinstance(tree, Seq):
        yield Pipeline(after, [_step(each, places) for each in tree.commands])
    elif tree.op == "&":
        raise Skipped("it starts a program in the background")
    else:
        yield from _pipelines(tree.lhs, after, places)
        yield from _pipelines(tree.rhs, tree.op, places)


def pipelines_of(command: Command, places: Places) -> list[Pipeline]:
    """Raises `Skipped` and `BadScript`."""
    if has_open_quote(command.expanded):
        raise BadScript("a quote is not closed")
    try:
        decided = _with_conditions_decided(command.expanded)
        return list(_pipelines(ShParser(decided).parse(), ";", places)) if decided.strip() else []
    except IndexError:  # lit's lexer looks for what follows a last `>` or `|`
        raise BadScript("lit cannot read this command: it ends with an operator") from None
    except (ValueError, AssertionError) as error:
        raise BadScript(f"lit cannot read this command: {error}") from None

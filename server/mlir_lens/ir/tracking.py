"""Records what a rule reads outside its own op, so that an edit re-runs only the rules it can affect."""

from collections.abc import Hashable
from threading import get_ident
from typing import Final


class Unknowable(Exception):
    """A rule needs something that could not be read. It then has no verdict."""


class _Reads:
    __slots__ = ("log",)

    def __init__(self) -> None:
        self.log: list[Hashable] | None = None
        """A list only while a rule runs."""


READS: Final = _Reads()


def record(subject: Hashable) -> None:
    if (log := READS.log) is not None:
        log.append(subject)


READ_ONLY: Final = "the IR is read-only; change it through the builder of a pattern"
ONLOOKERS: Final[set[int]] = set()
"""The threads that are running a plug-in's code now."""


def require_no_onlooker() -> None:
    if get_ident() in ONLOOKERS:
        raise TypeError(READ_ONLY)

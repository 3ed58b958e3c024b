"""Records what a rule reads outside its own op, so that an edit re-runs only the rules it can affect."""

from collections.abc import Hashable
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

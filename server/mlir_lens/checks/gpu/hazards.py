"""What a rule reports."""

import re
from collections.abc import Callable
from typing import NamedTuple

from mlir_lens.ir import Operation, Value

Remark = tuple[Operation | Value, str]


class Repair(NamedTuple):
    title: str
    op: Operation
    rewrite: Callable[[str], str | None]
    """Takes the op's text up to its first region. None where that is spelled in a way that it cannot change."""
    is_certain: bool = False


class Hazard(NamedTuple):
    code: str
    op: Operation
    message: str
    notes: tuple[Remark, ...]
    repairs: tuple[Repair, ...] = ()


def replacing(pattern: str, replacement: str) -> Callable[[str], str | None]:
    """A rewrite of the first match."""

    def rewrite(text: str) -> str | None:
        changed, count = re.subn(pattern, lambda _: replacement, text, count=1)
        return changed if count else None

    return rewrite

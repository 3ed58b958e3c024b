"""What a rule reports."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from mlir_lens.ir import Operation, Value
from mlir_lens.ir.plugins import Plugin
from mlir_lens.targets import Chip

if TYPE_CHECKING:
    from mlir_lens.passes.plugins.builder import Pattern

Remark = tuple[Operation | Value, str]


class Repair(NamedTuple):
    title: str
    op: Operation
    rewrite: Callable[[str], str | None]
    """Takes the op's text up to its first region. None where that is spelled in a way that it cannot change."""
    is_certain: bool = False


class PatternRepair(NamedTuple):
    """A plug-in's. The pattern gets the op of the hazard."""

    title: str
    pattern: "Pattern"
    is_certain: bool
    plugin: Plugin


class Hazard(NamedTuple):
    code: str
    op: Operation
    message: str
    notes: tuple[Remark, ...]
    repairs: tuple[Repair, ...] = ()
    run: tuple[Operation, str] | None = None
    """A function that shows it in the simulator, with the flags for that."""
    is_said_once: bool = False
    """Several kernels or launches may lead to its op, which still gets only one warning of this code."""
    pattern_repairs: tuple[PatternRepair, ...] = ()


def replacing(pattern: str, replacement: str) -> Callable[[str], str | None]:
    """A rewrite of the first match."""

    def rewrite(text: str) -> str | None:
        changed, count = re.subn(pattern, lambda _: replacement, text, count=1)
        return changed if count else None

    return rewrite


def on_each(chips: Iterable[Chip], figure: Callable[[Chip], int]) -> str:
    return " and ".join(f"{figure(chip):,} on {chip.name}" for chip in chips)


def value_note(value: Value, number: object) -> Remark:
    return value, f"'{value.name}' is {number}"

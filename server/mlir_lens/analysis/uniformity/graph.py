"""The nodes that the analysis gives a divergence, and what each depends on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mlir_lens.analysis.uniformity.divergence import UNIFORM, Divergence
from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Block, Operation, Value


@dataclass(frozen=True, slots=True)
class Use:
    """A value as a block sees it. Threads that leave a loop at different times take different values out of it."""

    value: Value
    block: Block | None


@dataclass(frozen=True, slots=True)
class Choice:
    """Which way a branch or an op with regions goes, and how often."""

    op: Operation


@dataclass(frozen=True, slots=True)
class Branches:
    """Whether a thread that enters a region runs this block of it."""

    block: Block


@dataclass(frozen=True, slots=True)
class Reach:
    """Whether a thread that enters a function or launch runs this block, and how often."""

    block: Block


@dataclass(frozen=True, slots=True)
class Returned:
    function: Operation
    index: int


Node = Value | Use | Choice | Branches | Reach | Returned


class Rule(NamedTuple):
    """A node differs as much as `own` and its inputs do."""

    inputs: Sequence[Node] = ()
    own: Divergence = UNIFORM
    capped: Sequence[Node] = ()
    """Inputs that count only up to `Level.SUBGROUP`."""

    def edges(self) -> list[tuple[Node, Level]]:
        return [*((node, Level.LANE) for node in self.inputs), *((node, Level.SUBGROUP) for node in self.capped)]


def use(value: Value, user: Operation) -> Node:
    owner = value.raw_owner
    return value if (owner.block if isinstance(owner, Operation) else owner) is user.block else Use(value, user.block)


def uses(user: Operation, values: Sequence[Value] | None = None) -> list[Node]:
    """By default of all its operands."""
    return [use(value, user) for value in (user.operands if values is None else values)]

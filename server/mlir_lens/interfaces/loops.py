"""What decides whether a region or a successor runs, and how often."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from mlir_lens.ir import AffineMapAttr, IntegerSetAttr, Operation, Value
from mlir_lens.ir.hooks import Hook, Interface


class AffineBound(NamedTuple):
    """The largest result of a lower bound counts, and the smallest of an upper one."""

    map: AffineMapAttr
    operands: Sequence[Value]


class Counting(NamedTuple):
    first: Value | AffineBound
    end: Value | AffineBound
    step: Value | int
    is_unsigned: bool = False


class Running(Enum):
    ONCE = auto()
    ONE_REGION = auto()
    """Which one depends on its operands."""
    WHILE = auto()
    """Its first region hands on a condition and then values, which go to the second region or are the results."""


class Leaving(Enum):
    RETURN = auto()
    TRAP = auto()


CountedLoop: Hook[Callable[[Operation], Counting | None]] = Interface()
"""The first argument of its body counts. The others are those that `CarriedValues` gives."""
ParallelLoop: Hook[Callable[[Operation], Sequence[Counting]]] = Interface()
"""Its iterations may run in any order. The arguments of its body count, one for each dimension."""
RunsRegions: Hook[Running] = Interface()
Condition: Hook[Callable[[Operation], Value | IntegerSetAttr | None]] = Interface()
"""If it holds, the first region or successor runs, and else the second. A set applies to the op's operands."""
Cases: Hook[Callable[[Operation], Sequence[int]]] = Interface()
"""The values of its first operand for which the second and each further region or successor runs."""
Assumes: Hook[Callable[[Operation], Value]] = Interface()
"""A condition that holds in every correct run."""
Leaves: Hook[Leaving] = Interface()
"""How a terminator leaves its function."""
ReturnsFromRegions: Hook[bool] = Interface()
"""The function may be left from inside the regions of its ops."""


def counting_of(op: Operation) -> Counting | None:
    return count(op) if (count := CountedLoop.of(op.kind)) else None


def dimensions_of(op: Operation) -> Sequence[Counting]:
    """Of a counted or a parallel loop."""
    if counting := counting_of(op):
        return [counting]
    return count(op) if (count := ParallelLoop.of(op.kind)) else ()


def condition_of(op: Operation) -> Value | IntegerSetAttr | None:
    return condition(op) if (condition := Condition.of(op.kind)) else None


def is_return(op: Operation) -> bool:
    return Leaves.of(op.kind) is Leaving.RETURN


def has_unknown_condition(op: Operation) -> bool:
    """It should have one, but the answer has failed."""
    return Condition.of(op.kind) is not None and condition_of(op) is None

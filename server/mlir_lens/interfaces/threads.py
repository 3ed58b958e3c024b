"""How an op stands to the threads of a GPU: which id it reads, who must run it, and for whom it gives the same."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple, TypeVar

from mlir_lens.ir import Operation, Value
from mlir_lens.ir.hooks import Answers, Hook, Interface
from mlir_lens.syntax.context import context_of

_Answer = TypeVar("_Answer")

SHARED_SPACES = frozenset({"workgroup", "global"})
"""The memory that threads share."""


class Level(IntEnum):
    """A group of threads, the widest first. A value has the level of the widest group that agrees on it."""

    WORKGROUP = 0
    SUBGROUP = 1
    LANE = 2


class Id(Enum):
    THREAD = auto()
    BLOCK = auto()
    BLOCK_SIZE = auto()
    GRID_SIZE = auto()
    GLOBAL = auto()
    LANE = auto()
    SUBGROUP = auto()
    SUBGROUP_SIZE = auto()
    SUBGROUP_COUNT = auto()


class Register(NamedTuple):
    id: Id
    axis: int = 0


class Varying(Enum):
    """How a result differs among threads."""

    AS_OPERANDS = auto()
    AS_ADDRESS = auto()
    """It is loaded."""
    NEVER = auto()
    PER_SUBGROUP = auto()
    PER_LANE = auto()
    BROADCAST = auto()
    """One lane's operand, for the whole subgroup."""
    REDUCTION = auto()
    """One result for the subgroup, which also depends on who takes part."""
    SHUFFLE = auto()
    """As its operands do, but it comes from other lanes."""


class FromLane(NamedTuple):
    """A shuffle that is a broadcast where all lanes agree on `lane`."""

    value: Value
    lane: Sequence[Value]


class Written(NamedTuple):
    """An op as it is written."""

    text: str
    is_for_a_vendor: bool = False


class Known(NamedTuple):
    """What an answer may ask about other ops. It gets only valid ones, and is asked again when they change."""

    definition: Callable[[Value], Operation | None]
    symbol: Callable[[Operation, str], Operation | None]
    constant: Callable[[Value], int | None]
    most_lanes: int


Variation = Varying | FromLane | str
"""A string says why it is not known: `may leave some lanes out`."""

ThreadId: Hook[Register | Callable[[Operation, Known], Register | None]] = Interface()
"""The id or size that the op gives."""
Barrier: Hook[Callable[[Operation], Level | None]] = Interface()
"""The group whose threads all wait there. None where only some do, which the op names."""
BarrierText: Hook[Written] = Interface()
"""By dialect: the barrier of a workgroup, for all its memory, that suits code which uses the dialect."""
Orders: Hook[Callable[[Operation], Collection[str]]] = Interface()
"""Which of `SHARED_SPACES` a barrier orders, where not both. Any other op that answers makes no thread wait for
another: it is a fence, and names the memory that the next barrier orders besides its own."""
Collective: Hook[Callable[[Operation], Level | None]] = Interface()
"""The group whose threads compute it together and so must all run it, if any must."""
Varies: Hook[Varying | Callable[[Operation, int, Known], Variation | None]] = Interface()
"""For the result of that number. An id needs no answer."""
OnlyComputes: Hook[bool] = Interface()
"""By dialect: an op of it that touches no memory gives the same result for the same operands."""
MappedTo: Hook[Level] = Interface()
"""By an attribute in the `mapping` of a parallel loop: the group whose threads share an iteration."""
Intrinsic: Hook[Callable[[Operation], str | None]] = Interface()
"""For a call that the compiler provides: the name of the op that does the same, whether or not there is one."""


def intrinsic_name(op: Operation) -> str | None:
    return name_of(op) if (name_of := Intrinsic.of(op.kind)) else None


def _answer_for(hook: Hook[_Answer], op: Operation) -> _Answer | None:
    """A call to an intrinsic gets that of the op which does the same."""
    return context_of(op).hook(hook, name) if (name := intrinsic_name(op)) else hook.of(op.kind)


def register_read_by(op: Operation, known: Known) -> Register | None:
    answer = _answer_for(ThreadId, op)
    return answer(op, known) if callable(answer) else answer


def group_of(op: Operation) -> Level | None:
    """The threads that must all run it, if any must."""
    answer = _answer_for(Barrier, op) or _answer_for(Collective, op)
    return answer(op) if answer else None


def is_group_op(op: Operation) -> bool:
    return group_of(op) is not None


def spaces_ordered_by(op: Operation) -> Collection[str] | None:
    return answer(op) if (answer := _answer_for(Orders, op)) else None


def variation_of(op: Operation, result: int, known: Known) -> Variation | None:
    if answer := _answer_for(Varies, op):
        return answer(op, result, known) if callable(answer) else answer
    is_pure = OnlyComputes.of(op.kind) and op.has_trait("NoMemoryEffect") and not op.regions
    return Varying.AS_OPERANDS if is_pure else None


def name_ids(dialect: Answers, ids: Mapping[str, Id]) -> None:
    """Answers `ThreadId` for the ops of these names. Where the id has axes, `.x`, `.y` or `.z` follows the name."""
    for name, id in ids.items():
        has_axes = id not in (Id.LANE, Id.SUBGROUP, Id.SUBGROUP_SIZE, Id.SUBGROUP_COUNT)
        for axis, suffix in enumerate((".x", ".y", ".z") if has_axes else ("",)):
            dialect.implements(ThreadId, name + suffix)(Register(id, axis))

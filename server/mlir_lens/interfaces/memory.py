"""What an op does to memory: which elements it touches, what it allocates or views, and what effects it has."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from mlir_lens.ir import AffineMapAttr, Operation, Type, Value
from mlir_lens.ir.hooks import Hook, Interface

READ, WRITE, ALLOCATE, FREE = "MemoryRead", "MemoryWrite", "MemoryAllocate", "MemoryFree"
"""The kinds of effect. An op has those that its definition declares as traits of these names."""
EFFECTS = frozenset({READ, WRITE, ALLOCATE, FREE})


class Effect(NamedTuple):
    kind: str
    buffer: Value | None = None
    """None where it may be any."""


class Tile(NamedTuple):
    """A matrix as it lies in memory, with its rows `stride` elements apart."""

    rows: int
    columns: int
    stride: int | Value
    element_bits: int


class Access(NamedTuple):
    buffer: Value
    """A memref, or a pointer, which has no indices."""
    indices: Sequence[Value] = ()
    map: AffineMapAttr | None = None
    """Where there is one, the indices are its inputs."""
    reads: bool = True
    writes: bool = False
    is_atomic: bool = False
    stored: Value | None = None
    span: Sequence[int] | Tile = ()
    """How far it reaches from that element, as a length along each of the last dimensions or as a tile."""
    inside: Literal["all", "first", "none"] = "all"
    """Which of those elements must be inside the buffer."""
    is_by_each_lane: bool = True
    """False where the indices of some lanes are ignored."""
    lanes: int | None = None
    """Where only the first lanes of a subgroup give addresses, how many do."""
    mask: Value | None = None
    """A flag for each element of the span, row by row. This and the next two are for a `PartialAccess`."""
    is_clipped: bool = False
    """The elements beyond the end of a dimension are left out."""
    distances: Value | None = None
    """For each element of the span, how far it is from the first index, along the last dimension."""
    is_result: bool = True
    """False where the one result of an op that only reads this is something other than what it has read."""


class Part(NamedTuple):
    """A view with the strides of its source. It has the sizes that its type states, and else reaches to the end."""

    source: Value
    offsets: Sequence[Value] = ()
    """One for each dimension, or none."""


class Storage(Enum):
    STACK = auto()
    HEAP = auto()


Accesses = Callable[[Operation], Sequence[Access]]
Effects = Callable[[Operation], Collection[Effect] | None]

MemoryAccess: Hook[Callable[[Operation], Sequence[Access] | None]] = Interface()
"""The elements that a valid op reads and writes, or None where they are not known."""
PartialAccess: Hook[Accesses] = Interface()
"""The same for an op that may leave elements out or scatter them. Only who follows masks should ask."""
MemoryEffects: Hook[Effects] = Interface()
"""All the op's own, or None where they are not known. Needed where its definition does not say them exactly."""
View: Hook[Callable[[Operation, int], Value | None]] = Interface()
"""The operand whose memory the result of that number is. `ViewLikeOpInterface` says this of the first of each."""
ViewsPart: Hook[Callable[[Operation], Part | None]] = Interface()
"""For a `View` with one result: which elements it has."""
Allocation: Hook[Storage] = Interface()
"""The op's first result is new memory, which nothing else leads to."""
SizedByLaunch: Hook[bool] = Interface()
"""The op gives the workgroup memory whose size the launch states."""
OwnBuffers: Hook[Callable[[Operation], Mapping[str, Sequence[Value]]]] = Interface()
"""By a kernel or launch: the arguments of its body that are new `workgroup` and `private` memory."""
ShapeQuery: Hook[bool] = Interface()
"""The op tells something about a buffer, but nothing that leads to its memory."""
GlobalAddress: Hook[str] = Interface()
"""The attribute that names the symbol whose address the op gives."""
GlobalVariable: Hook[Callable[[Operation], Type]] = Interface()
"""What the symbol holds."""


def loads(buffer: str, indices: str | None = "indices", **facts: Any) -> Accesses:
    """An answer to `MemoryAccess`, from the names of operands. `facts` are further fields of the access."""
    return lambda op: [Access(op.operand(buffer), op.operand_group(indices) if indices else (), **facts)]


def stores(value: str, buffer: str, indices: str | None = "indices") -> Accesses:
    return lambda op: loads(buffer, indices, reads=False, writes=True, stored=op.operand(value))(op)


def updates(buffer: str, indices: str | None = "indices") -> Accesses:
    return loads(buffer, indices, writes=True, is_atomic=True)


def copies(source: str, target: str) -> Effects:
    """An answer to `MemoryEffects`, from the names of operands."""
    return lambda op: [Effect(READ, op.operand(source)), Effect(WRITE, op.operand(target))]

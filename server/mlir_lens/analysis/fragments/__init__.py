"""Which lane holds which element of a matrix. Each dialect's answers are in the module of its name, as `dialect`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from mlir_lens.ir import Operation, Type
from mlir_lens.ir.hooks import Hook, Interface, in_package

Place = tuple[int, ...]
"""A row and a column. Where an op works on several matrices at once, the number of one comes first."""


@dataclass(frozen=True, eq=False)
class Fragment:
    """A matrix that is spread over lanes. Make each one once, with `functools.cache`, since it keeps its table."""

    name: str
    """What the instruction set calls the matrix, such as "A"."""
    shape: Place
    element: Type
    """An integer type with a sign says how to extend it. The registers may be of any type: only their bits count."""
    lanes: int
    """Of a subgroup, or of several that follow each other."""
    positions: int
    """How many elements fit in the registers of one lane. The first has the lowest bits of the first register."""
    place_of: Callable[[int, int], Place | None]
    """From a lane and a position. It is None where that is unused. Several lanes may hold copies of one element."""

    @cached_property
    def places(self) -> list[list[Place | None]]:
        """By lane, then by position."""
        return [[self.place_of(lane, at) for at in range(self.positions)] for lane in range(self.lanes)]


_load = in_package(__name__)
Fragments: Hook[Callable[[Operation], Mapping[str, Fragment]]] = Interface(
    lambda dialect: _load("amd" if dialect in ("amdgpu", "rocdl") else dialect)
)
"""By the name of the operand or result that holds each. It is empty for a form whose layout we do not know."""


def fragments_of(op: Operation) -> Mapping[str, Fragment]:
    """For an op that verifies."""
    answer = Fragments.of(op.kind)
    return answer(op) if answer else {}

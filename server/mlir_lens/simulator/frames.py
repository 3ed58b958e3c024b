"""What lanes carry through a function."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from mlir_lens.ir import Operation, Region, Value
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Datum, merged


class Arrivals:
    """Lanes that have come to one place by different ways, and what they have brought."""

    def __init__(self) -> None:
        self.lanes: Array | None = None
        self.values: list[Datum] = []

    def add(self, lanes: Array, values: Sequence[Datum]) -> None:
        if not lanes.any():
            return
        if self.lanes is None:
            self.lanes, self.values = lanes, list(values)
        else:
            self.lanes = self.lanes | lanes
            self.values = [merged(lanes, new, old) for new, old in zip(values, self.values, strict=True)]


@dataclass
class Frame:
    values: dict[Value, Datum] = field(default_factory=dict)
    returned: Arrivals = field(default_factory=Arrivals)
    stack: list[int] = field(default_factory=list)
    """The addresses to free at its end."""
    depth: int = 0
    body: Region | None = None
    caller: "tuple[Frame, Operation] | None" = None

    def with_callers(self) -> Iterator["Frame"]:
        yield self
        if self.caller:
            yield from self.caller[0].with_callers()

    def copy(self) -> "Frame":
        """For lanes that go on later. It has copies of its callers, and nothing to free."""
        caller = self.caller and (self.caller[0].copy(), self.caller[1])
        return Frame(dict(self.values), depth=self.depth, body=self.body, caller=caller)

    def take_in(self, lanes: Array, other: "Frame") -> None:
        """Gives these lanes the values that they have in a frame with the same callers."""
        for own, theirs in zip(self.with_callers(), other.with_callers(), strict=True):
            for value, datum in theirs.values.items():
                if (held := own.values.setdefault(value, datum)) is not datum:
                    own.values[value] = merged(lanes, datum, held)

"""Where dialects register the rules that their definitions cannot express.

A rule yields what is wrong, and only the first thing counts, so a rule may rely on all that comes before it:
the op's declared constraints, its traits, and the earlier rules.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from mlir_lens.ir import Attribute, Block, Operation, Value
from mlir_lens.syntax.hooks import Registry
from mlir_lens.text.diagnostics import Severity

_Rule = TypeVar("_Rule")

Place = Operation | Value | Block


class Fault(NamedTuple):
    message: str
    at: Operation | Block | None = None
    """What to blame, where that is not the op being verified."""
    notes: tuple[tuple[Place | None, str], ...] = ()
    """A note with no place is shown at the fault."""
    is_plain: bool = False
    """Whether the message stands without `'name' op` before it."""
    severity: Severity = Severity.ERROR
    code: str | None = None


Faults = Iterator[str | Fault]


def plain(message: str, at: Operation | Block | None = None, notes: tuple[tuple[Place | None, str], ...] = ()) -> Fault:
    return Fault(message, at, notes, is_plain=True)


class Rules(Generic[_Rule]):
    """`@rules("a", "b")` adds a rule for each name."""

    total = 0
    """How many there are of every kind. It grows as dialects are loaded."""

    def __init__(self) -> None:
        self.by_name: defaultdict[str, list[_Rule]] = defaultdict(list)

    def __call__(self, *names: str) -> Callable[[_Rule], _Rule]:
        def register(rule: _Rule) -> _Rule:
            for name in names:
                self.by_name[name].append(rule)
            Rules.total += 1
            return rule

        return register

    def of(self, name: str) -> Sequence[_Rule]:
        return self.by_name.get(name, ())


verifies: Rules[Callable[[Operation], Faults]] = Rules()
"""By the name of an op, or of a trait or interface."""
verifies_last: Rules[Callable[[Operation], Faults]] = Rules()
"""The same, for what MLIR checks after an op's own rules: its regions, and the symbols that it uses."""
verifies_child: Rules[Callable[[Operation], Faults]] = Rules()
"""By the name of a parent: for each op directly inside it."""
verifies_attribute: Rules[Callable[[Operation, Attribute], Faults]] = Rules()
"""By the name of a dialect's attribute, such as `gpu.container_module`, on whatever op carries it.

The rules under a dialect's own name are for those of its attributes that have none.
"""
advises: Rules[Callable[[Operation], Faults]] = Rules()
"""By the name of an op: warnings and hints about one that is valid."""
forwards: Registry[Callable[[Operation, int], Sequence[Value]]] = Registry()
"""The operands that a branch passes to the successor with that index."""
accepts_results: Registry[Callable[[Operation, Sequence[object]], bool]] = Registry()
"""Whether an op's result types go with the inferred ones, where they need not be equal."""

OPEN_DIALECTS: set[str] = set()
"""Those that allow ops which they do not define."""

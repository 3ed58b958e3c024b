"""Which atomics a kernel may act upon.

One whose value changes nothing that a thread does next could have come at any other turn. So what it happens to acquire
in this run must hide no race.
"""

from typing import NamedTuple

from mlir_lens.analysis.calls import run_by
from mlir_lens.analysis.control_flow import closure
from mlir_lens.analysis.effects import accesses_of
from mlir_lens.ir import Operation


class AtomicUses(NamedTuple):
    ignored: frozenset[Operation] = frozenset()
    has_others: bool = False
    """If not, most releases need no record."""

    def is_acted_upon(self, op: Operation) -> bool:
        return op not in self.ignored and bool(users_of(op))


def users_of(op: Operation) -> list[Operation]:
    return [user for result in op.results for user in result.users]


def only_computes(op: Operation) -> bool:
    return op.has_trait("NoMemoryEffect") and not op.regions and not op.has_trait("IsTerminator")


def _only_stores(op: Operation) -> bool:
    return bool(accesses := accesses_of(op)) and not any(each.reads for each in accesses)


def atomic_uses_in(kernel: Operation) -> AtomicUses:
    ops = [op for function in run_by(kernel) for op in function.walk()]
    if not (atomics := {op for op in ops if any(each.is_atomic for each in accesses_of(op))}):
        return AtomicUses()
    outputs = [each for each in kernel.regions[0].entry.arguments if all(map(_only_stores, each.users))]
    harmless = {op for op in ops if _only_stores(op) and all(each.buffer in outputs for each in accesses_of(op))}

    def sources(op: Operation) -> list[Operation]:
        return [source for operand in op.operands if (source := operand.defining_op)]

    acting = [source for op in ops if op not in harmless and not only_computes(op) for source in sources(op)]
    needed = atomics.intersection(closure(acting, sources))
    return AtomicUses(frozenset(atomics - needed), bool(needed))

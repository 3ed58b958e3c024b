"""How a rewrite of the user's own text differs from one of mlir-opt's passes."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from mlir_lens.ir import Operation


@dataclass(frozen=True)
class Policy:
    keeps_source_ops: bool = False
    """The user still wants each op and block that they wrote, so none is dropped, merged or hoisted, and an unused
    result is computed too."""
    is_for_reading: bool = False
    """The user will read and keep the result, so names and comments stay where they belong, and the code is the
    shortest that we know rather than mlir-opt's spelling."""
    is_last_pass: bool = False
    """Nothing runs afterwards, so what mlir-opt leaves to another pass is lowered now, or refused."""
    mends_upstream: bool = False
    """Nobody compares the result with mlir-opt's, so where that is wrong, or the target rejects it, ours differs."""
    chosen: frozenset[Operation] | None = None
    """Only these ops are lowered. The others keep their types, so casts bridge the edges, each before its user."""

    @property
    def lowers_single_ops(self) -> bool:
        return self.chosen is not None

    def only_for(self, ops: Iterable[Operation]) -> "Policy":
        return replace(self, chosen=frozenset(ops))


AS_UPSTREAM = Policy()
IN_PLACE = Policy(keeps_source_ops=True, is_for_reading=True, is_last_pass=True, mends_upstream=True)

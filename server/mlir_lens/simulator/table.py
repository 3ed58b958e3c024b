"""What ops mean. Upstream's answers are in `semantics`, and load when an op of their dialect first runs."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Answers, Hook, in_package

Meaning = Callable[..., Any]
"""Takes the op, the machine and what its operands hold. Gives what its result holds, or a list for several.

For a terminator with successors it gives a `Jump` for each. Any other terminator without a meaning leaves its region
with its operands.
"""
_Meaning = TypeVar("_Meaning", bound=Meaning)

_load = in_package(f"{__package__}.semantics")


def _answers_for(dialect: str) -> list[Answers]:
    return [*_load("common"), *_load(dialect)]


Semantics: Hook[Meaning] = Hook(_answers_for)
Resumes: Hook[Meaning] = Hook(_answers_for)
"""For lanes that have waited inside an op's region. Takes the op, the machine, the region and what it has now yielded.

Runs what is left of the op, and gives its results.
"""
OnlyPrints: Hook[Callable[[Operation], bool]] = Hook(_answers_for)
"""Whether the op does nothing with its operands but print them."""


class SimulatedDialect(Dialect):
    def runs(self, *names: str) -> Callable[[_Meaning], _Meaning]:
        return self.implements(Semantics, *names)  # type: ignore[return-value]

    def resumes(self, *names: str) -> Callable[[_Meaning], _Meaning]:
        return self.implements(Resumes, *names)  # type: ignore[return-value]

    def prints_values(self, name: str) -> Callable[[_Meaning], _Meaning]:
        """As `runs`, for an op that only prints."""
        self.implements(OnlyPrints, name)(lambda op: True)
        return self.runs(name)

    def runs_each(self, prefix: str, meanings: Mapping[str, Meaning]) -> None:
        """A key has one name, or several with spaces between them."""
        for names, meaning in meanings.items():
            self.runs(*(prefix + name for name in names.split()))(meaning)

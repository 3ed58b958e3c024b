"""What is known about how a value differs among threads."""

from typing import NamedTuple

from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Operation, Value


class Cause(NamedTuple):
    place: Operation | Value
    predicate: str
    """Follows the name of the place: `differs for each lane`."""

    @property
    def subject(self) -> str:
        return self.place.name


class Divergence(NamedTuple):
    """Its level lies between `evidence` and `bound`."""

    evidence: Level = Level.WORKGROUP
    bound: Level = Level.WORKGROUP
    cause: Cause | None = None
    """Of the evidence."""
    doubt: Cause | None = None
    """Of the bound."""
    parameters: frozenset[tuple[Value, Level]] = frozenset()
    """It also differs as these arguments of its function do, each up to a level. The caller decides that."""

    def joined(self, other: "Divergence", cap: Level = Level.LANE) -> "Divergence":
        """`other` counts only up to `cap`. Where it adds nothing, this is the same object."""
        evidence, bound = min(other.evidence, cap), min(other.bound, cap)
        found = self
        if evidence > self.evidence:
            found = found._replace(evidence=evidence, cause=other.cause)
        if bound > self.bound:
            found = found._replace(bound=bound, doubt=other.doubt)
        if other.parameters and cap:
            parameters = {(parameter, min(level, cap)) for parameter, level in other.parameters}
            if not parameters <= self.parameters:
                found = found._replace(parameters=self.parameters | parameters)
        return found

    @property
    def level(self) -> Level | None:
        """The narrowest group that is known to agree, or `LANE`. None where that is unknown."""
        bound = max([self.bound, *(level for _, level in self.parameters)])
        return bound if bound < Level.LANE or self.evidence is Level.LANE else None

    def ordered_parameters(self) -> list[tuple[Value, Level]]:
        return sorted(self.parameters, key=lambda entry: (entry[0].index, entry[1]))


UNIFORM = Divergence()


def differing(level: Level, place: Operation | Value) -> Divergence:
    cause = Cause(place, "differs for each lane" if level is Level.LANE else "differs between subgroups")
    return Divergence(level, level, cause, cause) if level else UNIFORM


def unknown(place: Operation | Value, predicate: str = "is not followed", bound: Level = Level.LANE) -> Divergence:
    return Divergence(Level.WORKGROUP, bound, None, Cause(place, predicate))

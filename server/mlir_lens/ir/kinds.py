"""What all ops of one name share, as far as the IR itself needs it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Final, Literal, NamedTuple, TypeVar

from mypy_extensions import mypyc_attr

from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.interning import Attribute
from mlir_lens.releases import BASE

_Answer = TypeVar("_Answer")

Arity = Literal["one", "optional", "variadic", "nested"]
"""How many values a named group holds. A nested group is a list of lists."""

NO_ATTRIBUTES: Final[Mapping[str, Attribute]] = MappingProxyType({})
OPERAND_SEGMENTS = "operandSegmentSizes"
RESULT_SEGMENTS = "resultSegmentSizes"
MAY_HAVE_GRAPH_REGIONS = "MayHaveGraphRegions"
"""A trait of our own, for a project's op whose C++ decides that."""
UNREGISTERED_PROPERTIES = ""
"""Where an op of an unknown dialect keeps its `<{...}>`. No attribute can have this name."""


class Group(NamedTuple):
    name: str
    arity: Arity


class Groups:
    """The named groups among an op's operands, results, regions or successors."""

    def __init__(self, groups: Sequence[Group] = ()) -> None:
        self.all = tuple(groups)
        self.index = {group.name: at for at, group in enumerate(groups)}
        self.dropped: Collection[str] = ()
        """Upstream's optional groups that a project's own definition lacks. They count as empty."""
        self._first_variable = next((at for at, group in enumerate(groups) if group.arity != "one"), len(groups))
        self.variable_count = sum(group.arity != "one" for group in groups)

    def sizes(self, total: int, segments: Sequence[int] | None) -> Sequence[int]:
        """Without recorded segments, the variable groups share what is left equally."""
        if segments is not None:
            return segments
        share = (total - len(self.all) + self.variable_count) // (self.variable_count or 1)
        return [1 if group.arity == "one" else share for group in self.all]

    def range_of(self, name: str, total: int, segments: Sequence[int] | None = None) -> slice:
        if name in self.dropped:
            return slice(0)
        at = self.index[name]
        if segments is None and at < self._first_variable:
            return slice(at, at + 1)
        sizes = self.sizes(total, segments)
        start = sum(sizes[:at])
        return slice(start, start + sizes[at])


@mypyc_attr(allow_interpreted_subclasses=True)
class OpKind:
    """As it stands, the kind of an op that no dialect defines."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.is_registered = False
        self.release = BASE
        """That of its definition."""
        self.hook_name = name
        """What upstream's answers are found by. Empty for a project's own definition, which they may not fit."""
        self.upstream: OpKind | None = None
        """For a project's own definition: the one that it replaces, if it still has the parts of that."""
        self.dialect = name.partition(".")[0]
        self.traits: frozenset[str] = frozenset()
        """Traits and interfaces, such as `IsTerminator` and `FunctionOpInterface`."""
        self.operands = self.results = self.regions = self.successors = Groups()
        self.inherent: frozenset[str] = frozenset()
        """The attributes that the generic form prints as properties."""
        self.enum_properties: frozenset[str] = frozenset()
        """Those of them that MLIR holds as a number, and not as an attribute."""
        self.defaults = NO_ATTRIBUTES
        self.implied = NO_ATTRIBUTES
        """Every attribute's default, which the custom form leaves out."""
        self.default_dialect = ""
        """The one whose ops need no prefix in its regions."""
        self.known_answers: dict[Hook[Any], Sequence[Any]] = {}
        """What `hooks` has given."""

    def hooks(self, hook: Hook[_Answer]) -> Sequence[_Answer]:
        """The answers for its name, then for its traits, then for its dialect."""
        return ()

    @property
    def printer(self) -> Callable[..., None] | None:
        """Takes a printer and the op, and writes what follows its name. None where it has only the generic form."""
        return None

    def attribute_complaints(self, attributes: Mapping[str, Attribute]) -> Iterator[str]:
        """About those that do not satisfy their constraints."""
        return iter(())

    def enum_case(self, name: str, attribute: Attribute) -> str:
        """The keyword of an enum attribute. Flags are joined as the enum spells them."""
        raise KeyError(f"{self.name} has no enum attribute {name}")


def answers_of(kind: OpKind, hook: Hook[_Answer]) -> Sequence[_Answer]:
    """The same as `kind.hooks`. Compiled code gets it without a call into Python."""
    answers = kind.known_answers.get(hook)
    return kind.hooks(hook) if answers is None else answers

"""Where the contents of tensors come from and go to. None of this depends on which operands are copied."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.transforms.bufferize.model import Alias, Model, Use, model_of, owner_of, tensor_uses, uses_of
from mlir_lens.passes.transforms.bufferize.options import Options


class Summary(NamedTuple):
    """What a function does with its tensors, by the positions of arguments and results."""

    read: frozenset[int]
    written: frozenset[int]
    aliased: Sequence[Sequence[int]]
    """For each argument, the results that may share its buffer."""
    equivalent: dict[int, int]
    """For a result, the argument whose buffer it always is."""
    read_only: frozenset[int] = frozenset()
    """The results that may be a constant, or share a buffer with another result."""


class Partition:
    """Disjoint sets of values."""

    def __init__(self) -> None:
        self._sets: dict[Value, list[Value]] = {}

    def members(self, value: Value) -> list[Value]:
        """The first stands for them all."""
        return self._sets.setdefault(value, [value])

    def are_together(self, one: Value, other: Value) -> bool:
        return self.members(one) is self.members(other)

    def join(self, one: Value, other: Value) -> None:
        smaller, larger = sorted((self.members(one), self.members(other)), key=len)
        if smaller is not larger:
            larger += smaller
            self._sets.update(dict.fromkeys(smaller, larger))


class Flow:
    """It remembers its answers, so it holds only until the IR changes."""

    def __init__(self, root: Operation, options: Options, summaries: dict[Operation, Summary]) -> None:
        self.root = root
        self.options = options
        self.summaries = summaries
        self.equivalents = Partition()
        """The values that are sure to be one buffer. It is filled once the copies are decided."""
        self._is_read: dict[Value, bool] = {}
        self._is_definition: dict[Value, bool] = {}
        self._sources: dict[Value, list[Use]] = defaultdict(list)
        for op in root.walk():
            for use in tensor_uses(op):
                for alias in self.aliases(use):
                    self._sources[alias.value].append(use)

    def model(self, op: Operation) -> Model:
        return model_of(op, self.options)

    def reads(self, use: Use) -> bool:
        return self.model(use.op).reads(use, self)

    def writes(self, use: Use) -> bool:
        return self.model(use.op).writes(use, self)

    def aliases(self, use: Use) -> Sequence[Alias]:
        return self.model(use.op).aliases(use, self)

    def is_writable(self, value: Value) -> bool:
        return self.model(owner_of(value)).is_writable(value, self)

    def sources(self, value: Value) -> list[tuple[Use, Alias]]:
        """The operands whose buffer it may share."""
        return [
            (use, each) for use in self._sources.get(value, ()) for each in self.aliases(use) if each.value is value
        ]

    def is_read(self, value: Value) -> bool:
        """Directly, or through a view."""
        if value not in self._is_read:
            self._is_read[value] = self._has_reader(value)
        return self._is_read[value]

    def _has_reader(self, value: Value) -> bool:
        pending, seen = [value], {value}
        while pending:
            for use in uses_of(pending.pop()):
                if self.reads(use):
                    return True
                if not self.writes(use):
                    views = [alias.value for alias in self.aliases(use) if alias.value not in seen]
                    if any(map(self._is_read.get, views)):
                        return True
                    seen.update(views)
                    pending += views
        return False

    def needs_contents(self, use: Use) -> bool:
        if self.reads(use):
            return True
        return not self.writes(use) and any(self.is_read(alias.value) for alias in self.aliases(use))

    def trace(
        self, start: Value, stops: Callable[[Value], bool], follows: Callable[[Use, Alias], bool] | None = None
    ) -> tuple[list[Value], list[Value]]:
        """Goes back through aliases. Gives the values at which it has stopped, and those that lead no further."""
        found, ends, pending, seen = [], [], [start], {start}
        while pending:
            if stops(value := pending.pop()):
                found.append(value)
                continue
            earlier = [use.value for use, alias in self.sources(value) if not follows or follows(use, alias)]
            if not earlier:
                ends.append(value)
            pending += (new := [each for each in dict.fromkeys(earlier) if each not in seen])
            seen.update(new)
        return found, ends

    def definitions(self, value: Value) -> list[Value]:
        """The values that gave it its contents. None, if those are undefined."""
        return self.trace(value, self.is_definition)[0]

    def is_definition(self, value: Value) -> bool:
        if value not in self._is_definition:
            self._is_definition[value] = self._gives_contents(value)
        return self._is_definition[value]

    def _gives_contents(self, value: Value) -> bool:
        if (op := value.defining_op) is None:
            return True
        if not (uses := self._sources.get(value)):
            return self.model(op).has_contents(op)
        if any(map(self.writes, uses)):
            return True

        def is_inside(each: Value) -> bool:
            return op is (owner := owner_of(each)) or op in owner.ancestors()

        yielded: Iterable[Value] = (use.value for use in uses if use.op is not op)
        return any(
            self.trace(each, lambda at: is_inside(at) and self.is_definition(at), lambda _, to: is_inside(to.value))[0]
            for each in yielded
        )

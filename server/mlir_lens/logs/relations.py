"""What a log as a whole tells about its dumps: which may be of different ops, though their names agree."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from pathlib import Path

from mlir_lens.logs.headers import Identity
from mlir_lens.logs.index import Dump
from mlir_lens.logs.printout import Part, Printout

Reader = Callable[[Dump], Printout]


def _paths(part: Part, symbol: str | None, outer: tuple[str, ...]) -> list[tuple[str, ...]]:
    if part.identity.is_function:
        return [outer] if part.identity.symbol == symbol else []
    outer += (part.identity.symbol,) if part.identity.symbol else ()
    return [path for inner in part.parts for path in _paths(inner, symbol, outer)]


class Relations:
    def __init__(self, dumps: Sequence[Dump], read: Reader) -> None:
        self._dumps, self._read = dumps, read
        self._modules = [dump for dump in dumps if dump.is_module]
        self._nested: dict[Identity, bool] = {}
        self._homes: dict[str | None, tuple[Part, list[tuple[str, ...]]] | None] = {}
        self._turns: dict[Dump, Hashable] = {}

    @cached_property
    def run_length(self) -> int:
        """The number of dumps of one run of the compiler, where the same run has been appended again."""
        dumps = self._dumps
        sizes = [(dump.header, dump.printed, dump.end - dump.start) for dump in dumps]
        for length in range(2, len(dumps) // 2 + 1):
            if len(dumps) % length == 0 and all(
                sizes[at][:2] == sizes[at % length][:2] and (sizes[at] == sizes[at % length] or (at + 1) % length == 0)
                for at in range(length, len(dumps))
            ):
                states = {size for dump, (_, _, size) in zip(dumps[:length], sizes, strict=False) if dump.is_module}
                if len(states) > 1 and dumps[0].text() == dumps[length].text():
                    return length
        return len(dumps)

    def is_nested(self, identity: Identity) -> bool:
        """Whether any dump shows such an op within another."""
        if identity not in self._nested:
            roots = (self._read(dump).root for dump in reversed(self._dumps) if not dump.printed.is_function)
            parts = (part for root in roots for inner in root.parts for part in inner.walk())
            self._nested[identity] = any(part.identity == identity for part in parts)
        return self._nested[identity]

    def homes(self, symbol: str | None) -> tuple[Part, list[tuple[str, ...]]] | None:
        """Where several functions have that name: the outermost module, and the names of the ops around each."""
        if symbol not in self._homes:
            found = ((root, _paths(root, symbol, ())) for root in self._ends if symbol is not None)
            self._homes[symbol] = next((each for each in found if len(each[1]) > 1), None)
        return self._homes[symbol]

    @cached_property
    def _ends(self) -> list[Part]:
        return [self._read(dump).root for dump in self._modules[-1:] + self._modules[:1]]

    def turn_of(self, dump: Dump) -> Hashable:
        """The same for the dumps of one of the functions in `homes`. None where threads have mixed them."""
        if self._dumps[0].file is not self._dumps[-1].file:
            return dump.file.path and dump.file.path.parent
        if dump not in self._turns and (homes := self.homes(dump.printed.symbol)):
            ends = [each.number for each in self._modules if each.printed == homes[0].identity]
            start = max((number for number in ends if number < dump.number), default=0)
            end = min((number for number in ends if number > dump.number), default=len(self._dumps))
            run = [other for other in self._dumps[start:end] if other.printed == dump.printed]
            passes, length = [other.header for other in run], len(run) // len(homes[1])
            is_in_turn = passes == passes[:length] * len(homes[1])
            self._turns.update((other, at // length if is_in_turn else None) for at, other in enumerate(run))
        return self._turns.get(dump)

    def owners(self, dump: Dump) -> tuple[str, ...] | None:
        """The names of the ops around one of the functions in `homes`, where its turn or its folder tells."""
        paths = homes[1] if (homes := self.homes(dump.printed.symbol)) else []
        if isinstance(turn := self.turn_of(dump), Path):
            return next((path for path in paths if path and turn.parent.name == f"builtin_module_{path[-1]}"), None)
        return paths[turn] if isinstance(turn, int) else None

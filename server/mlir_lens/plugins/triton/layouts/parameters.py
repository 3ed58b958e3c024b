"""The parameters of a layout attribute, checked for their kinds."""

from collections.abc import Callable

from mlir_lens.api import Refusal
from mlir_lens.plugins.triton.layouts.encoding import Distributed, Encoding
from mlir_lens.plugins.triton.layouts.tiles import Bases, Index, Tile
from mlir_lens.plugins.triton.notation import Parameter, Written

MAX_RANK = 8
MAX_LIST = 32
MAX_NUMBER = 2**30

PLAIN_BASES = "the bases other than zero must be 1, 2, 4 and so on along each axis, each once"

_NEVER_NEGATIVE = ("sizePerThread", "threadsPerWarp", "warpsPerCTA", "order", "dim", "opIdx")
_OLD_CLUSTER = ("CTAsPerCGA", "CTASplitNum", "CTAOrder")
CLUSTER = ("CGALayout", *_OLD_CLUSTER)


class Mistake(Refusal):
    """Triton rejects this. A plain `Refusal` says only that we do not know."""

    def __init__(self, reason: str, code: str = "invalid-layout", *, needs_use: bool = False) -> None:
        """With `needs_use`, Triton only notices once one of its own ops has the type."""
        super().__init__(reason)
        self.code, self.needs_use = code, needs_use


def is_power_of_two(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


class Parameters:
    def __init__(self, written: Written, decode: Callable[[Written], Encoding], name: str = "") -> None:
        self.name = name or f"#{written.name}"
        self._values = dict(written.parameters)
        self._decode = decode
        if len(self._values) < len(written.parameters):
            raise Refusal(f"{self.name} has a parameter twice")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def allow(self, *keys: str) -> None:
        """Call it first: a parameter that we do not know may change what the others mean."""
        for key in self._values:
            if key not in keys:
                raise Refusal(f"{self.name} has the parameter {key[:40]!r}, which we do not know")

    def unknown(self, key: str) -> Refusal:
        return Refusal(f"{self.name} has a value of {key} that we do not know")

    def _get(self, key: str, default: Parameter | None = None) -> Parameter:
        if (value := self._values.get(key, default)) is None:
            raise Refusal(f"{self.name} lacks {key}")
        return value

    def _number(self, key: str, value: Parameter) -> int:
        if type(value) is int and value < 0 and key in _NEVER_NEGATIVE:
            raise Mistake(f"{key} cannot have a negative number")
        if type(value) is not int or value < 0:
            raise self.unknown(key)
        if value > MAX_NUMBER:
            raise Refusal(f"{key} is above {MAX_NUMBER}")
        return value

    def _list(self, key: str, value: Parameter, limit: int) -> tuple[Parameter, ...]:
        if not isinstance(value, tuple):
            raise self.unknown(key)
        if len(value) > limit:
            raise Refusal(f"{key} has a list of more than {limit} entries")
        return value

    def _index(self, key: str, value: Parameter) -> Index:
        if value == ():
            raise self.unknown(key)
        return tuple(self._number(key, entry) for entry in self._list(key, value, MAX_RANK))

    def number(self, key: str, default: int | None = None, among: tuple[int, ...] = ()) -> int:
        number = self._number(key, self._get(key, default))
        if among and number not in among:
            raise self.unknown(key)
        return number

    def power_of_two(self, key: str) -> int:
        if not is_power_of_two(number := self.number(key)):
            raise self.unknown(key)
        return number

    def flag(self, key: str, default: bool | None = None) -> bool:
        if not isinstance(value := self._get(key, default), bool):
            raise self.unknown(key)
        return value

    def numbers(self, key: str, default: Index | None = None) -> Index:
        return self._index(key, self._get(key, default))

    def sizes(self, key: str, default: Index | None = None, *, needs_use: bool = True) -> Index:
        if not all(map(is_power_of_two, sizes := self.numbers(key, default))):
            raise Mistake(f"each entry of {key} must be a power of two, but it is {list(sizes)}", needs_use=needs_use)
        return sizes

    def order(self, key: str = "order") -> Index:
        order = self.numbers(key)
        if sorted(order) != list(range(len(order))):
            raise Mistake(f"{key} must name each axis from 0 to {len(order) - 1} once, but is {list(order)}")
        return order

    def bases(self, key: str, default: Bases | None = None) -> Bases:
        return tuple(self._index(key, basis) for basis in self._list(key, self._get(key, default), MAX_LIST))

    def dictionary(self, key: str) -> "Parameters":
        if not isinstance(value := self._get(key), Written) or value.name:
            raise self.unknown(key)
        return Parameters(value, self._decode, f"{key} of {self.name}")

    def parent(self) -> Distributed:
        value = self._get("parent")
        if not isinstance(value, Written):
            raise self.unknown("parent")
        if not isinstance(parent := self._decode(value), Distributed):
            raise Mistake(f"the parent of {self.name} cannot be a layout for workgroup memory")
        return parent

    def cluster(self, rank: int) -> Bases:
        """For each bit of a workgroup's number, the step that it takes, in units of one workgroup's part."""
        if any(key in self for key in _OLD_CLUSTER):
            return self._old_cluster(rank)
        bases = self.bases("CGALayout", ())
        if any(len(basis) != rank for basis in bases):
            raise Mistake(f"each entry of CGALayout must have the layout's rank, {rank}")
        if not Tile.spanning(rank, block=bases).is_plain():
            raise Mistake(f"in CGALayout, {PLAIN_BASES}")
        return bases

    def _old_cluster(self, rank: int) -> Bases:
        counts, splits, order = self.sizes("CTAsPerCGA"), self.sizes("CTASplitNum"), self.numbers("CTAOrder")
        if "CGALayout" in self or not len(counts) == len(splits) == rank or sorted(order) != list(range(rank)):
            raise self.unknown("CTAsPerCGA, CTASplitNum or CTAOrder")
        tile = Tile(rank)
        for axis in order:
            if splits[axis] > counts[axis]:
                raise self.unknown("CTASplitNum")
            tile.spread("block", axis, splits[axis])
            tile.repeat("block", counts[axis] // splits[axis])
        return tuple(tile.bases["block"])


Reader = Callable[[Parameters], Encoding]

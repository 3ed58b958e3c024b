"""Finds the arguments of a lowered kernel that together were one memref."""

from collections.abc import Sequence
from itertools import takewhile
from math import prod
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.ir import Operation, Value

_POINTERS = 2


class Descriptor(NamedTuple):
    arguments: Sequence[Value]
    """The allocated and the aligned pointer, the offset, the sizes and the strides."""
    may_hold_others: bool = False
    """Its rank is a guess, and what would be its last stride is read: these may be integers that follow a memref."""

    @property
    def pointer(self) -> Value:
        return self.arguments[1]

    @property
    def rank(self) -> int:
        return (len(self.arguments) - _POINTERS) // 2

    def may_be_any(self, argument: Value) -> bool:
        return self.may_hold_others and argument in self.arguments[-self.rank :]

    def number(self, argument: Value, shape: Sequence[int]) -> int:
        """What one of the integers is for a buffer without gaps."""
        numbers = [0, *shape, *(prod(shape[at + 1 :]) for at in range(self.rank))]
        return numbers[argument.index - self.pointer.index - 1]


def _packs(user: Operation) -> bool:
    return any(ir.is_dialect_type(type, "llvm.struct") for type in user.result_types)


def _is_read(argument: Value) -> bool:
    return not all(map(_packs, argument.raw_users))


def _rank_in_struct(pointer: Value) -> int | None:
    for user in filter(_packs, pointer.raw_users):
        members = list(user.results[0].typed(ir.DialectType)["body"] or ())
        if len(members) == 3:
            return 0
        if len(members) == 5 and ir.is_dialect_type(members[3], "llvm.array"):
            return int(members[3]["numElements"])
    return None


def descriptors_of(function: Operation) -> dict[Value, Descriptor]:
    """By each of their arguments. The first pointer of one is only there to be freed, so a kernel does not read it."""
    arguments, found = list(function.regions[0].entry.raw_arguments), dict[Value, Descriptor]()
    for at, first in enumerate(arguments[:-_POINTERS]):
        if (
            not ir.is_dialect_type(first.type, "llvm.ptr")
            or arguments[at + 1].type is not first.type
            or _is_read(first)
        ):
            continue
        following = arguments[at + _POINTERS :]
        count = len(list(takewhile(lambda each: each.type is following[0].type, following)))  # noqa: B023
        stated = _rank_in_struct(arguments[at + 1])
        rank = (count - 1) // 2 if stated is None else stated
        if isinstance(following[0].type, ir.IntegerType) and 1 + 2 * rank <= count:
            own = arguments[at : at + _POINTERS + 1 + 2 * rank]
            descriptor = Descriptor(own, stated is None and rank > 0 and _is_read(own[-1]))
            found |= dict.fromkeys(descriptor.arguments, descriptor)
    return found

"""Moves the results of ops whose rounding is left to the target, to find how far that alone moves what follows."""

import numpy as np

from mlir_lens.ir import Operation, Type
from mlir_lens.simulator import numbers
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.values import Lanes

MARGIN = 2
"""A few trials do not find the worst case, so a result may stray this many times as far as it does in them."""
_FUNCTION_EPSILONS = 4
_STEP_EPSILONS = 1
_SMALL_WHOLE = 2.0**-10
"""Of the greatest whole number that a type holds exactly. A block's worth of these adds up exactly in any order."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class Rounding:
    """Trial 0 moves nothing, 1 moves all away from zero, 2 towards it, and later ones each value its own way."""

    def __init__(self, trial: int = 0) -> None:
        self.trial = trial
        self.ops: dict[Operation, int] = {}
        """Those so far that were free to round, numbered."""

    def of_function(self, op: Operation, result: Lanes, type: Type) -> Lanes:
        if not self.moves(op, type):
            return result
        return self._moved(op, result, type, _FUNCTION_EPSILONS * np.abs(result.data.astype(np.float64)))

    def of_step(self, op: Operation, kind: str, type: Type, left: Lanes, right: Lanes, result: Lanes) -> Lanes:
        """Of a reduction in any order. The error of a sum goes by its terms, which may cancel."""
        if kind not in ("add", "sub", "mul") or not self.moves(op, type):
            return result
        first, second, total = (each.data.astype(np.float64) for each in (left, right, result))
        size = np.abs(total) if kind == "mul" else np.abs(first) + np.abs(second)
        is_small = size * numbers.epsilon_of(type) < np.where(size == np.abs(total), 1, _SMALL_WHOLE)
        is_exact = is_small & (first == np.rint(first)) & (second == np.rint(second))
        return self._moved(op, result, type, np.where(is_exact, 0, _STEP_EPSILONS * size))

    def of_products(self, op: Operation, type: Type, left: Array, right: Array, start: Array, result: Lanes) -> Lanes:
        """Of `left @ right + start`, summed in any order.

        Each product and each partial sum is off by at most half an epsilon, and no partial sum exceeds the total of
        the terms of one sign. Sums of whole numbers that the type can hold are exact.
        """
        if not self.moves(op, type):
            return result
        size = np.abs(left) @ np.abs(right) + np.abs(start)
        one_sign = (size + np.abs(left @ right + start)) / 2
        rows, columns = (
            (each == np.rint(each)).all(axis=axis, keepdims=True) for each, axis in ((left, -1), (right, -2))
        )
        is_exact = rows & columns & (start == np.rint(start)) & (one_sign * numbers.epsilon_of(type) <= 2)
        worst = (left.shape[-1] * one_sign + size) / 2
        return self._moved(op, result, type, np.where(is_exact, 0, worst / MARGIN))

    def moves(self, op: Operation, type: Type) -> bool:
        """Notes that the op is free to round, and says whether this trial moves its result."""
        if not numbers.is_float(type):
            return False
        self.ops.setdefault(op, len(self.ops))
        return self.trial > 0

    def _moved(self, op: Operation, result: Lanes, type: Type, size: Array) -> Lanes:
        data = result.data.astype(np.float64)
        reach = np.maximum(size, numbers.least_normal(type)) * numbers.epsilon_of(type)
        moved = numbers.fit(data + reach * self._share(op, data), type)
        return Lanes(np.where(np.isfinite(data) & (size > 0), moved, result.data), result.undefined)

    def _share(self, op: Operation, data: Array) -> Array:
        """Lanes that hold one value must go on holding one value, so it is a hash and not a random number."""
        if self.trial <= 2:
            return np.asarray(np.copysign(1, data) * (1 if self.trial == 1 else -1))
        bits = data.view(np.uint64) ^ np.uint64(self.ops[op] << 8 | self.trial)
        for _ in range(3):
            bits = (bits ^ bits >> np.uint64(32)) * _MIXER
        return np.asarray(bits.view(np.int64) * 2.0**-62)

"""The values and buffers of some lanes, as a plug-in's function sees them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import MemRefType, Type, Value
from mlir_lens.simulator import accesses, memrefs, numbers
from mlir_lens.simulator.faults import Unsupported
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.plugins.blaming import OUR_OWN
from mlir_lens.simulator.values import Datum, Lanes, Objects, for_each_lane, index, padded
from mlir_lens.syntax.context import context_of


def _as_numbers(given: object, type: Type) -> Array:
    """Integers wrap around and floats are rounded, but a float never becomes an integer."""
    data = np.asarray(given)
    is_integral = data.dtype.kind in "iub" or (
        data.dtype == object and all(isinstance(each, int) for each in data.flat)
    )
    if not (is_integral or (data.dtype.kind == "f" and numbers.is_float(type))):
        what = data.dtype if isinstance(given, np.ndarray) else given.__class__.__name__
        raise TypeError(f"it gave {what} where {type} is needed")
    return numbers.fit(np.atleast_1d(data), type).reshape(data.shape)


class Threads:
    """Those for which the function is called once."""

    def __init__(self, machine: Machine, *, act_together: bool) -> None:
        self.machine = machine
        self.positions = np.flatnonzero(machine.active)
        self.stop: Exception | None = None
        """What an access has raised, in case the function catches it."""
        self.is_over = False
        self._act_together = act_together
        self._causes = np.zeros(len(self.positions), np.int32)
        """For each thread, why something that it has been given is undefined. All that it gives is then so too."""

    def _is_foreign(self, type: Type) -> bool:
        """Its values are the plug-in's own objects."""
        if isinstance(type, ir.DialectType):
            return type.name.partition(".")[0] not in context_of(self.machine.op).release.names
        return isinstance(type, ir.OpaqueType)

    def given(self, value: Value, datum: Datum) -> Any:
        if isinstance(value.type, MemRefType) and value.type.has_rank:
            return Buffer(self, value)
        if isinstance(datum, Objects):
            return for_each_lane(datum.held.data, self.machine.batch.size)[self.positions]
        if not isinstance(datum, Lanes) or isinstance(value.type, ir.DialectType):
            raise Unsupported(f"a plug-in gets no values of type {value.type!r}")
        return self.readable(datum, value.type)

    def readable(self, value: Lanes, type: Type) -> Array:
        count = self.machine.batch.size
        if value.undefined is not None:
            causes = for_each_lane(value.undefined, count)[self.positions].reshape(len(self.positions), -1)
            self._causes = np.maximum(self._causes, causes.max(axis=None if self._act_together else 1, initial=0))
        return numbers.readable(for_each_lane(value.data, count)[self.positions], type)

    def spread(self, data: Array) -> Lanes:
        """From a number, or an array with one entry or one for each of these threads, to a value of the whole batch."""
        if data.ndim and len(data) not in (1, len(self.positions)):
            raise ValueError(f"it gave {len(data)} entries for {len(self.positions)} threads")
        whole = np.zeros((self.machine.batch.size, *data.shape[1:]), data.dtype)
        whole[self.positions] = data
        if not self._causes.any():
            return Lanes(whole)
        causes = np.zeros(whole.shape, np.int32)
        causes[self.positions] = padded(self._causes, whole.ndim)
        return Lanes(whole, causes)

    def taken(self, type: Type, given: Any) -> Datum:
        if self._is_foreign(type):
            if not isinstance(given, list | np.ndarray) or len(given) != len(self.positions):
                raise TypeError(f"it must give a list with an object for each thread as its {type}")
            return Objects(Lanes(self.spread(np.fromiter(given, object, len(given))).data))
        if isinstance(type, MemRefType | ir.DialectType):
            raise Unsupported(f"a plug-in's function gives no values of type {type!r}")
        data, shape = _as_numbers(given, type), type.dimensions if isinstance(type, ir.ShapedType) else ()
        is_ranked = shape is not None and data.ndim - 1 == len(shape)
        fits = is_ranked and all(
            size in (own, ir.DYNAMIC) for size, own in zip(shape or (), data.shape[1:], strict=True)
        )
        if not (fits or (data.ndim == 0 and shape == ())):
            raise ValueError(f"it gave an array of shape {data.shape}, which is not a {type} for each thread")
        return self.spread(data)

    @contextmanager
    def accessing(self) -> Iterator[None]:
        if self.is_over:
            raise RuntimeError("it uses a buffer after the call that got it")
        try:
            yield
        except OUR_OWN as stop:
            self.stop = self.stop or stop
            raise


class Buffer:
    """Its accesses get all the checks of `memref.load` and `memref.store`."""

    def __init__(self, threads: Threads, value: Value, mask: Array | None = None) -> None:
        self._threads, self._value, self._mask = threads, value, mask
        self._type = value.typed(MemRefType)

    @property
    def shape(self) -> tuple[int, ...]:
        machine = self._threads.machine
        with self._threads.accessing():
            return memrefs.shape_of(machine, machine.read([self._value])[0])

    def where(self, condition: Any) -> Buffer:
        if (flags := np.asarray(condition)).dtype != bool or flags.ndim > 1:
            raise TypeError("`where` needs a truth value for each thread")
        mask = self._threads.spread(flags).data
        return Buffer(self._threads, self._value, mask if self._mask is None else mask & self._mask)

    def __iter__(self) -> Iterator[Any]:
        raise TypeError("a buffer can only be indexed")

    def _address(self, indices: Any) -> tuple[Lanes, Array | None]:
        """With a row for each lane, and the mask in the same rank."""
        given = indices if isinstance(indices, tuple) else (indices,)
        if len(given) != self._type.rank:
            raise IndexError(f"it gave {len(given)} indices for {self._type}")
        if isinstance(self._type.element, ir.VectorType):
            raise Unsupported("a plug-in cannot access a buffer of vectors")
        machine, lanes = self._threads.machine, [self._threads.spread(_as_numbers(each, ir.INDEX)) for each in given]
        rank = max((each.data.ndim for each in lanes), default=1)
        mask = None if self._mask is None else padded(self._mask, rank)
        return memrefs.checked_address(
            machine, self._value, [index(padded(each.data, rank), each) for each in lanes], mask
        ), mask

    def __getitem__(self, indices: Any) -> Array:
        with self._threads.accessing():
            loaded = accesses.load(self._threads.machine, self._type.element, *self._address(indices))
        return self._threads.readable(loaded, self._type.element)

    def __setitem__(self, indices: Any, values: Any) -> None:
        with self._threads.accessing():
            address, mask = self._address(indices)
            value = self._threads.spread(_as_numbers(values, self._type.element))
            if value.data.shape[1:] not in ((), address.data.shape[1:]):
                raise ValueError(f"it stores an array of shape {np.shape(values)} at indices of another shape")
            accesses.store(self._threads.machine, self._type.element, address, value, mask)

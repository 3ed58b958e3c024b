"""The methods of `Dialect` that tell the analyses and the simulator what an op does."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial, wraps
from typing import Any, Literal, Protocol, TypeVar

from mlir_lens.analysis.intervals import width_of
from mlir_lens.api import deeds, integers
from mlir_lens.api.deeds import Atomic, Load, Loop, Store, View
from mlir_lens.api.integers import Integer
from mlir_lens.api.results import Answering, Decorator, checked, full_names
from mlir_lens.interfaces import loops, memory, threads
from mlir_lens.interfaces.branches import Carried, CarriedValues
from mlir_lens.interfaces.formulas import Calculates, formula_of
from mlir_lens.interfaces.running import Branching, Calculation, Does, Function, Reading, RunsBy, Transfer
from mlir_lens.interfaces.threads import Id, Known, Level, Register, Varying
from mlir_lens.ir import Operation, Unknowable, Value
from mlir_lens.ir.hooks import Hook, Interface

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Computes = TypeVar("_Computes", bound=Callable[..., Integer | int])
_Item = TypeVar("_Item")
_Fit = Callable[[Callable[..., Any], Operation], Any]
"""Calls a plug-in's function for an op, and gives the `Deed`."""
_Answer = tuple[Hook[Any], Callable[..., object]]

_WITH_AXES = {
    "thread_id": Id.THREAD,
    "block_id": Id.BLOCK,
    "global_id": Id.GLOBAL,
    "block_dim": Id.BLOCK_SIZE,
    "grid_dim": Id.GRID_SIZE,
}
_WITHOUT_AXES = {
    "lane_id": Id.LANE,
    "subgroup_id": Id.SUBGROUP,
    "subgroup_size": Id.SUBGROUP_SIZE,
    "num_subgroups": Id.SUBGROUP_COUNT,
}
_READINGS = {f"{name} {axis}": Reading(name, at) for name in _WITH_AXES for at, axis in enumerate("xyz")} | {
    name: Reading(name, 0) for name in _WITHOUT_AXES
}
_GROUPS = {"workgroup": Level.WORKGROUP, "subgroup": Level.SUBGROUP}
_VARIATIONS = {
    "workgroup": Varying.NEVER,
    "subgroup": Varying.PER_SUBGROUP,
    "lane": Varying.PER_LANE,
    "operands": Varying.AS_OPERANDS,
}
_NARROWEST_ID = 16

_StatedVariation: Hook[Callable[[Operation], Varying | None]] = Interface()


class Buffer(Protocol):
    """A memref in a run. An index is an integer, or an array whose first axis has an entry for each thread."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    def __getitem__(self, indices: Any) -> Any: ...

    def __setitem__(self, indices: Any, values: Any) -> None: ...

    def where(self, condition: Any) -> "Buffer":
        """The same memory, for only the threads with a true entry. The others read zeros and write nothing."""


def _one_of(table: dict[str, _Item], given: object) -> _Item:
    if checked(given, str) not in table:
        raise ValueError(f"it gave {given!r}, which is none of: {', '.join(table)}")
    return table[str(given)]


def _reading(function: Callable[..., object], op: Operation) -> Reading:
    if len(op.results) != 1 or (width_of(op.result.type) or 0) < _NARROWEST_ID:
        raise Unknowable(f"its result is not one integer of {_NARROWEST_ID} to 64 bits")
    return _one_of(_READINGS, function(op))


def _transfers(function: Callable[..., Iterable[object] | None], op: Operation) -> list[Transfer]:
    if isinstance(given := function(op), Load | Store | Atomic):
        raise TypeError("it returned a result that it must yield")
    return [deeds.transfer_of(op, each) for each in given or ()]


def _accesses(op: Operation, transfers: Sequence[Transfer]) -> list[memory.Access] | None:
    """It is not known which would come before a barrier or a region, and which after it."""
    return None if op.regions or threads.Barrier.of(op.kind) else [each.access for each in transfers]


def _variation(op: Operation, result: int, known: Known) -> Varying | None:
    """What is stated, or else what follows from the other answers."""
    if stated := _StatedVariation.of(op.kind):
        return stated(op)
    if formula_of(op) is not None or ((part := memory.ViewsPart.of(op.kind)) and part(op)):
        return Varying.AS_OPERANDS
    match (accesses := memory.MemoryAccess.of(op.kind)) and accesses(op):
        case [memory.Access(writes=False, is_result=True)] if len(op.results) == 1:
            return Varying.AS_ADDRESS
    return None


def _carried(op: Operation) -> Carried:
    if not (op.results and loops.counting_of(op)):
        return Carried((), ())
    body = op.regions[0].entry
    return Carried(op.operands[-len(op.results) :], body.arguments[1:], body.terminator.operands, op.results)


class MeaningMethods(Answering):
    def _states(self, names: Sequence[str], fit: _Fit, *answers: _Answer) -> Callable[[_Function], _Function]:
        """Each of the `answers` is a hook and what makes its answer of the op and the deed. A fault gives None."""
        plugin, keys = self._plugin, full_names(*names)

        def answering(function: _Function, derive: Callable[..., object]) -> Callable[..., object]:
            return plugin.guarded(lambda op, *more: derive(op, fit(function, op), *more), None, theirs=function)

        def add(function: _Function) -> _Function:
            plugin.implements(Does, *keys)(Function(plugin.name, wraps(function)(partial(fit, function))))
            for hook, derive in answers:
                plugin.implements(hook, *keys)(answering(function, derive))
            return function

        return add

    def reads_id(self, name: str, /, *names: str) -> Decorator[Callable[[Operation], str]]:
        """It returns how the gpu dialect spells the op that gives the same, such as `thread_id x` or `lane_id`."""
        ids = _WITH_AXES | _WITHOUT_AXES
        answer = threads.ThreadId, lambda op, read, known: Register(ids[read.name], read.axis)
        return self._states((name, *names), _reading, answer)

    def waits(self, name: str, /, *names: str) -> Decorator[Callable[[Operation], Literal["workgroup", "subgroup"]]]:
        """For a barrier or collective: the threads that must all run it, and that then see each other's writes."""
        answer = threads.Barrier, lambda op, level: level
        return self._states((name, *names), lambda function, op: _one_of(_GROUPS, function(op)), answer)

    def varies(
        self, name: str, /, *names: str
    ) -> Decorator[Callable[[Operation], Literal["workgroup", "subgroup", "lane", "operands"]]]:
        """The widest group of threads that agree on its results, or `operands` if it only computes them from those."""
        self._plugin.implements(threads.Varies, *full_names(name, *names))(_variation)
        return self._answers(
            _StatedVariation, (name, *names), lambda stated: lambda op: _one_of(_VARIATIONS, stated(op))
        )

    def computes(self, name: str, /, *names: str) -> Callable[[_Computes], _Computes]:
        """The function takes the op and an `Integer` for each operand, and returns its one result."""
        self._plugin.implements(threads.Varies, name, *names)(_variation)
        answer = Calculates, lambda op, calculation: calculation.formula
        return self._states((name, *names), lambda function, op: Calculation(integers.traced(function, op)), answer)

    def accesses(self, name: str, /, *names: str) -> Decorator[Callable[[Operation], Iterable[Load | Store | Atomic]]]:
        """It yields every access that each thread makes, in their order."""
        self._plugin.implements(threads.Varies, name, *names)(_variation)
        return self._states((name, *names), _transfers, (memory.MemoryAccess, _accesses))

    def views(self, name: str, /, *names: str) -> Decorator[Callable[[Operation], View]]:
        """For an op whose one result is a part of another memref."""
        self._plugin.implements(threads.Varies, name, *names)(_variation)
        answers = (memory.ViewsPart, lambda op, part: part), (memory.View, lambda op, part, result: part.source)
        return self._states((name, *names), lambda function, op: deeds.part_of(op, function(op)), *answers)

    def loops(self, name: str, /, *names: str) -> Decorator[Callable[[Operation], Loop]]:
        """For an op that has the body, the last operands and the results of an `scf.for`."""
        self._plugin.implements(CarriedValues, name, *names)(_carried)
        answer = loops.CountedLoop, lambda op, counting: counting
        return self._states((name, *names), lambda function, op: deeds.counting_of(op, function(op)), answer)

    def branches(self, name: str, /, *names: str) -> Decorator[Callable[[Operation], Value]]:
        """It returns the condition of an op with the regions and results of an `scf.if`. `else` may be missing."""
        self._plugin.implements(loops.RunsRegions, name, *names)(loops.Running.ONE_REGION)
        answer = loops.Condition, lambda op, branching: branching.condition
        return self._states(
            (name, *names), lambda function, op: Branching(deeds.condition_of(op, function(op))), answer
        )

    def runs(self, name: str, /, *names: str) -> Callable[[_Function], _Function]:
        """For the simulator. The function takes the op and its operands, and returns its results.

        Each is a NumPy array with an entry for each thread, or a `Buffer`. It may raise `Refusal` to stop the run.
        """
        keys = full_names(name, *names)

        def add(function: _Function) -> _Function:
            self._plugin.implements(RunsBy, *keys)(Function(self._plugin.name, function))
            return function

        return add

"""Runs regions for all the lanes of a batch in lockstep, under a mask."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import numpy as np

from mlir_lens.analysis.memory_spaces import MemorySpace
from mlir_lens.analysis.schedule import Loop, Step, rest_of_block, schedule_of
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.interfaces.running import Does, RunsBy
from mlir_lens.ir import Block, Operation, Region, TensorType, Unknowable, Value
from mlir_lens.passes.sealing import described, guarded
from mlir_lens.simulator.clock import Clock
from mlir_lens.simulator.faults import CannotRun, Fault, Remark, Unsupported
from mlir_lens.simulator.frames import Arrivals, Frame
from mlir_lens.simulator.grid import HOST, Batch
from mlir_lens.simulator.member_masks import MemberMasks
from mlir_lens.simulator.memory import MemoryLimit
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.options import MEBIBYTE
from mlir_lens.simulator.state import Printed, Run
from mlir_lens.simulator.strands import AllWait, Strands
from mlir_lens.simulator.table import Meaning, Semantics
from mlir_lens.simulator.values import Datum, Lanes, for_each_lane, index, merged, padded

_DEEPEST_CALL = 64
_BYTES_PER_MESSAGE = 150
_Unit = TypeVar("_Unit")


def _given_meaning(op: Operation) -> Meaning | None:
    if not (RunsBy.of(op.kind) or Does.of(op.kind)):
        return None
    from mlir_lens.simulator.plugins import run  # it builds on this module

    return run


class Jump(NamedTuple):
    condition: Array
    target: Block
    arguments: Sequence[Datum]


class Machine:
    def __init__(self, run: Run, batch: Batch, clock: Clock, op: Operation) -> None:
        self.run = run
        self.batch = batch
        self.clock = clock
        self.op = op
        """The one that is running."""
        self.active = batch.exists
        self.frame = Frame()
        self.variables: dict[object, int] = {}
        """The addresses of what lives as long as the batch, by what declares it."""
        self.messages: dict[int, list[bytes]] = {}
        """The pieces of the message that a lane is sending."""
        self.member_masks = MemberMasks(batch)
        self.strands = Strands(self)
        self.guards: dict[object, Callable[[Operation], None]] = {}
        """Each is shown every op before it runs. Most kernels never have any."""
        self._units: dict[object, Any] = {}
        self._inexact: Operation | None = None
        self._steps = 0
        self._watched = run.trace.lanes_in(batch) if run.trace else None
        clock.start(batch)

    # Faults

    def fault(self, message: str, lane: int | None = None, notes: Sequence[Remark] = ()) -> Fault:
        """By default in the first active lane."""
        if self.batch.launch is not HOST:
            number = self.batch.numbers[self.active.argmax() if lane is None else lane]
            message = f"{self.batch.launch.describe(number)}: {message}"
        return Fault(self.op, message, notes)

    def first_active(self, condition: Array) -> tuple[int, ...] | None:
        """The lane, and the position in its vector, at which the condition first holds."""
        if not condition.any() or not (found := condition & padded(self.active, condition.ndim)).any():
            return None
        return tuple(map(int, np.unravel_index(found.argmax(), found.shape)))

    def forbid(self, condition: Array, message: str) -> None:
        if place := self.first_active(condition):
            raise self.fault(message, place[0])

    def cause(self, reason: str) -> int:
        """A number for the reason why the present op gives something undefined."""
        return self.run.causes.setdefault((self.op, reason), len(self.run.causes) + 1)

    def undefined(self, message: str, lane: int, cause: int) -> Fault:
        return self.fault(message, lane, [list(self.run.causes)[cause - 1]])

    def if_undefined(self, value: Lanes, message: str, mask: Array | None = None) -> Fault | None:
        if value.undefined is None:
            return None
        causes = value.undefined if mask is None else value.undefined * mask
        place = self.first_active(causes != 0)
        return self.undefined(message, place[0], for_each_lane(causes, self.batch.size)[place]) if place else None

    def require_defined(self, value: Lanes, message: str, mask: Array | None = None) -> None:
        if value.undefined is not None and (fault := self.if_undefined(value, message, mask)):
            self.run.findings.report(fault)

    def decide(self, condition: Lanes) -> Array:
        self.require_defined(condition, "branches on a value that is undefined")
        return condition.flags

    def uniform(self, value: Lanes, what: str) -> int:
        """The integer that all active lanes hold."""
        self.require_defined(value, f"{what} is undefined")
        held = for_each_lane(value.integers, self.batch.size)[self.active]
        if (held != held[0]).any():
            raise Unsupported(f"{what} differs between threads")
        return int(held[0])

    def rounds_freely(self, op: Operation) -> None:
        """Says of the running op that each target may round its results in its own way."""
        self._inexact = op

    def _rounded(self, op: Operation, result: Datum) -> Datum:
        if isinstance(result, list | tuple):
            return type(result)(self._rounded(op, each) for each in result)
        return self.run.roundings.of_function(op, result, op.operands[0].type)

    # Resources

    def allocate(self, name: str, size: int, space: MemorySpace) -> int:
        if size < 0:
            raise self.fault(f"allocates a negative size for {name}")
        if space is MemorySpace.GLOBAL or self.batch.launch is HOST:
            return self.run.memory.allocate(name, size)
        copies = self.batch.size if space is MemorySpace.PRIVATE else self.batch.block_count
        return self.run.memory.allocate(
            name, size, space, copies, self.cause(f"it was read from {name} before any store")
        )

    def allocate_on_stack(self, name: str, size: int, space: MemorySpace = MemorySpace.PRIVATE) -> Lanes:
        self.frame.stack.append(address := self.allocate(name, size, space))
        return index(address)

    def variable(self, key: object, name: str, size: int, space: MemorySpace) -> tuple[Lanes, bool]:
        """Its address, and whether it is new."""
        known = self.run.globals if space is MemorySpace.GLOBAL else self.variables
        if is_new := key not in known:
            known[key] = self.allocate(name, size, space)
        return index(known[key]), is_new

    def unit(self, kind: Callable[["Machine"], _Unit]) -> _Unit:
        """The state of a part of the hardware, which is made when the batch first uses it."""
        if kind not in self._units:
            self._units[kind] = kind(self)
        unit: _Unit = self._units[kind]
        return unit

    def print(self, text: str, lane: int = 0) -> None:
        self.run.memory.charge(len(text) + _BYTES_PER_MESSAGE)
        number = np.inf if self.batch.launch is HOST else int(self.batch.numbers[lane])
        self.run.printed.append(Printed((len(self.run.launches), number), self.op, text))
        if self.run.write:
            self.run.write(text)

    # Running

    @contextmanager
    def only(self, lanes: Array) -> Iterator[None]:
        outer, self.active = self.active, lanes
        yield
        self.active = self.strands.awake(outer)

    def as_host(self) -> "Machine":
        """For giving global memory its first value, which no thread does."""
        return Machine(self.run, Batch(HOST), Clock(HOST), self.op)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Puts the op that was running to what has been raised without one."""
        try:
            yield
        except Unsupported as reason:
            raise CannotRun(self.op, f"the simulator cannot run '{self.op.name}': {reason}") from None
        except RecursionError:
            raise Fault(self.op, "calls and regions are nested too deeply") from None
        except MemoryLimit as needed:
            sizes = (
                f"{-(-needed.args[0] // MEBIBYTE):,} MiB, and the limit is {self.run.memory.limit // MEBIBYTE:,} MiB"
            )
            raise Fault(self.op, f"the run would need {sizes}; --max-memory raises it") from None
        except MemoryError:
            raise Fault(self.op, "this machine has run out of memory") from None
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, Unknowable) as error:
            raise CannotRun(self.op, f"the simulator cannot run this form of '{self.op.name}': {error!r}") from error

    def call(self, body: Region, arguments: Sequence[Datum], frame: Frame | None = None) -> list[Datum]:
        """With a `frame` it is a kernel, which is over only when the lanes that had to wait have ended too."""
        if self.frame.depth >= _DEEPEST_CALL:
            raise self.fault(f"calls are nested more than {_DEEPEST_CALL} deep")
        caller, callee = self.frame, frame or Frame(depth=self.frame.depth + 1, caller=(self.frame, self.op))
        self.frame, callee.body = callee, body
        self.strands.calls += 1
        with self.only(self.active):
            self.enter(body, arguments)
            if frame:
                self.strands.finish()
        self.frame = caller
        for address in callee.stack:
            self.run.memory.free(address)
        return callee.returned.values

    def enter(self, region: Region, arguments: Sequence[Datum] = ()) -> list[Datum]:
        """Gives what the region yields. Lanes that have returned from their function, or wait, are no longer active."""
        owner, start = self.op, Arrivals()
        start.add(self.active, arguments)
        return self._run_region(owner, region, {region.entry: start}, Arrivals())

    def finish_region(self, region: Region, op: Operation, *, has_run: bool) -> list[Datum]:
        """As `enter`, for lanes that go on at an op in it."""
        waiting, exits, rest = dict[Block, Arrivals](), Arrivals(), rest_of_block(op, has_run=has_run)
        self._count_steps(len(rest.ops))
        self._run_ops(rest, waiting, exits)
        return self._run_region(op, region, waiting, exits)

    def _run_region(
        self, owner: Operation, region: Region, waiting: dict[Block, Arrivals], exits: Arrivals
    ) -> list[Datum]:
        if (schedule := self.run.schedules.get(region)) is None:
            schedule = self.run.schedules[region] = schedule_of(region)
        self._follow(schedule, waiting, exits)
        self.op, self.active = owner, np.zeros_like(self.active) if exits.lanes is None else exits.lanes
        return exits.values

    def _follow(self, schedule: Sequence[Step | Loop], waiting: dict[Block, Arrivals], exits: Arrivals) -> None:
        for step in schedule:
            if isinstance(step, Loop):
                while not step.blocks.isdisjoint(waiting):
                    self._follow(step.body, waiting, exits)
            elif (arrivals := waiting.pop(step.block, None)) and arrivals.lanes is not None:
                self.active = arrivals.lanes
                self._run_block(step, arrivals.values, waiting, exits)

    def _run_block(
        self, step: Step, arguments: Sequence[Datum], waiting: dict[Block, Arrivals], exits: Arrivals
    ) -> None:
        values, entered = self.frame.values, self.active
        earlier = [(value, values[value]) for value in step.kept if value in values]
        self._count_steps(len(step.ops) + 1)
        self.bind(step.block.arguments, arguments)
        self._run_ops(step, waiting, exits)
        for value, old in earlier:
            values[value] = merged(entered, values[value], old)

    def _run_ops(self, step: Step, waiting: dict[Block, Arrivals], exits: Arrivals) -> None:
        for op in step.ops:
            try:
                result = self._execute(op)
            except AllWait:
                return
            if (op.regions or self.guards) and not self.active.any():
                return
            if op.results:
                self.bind(op.results, result if isinstance(result, list) else [result])
        self._leave(step.terminator, waiting, exits)

    def _leave(self, terminator: Operation | None, waiting: dict[Block, Arrivals], exits: Arrivals) -> None:
        if terminator is None:
            exits.add(self.active, ())
        elif terminator.successors or Semantics.of(terminator.kind) or RunsBy.of(terminator.kind):
            for condition, target, arguments in self._execute(terminator) or ():
                if (lanes := self.active & condition).any():
                    waiting.setdefault(target, Arrivals()).add(lanes, arguments)
        else:
            exits.add(self.active, self.read(terminator.operands))

    def _execute(self, op: Operation) -> Datum:
        self.op = op
        if op.is_opaque or (meaning := Semantics.of(guarded(op.kind)) or _given_meaning(op)) is None:
            raise CannotRun(op, f"the simulator cannot run {described(op)}")
        if self.guards:
            for guard in list(self.guards.values()):
                guard(op)
        if op.results and type(op.results[0].type) is TensorType and op.has_trait("Elementwise"):
            self._require_one_shape(op)
        result = meaning(op, self, *self.read(op.operands))
        return self._rounded(op, result) if self._inexact is op else result

    def _require_one_shape(self, op: Operation) -> None:
        first, *others = self.read([each for each in op.operands if isinstance(each.type, TensorType)])
        for other in others:
            if (shape := list(other.data.shape[1:])) != (wanted := list(first.data.shape[1:])):
                raise self.fault(f"shapes disagree: one operand has {wanted}, and another {shape}")

    def _count_steps(self, count: int) -> None:
        self._steps += count
        if self.run.progress:
            self.run.progress.note(self.batch, self._steps)
        if self._steps > self.run.limits.steps:
            limit = f"{self.run.limits.steps:,} steps"
            raise self.fault(f"still running after {limit}; if this loop does end, raise --max-steps")

    def read(self, operands: Sequence[Value]) -> list[Datum]:
        values = self.frame.values
        try:
            return [values[operand] for operand in operands]
        except KeyError as missing:
            raise Unsupported(f"{missing.args[0].name} has no value here") from None

    def read_mixed(self, constants: str, group: str) -> list[Lanes]:
        """A list of the running op: the attribute with its constants, and the operands that fill the gaps."""
        entries = mixed(self.op.integers(constants), self.op.operand_group(group))
        return [index(each) if isinstance(each, int) else self.read([each])[0] for each in entries]

    def group(self, op: Operation, name: str) -> list[Datum]:
        return self.read(op.operand_group(name))

    def bind(self, values: Sequence[Value], data: Sequence[Datum]) -> None:
        self.frame.values.update(zip(values, data, strict=True))
        if self._watched and self.run.trace:
            for value, datum in zip(values, data, strict=True):
                self.run.trace.note(value, datum, self._watched, self.active)

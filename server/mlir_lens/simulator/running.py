"""Runs a kernel or a host function from start to end."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np

from mlir_lens import ir
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.simulator import memrefs, numbers
from mlir_lens.simulator.access_checks import leaves_placement_open
from mlir_lens.simulator.arguments import Argument, arguments_for
from mlir_lens.simulator.calling import Typed, call_function, launch_function
from mlir_lens.simulator.clock import Clock
from mlir_lens.simulator.faults import Fault, Findings, Unsupported
from mlir_lens.simulator.grid import HOST, Batch, Launch
from mlir_lens.simulator.kernels import is_for_the_device, stated_block_size
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.memory import Memory
from mlir_lens.simulator.numbers import Array
from mlir_lens.simulator.opaque_layouts import OpaqueLayouts, are_close, print_closely
from mlir_lens.simulator.options import Options
from mlir_lens.simulator.progress import Progress
from mlir_lens.simulator.rounding import Rounding
from mlir_lens.simulator.semantics.hopper import tensor_maps
from mlir_lens.simulator.state import Run
from mlir_lens.simulator.tracing import Trace
from mlir_lens.simulator.values import Datum, Lanes, MemRef, index
from mlir_lens.targets import Chip


@dataclass(frozen=True)
class Result:
    """A buffer that was passed, as it is afterwards, or a value that the function returned."""

    name: str
    values: Array
    is_undefined: Array
    store: Operation | None
    """The op that last wrote to it."""
    is_argument: bool

    def spell(self, most: int | None = None) -> str:
        if most is None or self.values.size <= most:
            return f"{self.name} = {numbers.spell(self.values)}"
        start = numbers.spell(self.values.ravel()[:most])[:-1]
        return f"{self.name} = {start}, ...] ({'x'.join(map(str, self.values.shape))} in all)"

    def as_npy(self) -> bytes:
        written = io.BytesIO()
        np.save(written, self.values)
        return written.getvalue()


class Simulation:
    def __init__(
        self,
        function: Operation,
        options: Options,
        chip: Chip,
        *,
        write: Callable[[str], object] | None = None,
        keeps_undefined: bool = False,
        replacements: Mapping[Operation, Operation] | None = None,
        trial: int = 0,
    ) -> None:
        self._function = function
        self._options = options
        trace = Trace(options.watch) if options.watch else None
        memory = Memory(options.limits.memory)
        self.run = Run(
            chip, options.limits, memory, write, trace, keeps_undefined, dict(replacements or {}), Rounding(trial)
        )
        self.run.progress = Progress(options.show_progress) if options.show_progress else None
        self.run.findings = Findings(keeps_going=options.keeps_going)
        self._host = Machine(self.run, Batch(HOST), Clock(HOST), function)

    def results(self) -> list[Result]:
        """Runs it. Raises `Fault` or `UsageError`, and leaves what it has gone on after in `run.findings`."""
        results, run = self._run_once(), self.run
        if not (run.roundings.trial or run.layouts.are_shuffled) and (exposer := run.layouts.exposer(run.schedules)):
            self._check_other_layouts(results, exposer)
        return results

    def _check_other_layouts(self, results: list[Result], exposer: Operation) -> None:
        run, options = self.run, replace(self._options, watch=None)
        other = Simulation(
            self._function, options, run.chip, keeps_undefined=run.keeps_undefined, replacements=run.replacements
        )
        other.run.layouts = OpaqueLayouts(are_shuffled=True)
        reason = "depends on which lane holds which element of a matrix, and that is left to the target"
        notes = [(exposer, "the lanes get at their own elements here")]
        try:
            others = other.results()
        except Fault as fault:
            raise Fault(fault.op, f"{fault}; whether this happens {reason}", [*fault.notes, *notes]) from None
        for first, second in zip(results, others, strict=True):
            if not are_close(*(np.where(first.is_undefined, 0, each.values) for each in (first, second))):
                run.findings.report(Fault(first.store or exposer, f"what {first.name} holds {reason}", notes))
        for one, another in zip_longest(run.printed, other.run.printed):
            if not (one and another and print_closely(one.text, another.text)):
                run.findings.report(Fault((one or another).op, f"what this prints {reason}", notes))

    def _run_once(self) -> list[Result]:
        function, options, host, size = self._function, self._options, self._host, self.run.chip.subgroup_size
        block = options.block or stated_block_size(function) or (size, 1, 1)
        launch = Launch(options.grid, block, size, options.shared_bytes)
        with np.errstate(all="ignore"), host.explaining():
            arguments = arguments_for(function, options.arguments, launch, options.folder, self.run.memory)
            self.run.trusts_placement = bool(arguments) and leaves_placement_open(function)
            passed = [(each.type, self._placed(each)) for each in arguments]
            named = [(each.name, *typed, True) for each, typed in zip(arguments, passed, strict=True)]
            shown = [each for each in named if isinstance(each[1], MemRefType)]
            passed = [self._mapped(each.parameter, typed) for each, typed in zip(arguments, passed, strict=True)]
            if is_for_the_device(function):
                launch_function(host, function, launch, passed)
            else:
                returned = call_function(host, function, passed)
                shown += [
                    (f"result{at}" if returned[1:] else "result", *each, False) for at, each in enumerate(returned)
                ]
            host.op = function
            self.run.streams.finish_all()
            return [self._result(*each) for each in shown]

    def _placed(self, argument: Argument) -> Datum:
        type = argument.type
        if not isinstance(type, MemRefType):
            return Lanes(argument.data)
        shape = argument.data.shape[1 : argument.data.ndim - len(numbers.shape_of(type.element))]
        memref, size = memrefs.laid_out(type if type.has_rank else type.with_shape(shape), shape)
        address = self.run.memory.allocate(f"%{argument.name}", size)
        memref = memref._replace(base=index(address))
        memrefs.fill(self._host, memref, type.element, Lanes(argument.data))
        return memref

    def _mapped(self, parameter: Value | None, buffer: Typed) -> Typed:
        """A tensor map that is an argument copies boxes of the shape in its type."""
        if parameter is None:
            return buffer
        return parameter.type, tensor_maps.create_as_stated(self._host, buffer[1], parameter)

    def _result(self, name: str, type: Type, value: Datum, is_argument: bool) -> Result:
        store = None
        if isinstance(value, MemRef):
            allocation = self.run.memory.at(int(value.base.integers[0]))
            store = allocation.last_store if allocation and allocation.last_store is not self._function else None
            type = ir.element_of(type)
            value = memrefs.contents(self._host, value, type)
        if not isinstance(value, Lanes):
            raise Unsupported(f"it cannot show a result of type {type!r}")
        if isinstance(type, ir.TensorType) and not self.run.keeps_undefined:
            self._host.require_defined(value, "returns a tensor with an element that is undefined")
        values, is_undefined = numbers.readable(value.data, type)[0], value.causes[0] != 0
        return Result(name, np.asarray(values), np.asarray(is_undefined), store, is_argument)

"""`mlir-lens run`"""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.cli.opening import add_release, add_target, add_trust, open_to_compile
from mlir_lens.cli.parallel import ProgressBar
from mlir_lens.cli.reporting import OUTSIDE, FileError, InputError, leads_out_of, write_file
from mlir_lens.cli.streams import unguarded
from mlir_lens.ide.running import flags, lanes
from mlir_lens.ide.running.programs import Program, program_named
from mlir_lens.simulator.faults import Fault, UsageError
from mlir_lens.simulator.options import Options
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.excerpts import as_text
from mlir_lens.trust import acting_with

if TYPE_CHECKING:  # these import NumPy, which may be missing
    from mlir_lens.devices.vulkan import VulkanDevice
    from mlir_lens.simulator.running import Result, Simulation
    from mlir_lens.simulator.tracing import Trace


class _Bar:
    """Each launch has its own number of blocks, and output must not land on the bar's line."""

    def __init__(self) -> None:
        self._total, self._bar = 0, ProgressBar(0, sys.stderr)
        self._is_in_a_line = False

    def show(self, done: int, total: int) -> None:
        if total != self._total:
            self.clear()
            self._total, self._bar = total, ProgressBar(total, unguarded(sys.stderr), "blocks")
        if not self._is_in_a_line:
            self._bar.show(done)

    def clear(self) -> None:
        self._bar.clear()

    def write(self, text: str) -> None:
        self.clear()
        sys.stdout.write(text)
        self._is_in_a_line = not text.endswith("\n")


def _compare(
    program: Program,
    options: Options,
    chips: ChipChoice,
    device: "VulkanDevice | None",
    show: Callable[[Diagnostic], str],
    bar: _Bar,
) -> int:
    from mlir_lens.ide.running.comparison import Comparison, variants_for

    compared = differences = 0
    for verdict in Comparison(program, options).verdicts(variants_for(program, chips, device)):
        bar.clear()
        print(verdict.summary, flush=True)
        compared += not verdict.is_skipped
        if verdict.problem and not verdict.is_skipped:
            print(show(verdict.problem), file=sys.stderr)
            differences += 1
    if not compared:
        raise InputError("error: no lowering could be compared")
    return int(differences > 0)


def _save(results: Sequence["Result"], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(str(folder), f"cannot write there: {error.strerror}", status=2) from None
    for result in results:
        path = str(folder / (re.sub(r"[^\w.$-]", "_", result.name) + ".npy"))
        if leads_out_of([str(folder)], path):
            raise FileError(path, OUTSIDE, status=2)
        write_file(path, result.as_npy())
        print(f"{result.name} is in {path}")


def _show_lanes(program: Program, trace: "Trace", buffer: Buffer) -> None:
    held = sorted(trace.spelled().items(), key=lambda each: program.span_of(each[0]))
    print(f"{lanes.heading(trace.watch)}{'' if held else ' did not run'}")
    for value, (texts, _) in held:
        # The kernels of the default path have values that the source does not.
        line = buffer.line_of(program.span_of(value).start) + 1
        made_by = value.defining_op.name if value.defining_op else "an argument"
        print(value.name or f"{made_by}, from line {line}", *lanes.lane_rows(texts), sep="\n")


def _simulation(
    program: Program, options: Options, chips: ChipChoice, device: "VulkanDevice | None", bar: _Bar
) -> "Simulation":
    from mlir_lens.ide.running.on_device import chip_like, simulation_on
    from mlir_lens.simulator.running import Simulation

    if device is None:
        function = program.on_the_gpu() if options.watch else program.at_base()
        return Simulation(function, options, program.chip(chips), write=bar.write)
    print(device.announcement, file=sys.stderr, flush=True)
    return simulation_on(device, program, options, chip_like(device, program, chips), bar.write)


def _simulate(
    program: Program,
    simulation: "Simulation",
    folder: Path | None,
    show: Callable[[Diagnostic], str],
    bar: _Bar,
    buffer: Buffer,
) -> int:
    try:
        results = simulation.results()
    finally:
        bar.clear()
        if simulation.run.trace and simulation.run.launches:
            _show_lanes(program, simulation.run.trace, buffer)
        sys.stdout.flush()
        for finding in simulation.run.findings:
            print(show(program.diagnostic(finding)), file=sys.stderr)
    if folder:
        _save(results, folder)
    else:
        print(*(result.spell() for result in results), sep="\n", end="\n" * bool(results))
    return int(simulation.run.findings.has_faults)


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("file", metavar="FILE", help="or - for standard input")
    parser.add_argument(
        "--kernel", metavar="NAME", help="a kernel or a host function; by default main, or the only kernel"
    )
    flags.add_flags(parser)
    add_target(parser)
    add_release(parser)
    add_trust(parser)
    parser.add_argument(
        "--save", type=Path, metavar="FOLDER", help="write each result as NAME.npy, rather than print it"
    )
    given = parser.parse_args(flags.with_values_attached(arguments))
    if given.compare and (given.save or given.watch):
        parser.error("--compare goes with neither --save nor --watch")
    if given.compare and given.keep_going:
        parser.error("--compare needs a run without faults, so it does not go with --keep-going")
    file = open_to_compile(given)
    name, document, chips = file.name, file.document, file.configuration.chips

    def show(diagnostic: Diagnostic) -> str:
        return as_text(name, document.buffer, diagnostic)

    try:
        flags.require_numpy()
        program = program_named(document, given.kernel)
    except UsageError as error:
        errors = [each for each in document.diagnostics() if each.severity is Severity.ERROR]
        raise InputError("\n".join(map(show, errors))) if errors else FileError(name, str(error), status=2) from None
    if errors := program.errors():
        raise InputError("\n".join(map(show, errors)))
    from mlir_lens.ide.running.on_device import opened

    bar = _Bar()
    options = replace(flags.options_of(given, Path()), show_progress=bar.show)
    typed = (source for each in map(str.strip, given.arg) for source in (each, each.rpartition("@")[0]))  # FILE@SHAPE
    try:
        with acting_with(file.configuration.trust.with_typed(typed)), opened(options, program) as device:
            if given.compare:
                return _compare(program, options, chips, device, show, bar)
            simulation = _simulation(program, options, chips, device, bar)
            return _simulate(program, simulation, given.save, show, bar, document.buffer)
    except UsageError as error:
        raise FileError(name, str(error), status=2) from None
    except Fault as fault:
        raise InputError(show(program.diagnostic(fault))) from None
    finally:
        bar.clear()

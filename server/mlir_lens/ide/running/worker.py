"""What the child process of a run in the editor does: from a `Request` to a `Report`."""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from typing import NoReturn

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.devices.vulkan import VulkanDevice
from mlir_lens.document import Document
from mlir_lens.ide.costs.measuring import measure, measured
from mlir_lens.ide.running import flags
from mlir_lens.ide.running.comparison import Comparison, variants_for
from mlir_lens.ide.running.on_device import chip_like, opened, simulation_on
from mlir_lens.ide.running.programs import Program, programs_in
from mlir_lens.ide.running.reports import Report, Request
from mlir_lens.ir import Operation
from mlir_lens.simulator.faults import Fault, UsageError
from mlir_lens.simulator.options import Options, ShowProgress, Watch
from mlir_lens.simulator.running import Simulation
from mlir_lens.targets import chip_named
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.words import split_words

_MOST_OUTPUT = 1 << 20
_MOST_AT_A_LINE = 2_000
_ELEMENTS_IN_OUTPUT, _ELEMENTS_AT_A_LINE = 4096, 64


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(message)


def _read_flags(text: str) -> argparse.Namespace:
    parser = _Parser(add_help=False)
    flags.add_flags(parser)
    parser.add_argument("--target", type=chip_named)
    try:
        return parser.parse_args(flags.with_values_attached(split_words(text)))
    except ValueError as error:
        raise UsageError(f"cannot read the flags: {error}") from None


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]} ...\n"


def _simulate(
    program: Program, options: Options, chips: ChipChoice, device: VulkanDevice | None, report: Report
) -> None:
    if device:
        simulation = simulation_on(device, program, options, chip_like(device, program, chips))
        report.output = f"{device.announcement}\n"
    else:
        report.watch = options.watch or Watch()
        simulation = Simulation(program.at_base(), replace(options, watch=report.watch), program.chip(chips))
        measure(simulation, program, chips)
    results, run = [], simulation.run
    try:
        results = simulation.results()
    except Fault as fault:
        report.problems.append(program.diagnostic(fault))
    report.problems += map(program.diagnostic, run.findings)
    report.costs = {} if device else {run.chip.name: measured(simulation, program)}
    by_op = defaultdict[Operation, list[str]](list)
    for printed in run.printed:
        by_op[printed.op].append(printed.text)
    for result in results:
        if result.store or not result.is_argument:
            by_op[result.store or program.function].append(f"{result.spell(_ELEMENTS_AT_A_LINE)}\n")
    texts = {op: _cut("".join(pieces), _MOST_AT_A_LINE).strip() for op, pieces in by_op.items()}
    report.remarks = [Diagnostic(program.span_of(op), text) for op, text in texts.items() if text]
    report.output += _cut("".join(each.text for each in run.printed), _MOST_OUTPUT)
    report.output += "".join(f"{result.spell(_ELEMENTS_IN_OUTPUT)}\n" for result in results)
    for value, held in run.trace.spelled().items() if run.trace else ():
        report.held[program.span_of(value).start, value.index] = held


def _compare(
    program: Program, options: Options, chips: ChipChoice, device: VulkanDevice | None, report: Report
) -> None:
    verdicts = list(Comparison(program, options).verdicts(variants_for(program, chips, device)))
    report.output = "".join(f"{verdict.summary}\n" for verdict in verdicts)
    counts = Counter("skipped" if each.is_skipped else "different" if each.problem else "same" for each in verdicts)
    report.verdict = ", ".join(f"{counts[word]} {word}" for word in ("different", "same", "skipped") if counts[word])
    report.problems = [verdict.problem for verdict in verdicts if verdict.problem and not verdict.is_skipped]
    report.remarks = [Diagnostic(program.span_of(program.function), report.output.strip())]


def report_for(request: Request, document: Document, show_progress: ShowProgress | None = None) -> Report:
    programs = programs_in(document)
    program = next(each for each in programs if each.span_of(each.function).start == request.offset)
    report = Report()
    try:
        given = _read_flags(request.flags)
        options = replace(flags.options_of(given, request.folder), show_progress=show_progress)
        chips = replace(document.chips, forced=given.target)
        with opened(options, program) as device:
            (_compare if given.compare else _simulate)(program, options, chips, device, report)
    except UsageError as error:
        advice = "flags go in a comment above the function, as in '// mlir-lens run: --grid 2 --arg iota'"
        report.problems.append(Diagnostic(program.span_of(program.function), f"{error}; {advice}"))
    except Fault as fault:
        report.problems.append(program.diagnostic(fault))
    return report

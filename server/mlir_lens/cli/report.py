"""`mlir-lens report`"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from mlir_lens.analysis.calls import kernels_launched_by
from mlir_lens.analysis.costs.kernels import THOROUGH
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends import toolchain
from mlir_lens.backends.compilation import Compilation, Job
from mlir_lens.backends.results import BackendError, MissingExtra, Resources
from mlir_lens.cli.opening import add_release, add_target, add_trust, open_to_compile
from mlir_lens.cli.reporting import FileError, InputError
from mlir_lens.document.rewriting.attempts import CannotRewrite, errors_in
from mlir_lens.ide.costs.kernels import Kernel, Measured, kernels_in
from mlir_lens.ide.costs.race_budget import is_too_large_for_races
from mlir_lens.ide.costs.reports import KernelReport
from mlir_lens.ide.running import flags
from mlir_lens.ide.running.programs import Program, program_named
from mlir_lens.simulator.faults import Fault, UsageError
from mlir_lens.simulator.options import Options
from mlir_lens.targets import MOST_THREADS, Vendor
from mlir_lens.text.excerpts import as_text
from mlir_lens.trust import acting_with
from mlir_lens.workspace import File


def _options(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    parser.add_argument("file", metavar="FILE", help="or - for standard input")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--kernel", metavar="NAME", help="only this kernel, or those that this function launches")
    parser.add_argument(
        "--run", action="store_true", help="run it on the CPU, for the costs that depend on data; --arg implies this"
    )
    flags.add_launch_flags(parser)
    parser.set_defaults(grid=None, shared_memory=None)
    add_target(parser)
    add_release(parser)
    add_trust(parser)
    given = parser.parse_args(flags.with_values_attached(arguments))
    if given.block and given.block[0] * given.block[1] * given.block[2] > MOST_THREADS:
        parser.error(f"a block has at most {MOST_THREADS:,} threads")
    return given


def _compilation(file: File, kernel: Kernel) -> Compilation | str:
    """Or why there is none."""
    if (chip := kernel.chip) is None:
        return ""
    if not toolchain.has_llvmlite() or (chip.vendor is Vendor.NVIDIA and not toolchain.ptxas()):
        return str(MissingExtra("counting them needs a compiler", "cuda" if chip.vendor is Vendor.NVIDIA else "isa"))
    from mlir_lens.ide.preview.generation import unit_for  # the lowerings take long to import

    try:
        unit = unit_for(file.document, kernel.chunk, kernel.op, chip.vendor, ChipChoice(chip), has_line_table=False)
    except CannotRewrite as refusal:
        return str(refusal)
    return Compilation(Job(unit, wants_resources=True))


def _resources(kernel: Kernel, compilation: Compilation | str) -> tuple[Resources | None, list[str]]:
    """With a remark where there are none."""
    outcome = compilation if isinstance(compilation, str) else compilation.outcome()
    if not isinstance(outcome, str | BackendError):
        used = outcome.kernels.get(kernel.op.symbol_name or next(iter(outcome.kernels), ""))
        if used and used.registers is not None and not outcome.shortfall:
            return used, []
        outcome = outcome.shortfall or "the compiler gave no figures"
    return None, [f"the registers are not known, so the occupancy may be lower: {outcome}"] if outcome else []


def _measured(file: File, program: Program, given: argparse.Namespace) -> Measured:
    from mlir_lens.ide.costs.measuring import measure, measured
    from mlir_lens.simulator.running import Simulation

    options = Options(
        given.grid or (1, 1, 1), given.block, tuple(given.arg), Path(), given.shared_memory or 0, flags.limits_of(given)
    )
    typed = (source for each in map(str.strip, given.arg) for source in (each, each.rpartition("@")[0]))
    try:
        with acting_with(file.configuration.trust.with_typed(typed)):
            simulation = Simulation(program.at_base(), options, program.chip(file.configuration.chips))
            measure(simulation, program, file.configuration.chips)
            simulation.results()
    except Fault as fault:
        raise InputError(as_text(file.name, file.document.buffer, program.diagnostic(fault))) from None
    return measured(simulation, program)


def _chosen(file: File, given: argparse.Namespace) -> tuple[list[Kernel], Measured]:
    """Raises `UsageError`."""
    document, runs = file.document, given.run or given.arg
    kernels = [kernel for chunk in document.chunks for kernel in kernels_in(chunk, file.configuration.chips)]
    if not given.kernel and not runs:
        return kernels, {}
    program = program_named(document, given.kernel)
    launched = {*kernels_launched_by(program.function)}
    if runs:
        flags.require_numpy()
    chosen = [each for each in kernels if each.op in launched or not given.kernel]
    return chosen, _measured(file, program, given) if runs else {}


def _no_kernel(file: File) -> str:
    from mlir_lens.passes.default_path import takes_default_path

    has_linalg = any(takes_default_path(chunk.module) for chunk in file.document.chunks)
    advice = " yet; `mlir-lens lower --to nvvm` makes one of each linalg op, and `report` takes its output" * has_linalg
    return f"{file.name}: there is no kernel{advice}"


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    given = _options(parser, arguments)
    file = open_to_compile(given)
    document = file.document
    for chunk in document.chunks:
        chunk.settle()
    errors = [as_text(file.name, document.buffer, error) for chunk in document.chunks for error in errors_in(chunk)]
    if errors:
        raise InputError("\n".join(errors))
    try:
        kernels, measured = _chosen(file, given)
    except UsageError as error:
        raise FileError(file.name, str(error), status=2) from None
    with acting_with(file.configuration.trust):
        compilations = [_compilation(file, kernel) for kernel in kernels]
    reports = []
    for kernel, compilation in zip(kernels, compilations, strict=True):
        kernel.launch_with(given.block, given.grid, given.shared_memory)
        accesses = kernel.costs(THOROUGH, measured)
        used, remarks = _resources(kernel, compilation)
        reports.append(KernelReport(kernel, document.buffer, accesses, is_too_large_for_races(kernel), used, remarks))
    if given.format == "json":
        print(json.dumps({"kernels": [report.as_json() for report in reports]}, indent=2))
    else:
        print("\n\n".join("\n".join(report.lines(file.name)) for report in reports) or _no_kernel(file))
    return 0

"""Running a kernel: code lenses, the commands that start and cancel a run, and what is shown afterwards."""

from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens.ide import Refused
from mlir_lens.ide.markdown import counted
from mlir_lens.ide.running.flags import require_numpy
from mlir_lens.ide.running.reports import Report, Request, stated_flags
from mlir_lens.ide.running.witnesses import witnesses_at
from mlir_lens.lsp import diagnostics
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.features.preview import Json, extra_json, lens_place, place
from mlir_lens.lsp.progress import Bar
from mlir_lens.lsp.server import Server
from mlir_lens.process import ProcessError
from mlir_lens.simulator.faults import UsageError
from mlir_lens.text.diagnostics import Severity
from mlir_lens.text.edits import Span
from mlir_lens.workspace.runs import BackgroundRun
from mlir_lens.workspace.scheduling import stoppable

if TYPE_CHECKING:  # it brings the passes, and start-up time counts
    from mlir_lens.ide.running.programs import Program

RUN = "mlirLens.run"
CANCEL = "mlirLens.cancelRun"
_SHOW = "Show this in the simulator"
_MOST_WITH_ALL_LENSES = 100


def _lenses(file: ClientFile) -> Iterator[types.CodeLens]:
    from mlir_lens.ide.running.programs import entries_in

    programs = entries_in(file.document)
    for program in programs:
        span = program.span_of(program.function)
        range = file.positions.range(span)
        params = lens_place(file, span.start)
        commands = [types.Command("Run", RUN, arguments=[params])]
        run = file.run if file.run and file.run.offset == span.start else None
        if run and run.is_running:
            commands = [types.Command("Cancel run", CANCEL, arguments=[params])]
        elif len(programs) <= _MOST_WITH_ALL_LENSES and program.has_lowerings:
            title = "Compare lowerings" + (
                f": {run.report.verdict}" if run and run.report and run.report.verdict else ""
            )
            commands.append(types.Command(title, RUN, arguments=[params | {"flags": "--compare"}]))
        yield from (types.CodeLens(range, command) for command in commands)


def _witness_actions(file: ClientFile, span: Span) -> Iterator[types.CodeAction]:
    for warning, offset, flags in witnesses_at(file.document, span):
        params = lens_place(file, offset) | {"flags": flags, "ignoresComment": True}
        command, shown = types.Command(_SHOW, RUN, arguments=[params]), [diagnostics.converted(file, warning)]
        yield types.CodeAction(_SHOW, types.CodeActionKind.QuickFix, shown, command=command)


def _runnable(file: ClientFile, offset: int) -> "Program":
    from mlir_lens.ide.running.programs import program_at

    try:
        require_numpy()
    except UsageError as error:
        raise Refused(str(error), data={"missingExtra": extra_json("run", "running a kernel needs NumPy")}) from None
    try:
        program = program_at(file.document, offset)
    except UsageError as error:
        raise Refused(str(error)) from None
    if errors := program.errors():
        line = file.positions.position(errors[0].span.start).line + 1
        raise Refused(f"@{program.name} cannot run while there is an error on line {line}: {errors[0].message}")
    return program


def _show_state(server: Server, file: ClientFile) -> None:
    server.refresh(
        "code_lens", *["inlay_hint"] * bool(file.run and file.run.report and any(file.run.report.costs.values()))
    )
    server.live.show(file)


def _finish(server: Server, file: ClientFile, run: BackgroundRun, name: str, outcome: Report | ProcessError) -> Json:
    run.is_running, output = False, ""
    if run.is_cancelled:
        status, message = "cancelled", "the run was cancelled"
    elif isinstance(outcome, ProcessError):
        status, message = "failed", str(outcome)
    else:
        run.report, output = outcome, outcome.output
        status = "finished"
        message = "the run has finished" + "; hover over a value to see its lanes" * bool(outcome.held)
        if faults := [each for each in outcome.problems if each.severity is Severity.ERROR]:
            line = file.positions.position(faults[0].span.start).line + 1
            status, message = "faulted", f"line {line}: {faults[0].message}"
        if outcome.verdict:  # editors show only the start of a long message
            details = message if outcome.problems else "; ".join(output.splitlines())
            message = f"lowerings: {outcome.verdict}. {details}"
    _show_state(server, file)
    if status != "cancelled":
        kind = types.MessageType.Info if status == "finished" else types.MessageType.Warning
        server.window_log_message(types.LogMessageParams(types.MessageType.Info, f"@{name}: {message}\n{output}"))
        server.show(f"@{name}: {message}", kind)
    return {"status": status, "message": message, "output": output}


def _start(server: Server, params: Any) -> Future[Json]:
    file, offset = place(server, params)
    if not isinstance(given := params.get("flags", ""), str):
        raise JsonRpcInvalidParams("flags must be a string")
    program = _runnable(file, offset)
    path, start, name = file.path, program.span_of(program.function).start, program.name
    stated = "" if params.get("ignoresComment") is True else stated_flags(file.document, program)
    request = Request(start, f"{stated} {given}", path.parent if path else Path())
    file.forget_run()

    def show_progress(done: int, total: int) -> None:
        server.live.scheduler.post(lambda: bar.show(100 * done // total, f"{done:,} of {counted(total, 'block')}"))

    run = file.run = BackgroundRun(request, file.document, server.live.configure(file).trust, show_progress)
    bar = Bar(server, f"Running @{name}", run.cancel, has_percentage=True)

    def finish(outcome: Report | ProcessError) -> Json:
        bar.end()
        return _finish(server, file, run, name, outcome)

    _show_state(server, file)
    return stoppable(server.live.scheduler.in_background(run.perform, finish), run.cancel)


def register(server: Server) -> None:
    server.lens_sources.append(_lenses)
    server.fix_sources.append(_witness_actions)

    @server.command(RUN)
    def on_run(*arguments: Any) -> Any:
        return _start(server, arguments[0] if arguments else None)

    @server.command(CANCEL)
    def on_cancel(*arguments: Any) -> None:
        file, _ = place(server, arguments[0] if arguments else None)
        if file.run and file.run.is_running:
            file.run.cancel()

"""`mlir-lens test`"""

import argparse
import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mlir_lens.cli import parallel
from mlir_lens.cli.formats import FORMATS
from mlir_lens.cli.opening import add_release, add_trust, open_file, rewrite, workspace_for
from mlir_lens.cli.reporting import OUTSIDE, STDIN, FileError, files_in, leads_out_of
from mlir_lens.cli.streams import unguarded
from mlir_lens.lit_tests.failures import named
from mlir_lens.lit_tests.opts import OURS, Setup
from mlir_lens.lit_tests.running import NO_RUN_LINE, Status, Verdict, run_test
from mlir_lens.project.compiler import Compiler
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.workspace import File, Workspace

_FEWEST_FOR_A_POOL = 4


class Result(NamedTuple):
    status: Status | None
    """None for a file that is no test."""
    entries: Sequence[str] = ()
    remarks: Sequence[str] = ()
    sources: Sequence[str] = ()


def _setup(file: File, program: str | None) -> Setup:
    setup = file.test_setup(may_execute=True)
    if program and program != OURS:
        compiler = Compiler(Path(program), file.configuration.settings.compiler.timeout)
        return replace(setup, compiler=compiler, is_chosen=True)
    return replace(setup, uses_own_passes=program == OURS)


def _update(file: File, setup: Setup, options: argparse.Namespace) -> Iterator[str]:
    """Yields remarks."""
    from mlir_lens.lit_tests.writing.updating import Wish, updated

    update = updated(file.document, setup, Wish(generates=options.generate))
    if update.text != file.document.text and leads_out_of(options.paths, file.name):
        yield f"{file.name}: note: {OUTSIDE}"
    elif update.text != file.document.text:
        rewrite(file, update.text)
        file.read(update.text)
        yield f"updated {file.name}, from {named(update.sources)}"
        if update.removed:
            more = f" and {len(update.removed) - 1} more" * (len(update.removed) > 1)
            yield f"{file.name}: note: removed `{update.removed[0]}`{more}, for want of a match"
    yield from (f"{file.name}: note: not updated: {each}" for each in update.obstacles)


def _entries(file: File, verdict: Verdict, format: str) -> Iterator[str]:
    buffer = file.document.buffer
    for problem in verdict.problems if verdict.status in (Status.FAILED, Status.SKIPPED) else ():
        is_skip, (line, column) = verdict.status is Status.SKIPPED, buffer.position(problem.span.start)
        if format != "text":
            shown = (
                Diagnostic(problem.span, f"skipped: {problem.message}", Severity.HINT, "skipped")
                if is_skip
                else problem
            )
            yield FORMATS[format].diagnostic(file.name, buffer, shown)
        elif is_skip:
            yield f"{file.name}:{line + 1}:{column + 1}: skipped: {problem.message}"
        else:
            headline, *details = problem.message.split("\n")
            first = FORMATS[format].diagnostic(file.name, buffer, replace(problem, message=headline))
            yield "\n".join([first, *(f"  {each}" for each in details)])


def _failed(path: str, format: str, cause: str = "the process that ran it died") -> Result:
    return Result(Status.FAILED, [FORMATS[format].failure(path, FileError(path, f"a fault in mlir-lens: {cause}"))])


def _test(path: str, options: argparse.Namespace, workspace: Workspace) -> Result:
    try:
        setup = _setup(file := open_file(workspace, path), options.opt)
        verdict, remarks = run_test(file.document, setup), []
        if options.generate or (options.update and verdict.status is Status.FAILED):
            remarks = list(_update(file, setup, options))
            verdict = run_test(file.document, setup)
    except FileError as error:
        return Result(Status.FAILED, [FORMATS[options.format].failure(path, error)])
    except Exception as error:
        return _failed(path, options.format, repr(error))
    if verdict.problems and verdict.problems[0].message == NO_RUN_LINE and path not in options.paths:
        return Result(None)
    return Result(
        verdict.status, list(_entries(file, verdict, options.format)), remarks, list(map(str, verdict.sources))
    )


def _results(files: list[str], options: argparse.Namespace, workspace: Workspace) -> Iterator[Result]:
    test, workers = partial(_test, options=options, workspace=workspace), min(parallel.most_workers(), len(files))
    if workers < 2 or len(files) < _FEWEST_FOR_A_POOL:
        return map(test, files)
    return parallel.in_processes(
        test, files, workers, partial(_failed, format=options.format), workspace.tell_plugin_fault
    )


def _report(files: list[str], options: argparse.Namespace, workspace: Workspace) -> int:
    format, bar = FORMATS[options.format], parallel.ProgressBar(len(files), unguarded(sys.stderr), "tests")
    counts: Counter[Status | None] = Counter()
    sources: dict[str, None] = {}
    separator, prose = "", sys.stdout if options.format == "text" else sys.stderr
    print(format.opening, end="", flush=True)
    try:
        for done, result in enumerate(_results(files, options, workspace), 1):
            if result.entries or result.remarks:
                bar.clear()
            for remark in result.remarks:
                print(remark, file=prose, flush=True)
            for entry in result.entries:
                print(separator + entry, end=format.ending, flush=True)
                separator = format.separator
            counts[result.status] += 1
            sources |= dict.fromkeys(result.sources)
            bar.show(done)
    finally:
        bar.clear()
    print(format.closing, end="", flush=True)
    summary = ", ".join(f"{counts[each]} {each}" for each in Status if counts[each])
    summary += f" (output from {' and '.join(sources)})" * bool(sources)
    print(summary or "no file with a RUN line was found", file=prose)
    return 1 if counts[Status.FAILED] else 0 if summary else 2


def _program(name: str) -> str:
    if name != OURS and not (found := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"'{name}' is no program")
    return name if name == OURS else os.path.abspath(found or name)  # noqa: PTH100  # a link keeps its name


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a test, or a folder of them")
    parser.add_argument("--update", action="store_true", help="change the CHECK and expected-error lines that fail")
    parser.add_argument(
        "--generate", action="store_true", help="update, and write CHECK lines for each function with none"
    )
    parser.add_argument(
        "--opt",
        type=_program,
        metavar="PROGRAM",
        help=f"run it for each opt in a RUN line; {OURS} means our own passes",
    )
    add_release(parser)
    add_trust(parser)
    parser.add_argument("--format", choices=FORMATS, default="text", help="github gives workflow annotations")
    options = parser.parse_intermixed_args(arguments)
    if STDIN in options.paths:
        parser.error("tests must be files")
    if missing := [path for path in options.paths if not os.path.exists(path)]:  # noqa: PTH110  # Path may raise
        raise FileError(missing[0], "there is no such file or folder", status=2)
    workspace = workspace_for(options)
    workspace.folders = tuple(map(Path, filter(os.path.isdir, options.paths)))
    files = files_in(options.paths)
    for path in {Path(file).parent: Path(file) for file in files}.values():  # so that no worker has anything to tell
        workspace.project(workspace.configuration(path))
    return 2 if workspace.faults else _report(files, options, workspace)

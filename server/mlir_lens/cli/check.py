"""`mlir-lens check`"""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mlir_lens.cli import parallel
from mlir_lens.cli.formats import FORMATS
from mlir_lens.cli.opening import add_release, add_target, add_trust, open_file, rewrite, workspace_for
from mlir_lens.cli.reporting import IS_BYTECODE, OUTSIDE, STDIN, FileError, files_in, leads_out_of, shown_name
from mlir_lens.cli.streams import unguarded
from mlir_lens.files import BYTECODE_SUFFIX, SUFFIXES
from mlir_lens.interpreter import few_collections
from mlir_lens.text.diagnostics import Severity
from mlir_lens.workspace import File, Workspace

_SUFFIXES = (*SUFFIXES, BYTECODE_SUFFIX)
_BYTES_WORTH_A_POOL = 300_000
"""Checking this much takes about twice as long as starting the workers."""


class Result(NamedTuple):
    entries: list[str]
    status: int
    remark: str = ""
    """About its fixes."""


def _failed(path: str, format: str, error: FileError) -> Result:
    return Result([FORMATS[format].failure(shown_name(path), error)], error.status)


def _crashed(path: str, format: str, cause: str = "the process that checked it died") -> Result:
    return _failed(path, format, FileError(shown_name(path), f"a fault in mlir-lens: {cause}"))


def _fix(file: File, path: str, fixed_in: Sequence[str]) -> str:
    """Returns a remark."""
    from mlir_lens.document.rewriting.attempts import CannotRewrite  # not needed otherwise, and start-up time counts

    if file.is_bytecode:
        return f"{path}: note: {IS_BYTECODE}"
    try:
        mended = file.fixed()
    except CannotRewrite as refusal:
        line, column = file.document.buffer.position(refusal.span.start)
        raise FileError(path, str(refusal), (line + 1, column + 1)) from None
    if mended.text == file.document.text:
        file.document = mended  # it knows what an upgrade has left
        return ""
    if leads_out_of(fixed_in, path):
        return f"{path}: note: {OUTSIDE}"
    rewrite(file, mended.text)
    file.document = mended
    return f"fixed {path}"


def check_file(path: str, format: str, fixed_in: Sequence[str], workspace: Workspace) -> Result:
    """It is fixed if it lies in one of the files and folders of `fixed_in`."""
    try:
        file = open_file(workspace, path)
        remark = _fix(file, path, fixed_in) if fixed_in else ""
        diagnostics = file.check()
        if format == "json" and file.document.context.plugins:
            from mlir_lens.ide.plugin_fixes import with_plugin_fixes  # no other format shows them

            diagnostics = with_plugin_fixes(file.document, diagnostics)
        entries = [FORMATS[format].diagnostic(file.name, file.document.buffer, each) for each in diagnostics]
        return Result(entries, int(any(each.severity is Severity.ERROR for each in diagnostics)), remark)
    except FileError as error:
        return _failed(path, format, error)
    except Exception as error:
        return _crashed(path, format, repr(error))


def _results(files: list[str], options: argparse.Namespace, workspace: Workspace) -> Iterator[Result]:
    format, fixed_in = options.format, options.paths if options.fix else ()
    check = partial(check_file, format=format, fixed_in=fixed_in, workspace=workspace)
    workers = min(parallel.most_workers(), len(files))
    sizes = (Path(file).stat().st_size for file in files if os.path.isfile(file))  # noqa: PTH113  # Path may raise
    if workers < 2 or STDIN in files or sum(sizes) < _BYTES_WORTH_A_POOL:
        return map(check, files)
    return parallel.in_processes(check, files, workers, partial(_crashed, format=format), workspace.tell_plugin_fault)


def _report(files: list[str], options: argparse.Namespace, workspace: Workspace) -> int:
    format, bar = FORMATS[options.format], parallel.ProgressBar(len(files), unguarded(sys.stderr))
    status, separator = 0, ""
    sys.stdout.write(format.opening)
    sys.stdout.flush()  # or each worker would inherit what is buffered
    try:
        for done, result in enumerate(_results(files, options, workspace), 1):
            if result.entries or result.remark:
                bar.clear()
            if result.remark:
                print(result.remark, file=sys.stderr)
            for entry in result.entries:
                sys.stdout.write(separator + entry + format.ending)
                separator = format.separator
            sys.stdout.flush()
            status = max(status, result.status)
            bar.show(done)
    finally:
        bar.clear()
    sys.stdout.write(format.closing)
    return status


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help=f"a file, a folder of {', '.join(_SUFFIXES)} files, or - for stdin"
    )
    add_target(parser)
    add_release(parser)
    add_trust(parser)
    parser.add_argument("--fix", action="store_true", help="make the unambiguous fixes, and report what is left")
    parser.add_argument("--format", choices=FORMATS, default="text", help="github gives workflow annotations")
    options = parser.parse_intermixed_args(arguments)
    if options.fix and STDIN in options.paths:
        parser.error("--fix needs files")
    workspace = workspace_for(options)
    workspace.folders = tuple(map(Path, filter(os.path.isdir, options.paths)))
    if not (files := files_in(options.paths, _SUFFIXES)):
        print(f"no {', '.join(_SUFFIXES)} files were found", file=sys.stderr)
    for path in {Path(file).parent: Path(file) for file in files}.values():  # so that no worker has anything to tell
        workspace.project(workspace.configuration(path))
    if workspace.faults and options.fix:
        return 2  # no file is changed on a guess
    with few_collections() if len(files) == 1 and not options.fix else nullcontext():
        return max(_report(files, options, workspace), 2 * bool(workspace.faults))

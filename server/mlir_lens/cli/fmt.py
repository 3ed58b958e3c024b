"""`mlir-lens fmt`"""

import argparse
import sys
from collections.abc import Sequence

from mlir_lens.cli.opening import add_release, add_trust, open_file, rewrite, workspace_for
from mlir_lens.cli.reporting import IS_BYTECODE, OUTSIDE, STDIN, InputError, files_in, leads_out_of
from mlir_lens.cli.streams import print_exactly
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.document.rewriting.rereading import require_same_programs
from mlir_lens.ide.formatting import formatting_edits
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import apply_edits
from mlir_lens.text.excerpts import as_text
from mlir_lens.workspace import Workspace


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder of .mlir files, or - for stdin")
    parser.add_argument("--check", action="store_true", help="write nothing, and exit with 1 if a file would change")
    add_release(parser)
    add_trust(parser)
    options = parser.parse_intermixed_args(arguments)
    workspace, status = workspace_for(options), 0
    for path in files_in(options.paths):
        if leads_out_of(options.paths, path):
            print(f"{path}: note: {OUTSIDE}", file=sys.stderr)
            continue
        try:
            status = max(status, _format(path, workspace, is_check=options.check))
        except InputError as error:
            print(error, file=sys.stderr)
            status = max(status, error.status)
    return status


def _format(path: str, workspace: Workspace, *, is_check: bool) -> int:
    file = open_file(workspace, path)
    if file.is_bytecode and (is_check or path != STDIN):
        print(f"{file.name}: note: {IS_BYTECODE}", file=sys.stderr)
        return 0 if is_check else 2
    edits = formatting_edits(document := file.document)
    if is_check and edits:
        line, column = document.buffer.position(edits[0].start)
        print(f"{file.name}:{line + 1}:{column + 1}: error: this file is not formatted")
        return 1
    try:
        require_same_programs(document, edits)
    except CannotRewrite as refusal:
        raise InputError(as_text(file.name, document.buffer, Diagnostic(refusal.span, str(refusal)))) from None
    if path == STDIN and not is_check:
        print_exactly(file.mark + apply_edits(document.text, edits))
    elif edits:
        rewrite(file, apply_edits(document.text, edits))
    return 0

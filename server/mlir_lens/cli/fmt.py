"""`mlir-lens fmt`"""

import argparse
import sys
from collections.abc import Sequence

from mlir_lens.cli.options import Projects, add_trust, project_for
from mlir_lens.cli.reporting import (
    OUTSIDE,
    STDIN,
    InputError,
    as_text,
    files_in,
    leads_out_of,
    read_text,
    rewrite,
    shown_name,
)
from mlir_lens.cli.streams import print_exactly
from mlir_lens.document import Document
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.document.rewriting.rereading import require_same_programs
from mlir_lens.ide.formatting import formatting_edits
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import apply_edits


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder of .mlir files, or - for stdin")
    parser.add_argument("--check", action="store_true", help="write nothing, and exit with 1 if a file would change")
    add_trust(parser)
    options = parser.parse_intermixed_args(arguments)
    status = 0
    for path in files_in(options.paths):
        if leads_out_of(options.paths, path):
            print(f"{path}: note: {OUTSIDE}", file=sys.stderr)
            continue
        try:
            status = max(status, _format(path, options.projects, is_check=options.check))
        except InputError as error:
            print(error, file=sys.stderr)
            status = max(status, error.status)
    return status


def _format(path: str, projects: Projects, *, is_check: bool) -> int:
    text = read_text(path)
    document = Document(text, project_for(path, projects).context)
    edits = formatting_edits(document)
    if is_check and edits:
        line, column = document.buffer.position(edits[0].start)
        print(f"{shown_name(path)}:{line + 1}:{column + 1}: error: this file is not formatted")
        return 1
    try:
        require_same_programs(document, edits)
    except CannotRewrite as refusal:
        raise InputError(as_text(shown_name(path), document.buffer, Diagnostic(refusal.span, str(refusal)))) from None
    if path == STDIN and not is_check:
        print_exactly(apply_edits(text, edits))
    elif edits:
        rewrite(path, text, apply_edits(text, edits))
    return 0

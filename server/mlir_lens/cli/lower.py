"""`mlir-lens lower`"""

import argparse
from collections.abc import Sequence

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.cli.opening import add_release, add_target, add_trust, open_to_compile, rewrite
from mlir_lens.cli.reporting import STDIN, InputError, shown_name
from mlir_lens.cli.streams import print_exactly
from mlir_lens.document import Document
from mlir_lens.document.problems import span_of
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.lowerings import Offer, lowerings_at, module_lowerings, op_at
from mlir_lens.passes.lowering import TARGET_TITLES
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span, apply_edits
from mlir_lens.text.excerpts import as_text

_SCOPES = {"gpu.module": "module", "gpu.func": "function", "func.func": "function"}


def _offer_on_line(document: Document, options: argparse.Namespace, chips: ChipChoice) -> Offer:
    name, buffer = shown_name(options.file), document.buffer
    if not 1 <= options.line <= buffer.line_count:
        raise InputError(f"{name}: error: there is no line {options.line}", status=2)
    line = buffer.line_span(options.line - 1)
    op = op_at(document, line.start)
    code = buffer.line_text(options.line - 1).strip().partition("//")[0]
    if op is None or not code:
        raise InputError(f"{name}:{options.line}:1: error: there is no op on this line")
    scope = options.scope or _SCOPES.get(op.name, "op")
    for offer in lowerings_at(document, Span(line.start, line.start), chips):
        if (offer.job.scope, offer.job.target) == (scope, options.to):
            return offer
    title = TARGET_TITLES[options.to]
    problem = f"has no lowering of its own to {title}" if scope == "op" else f"is in no {scope} that can be lowered"
    span = span_of(op).shifted(document.chunk_at(line.start).start)
    raise InputError(as_text(name, buffer, Diagnostic(span, f"'{op.name}' {problem}")))


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("file", metavar="FILE", help="or - for standard input")
    parser.add_argument("--to", required=True, choices=TARGET_TITLES)
    parser.add_argument("--line", type=int, metavar="N", help="lower the op on this line, rather than every gpu.module")
    parser.add_argument("--scope", choices=("op", "function", "module"), help="with --line: what to lower around it")
    add_target(parser)
    add_release(parser)
    add_trust(parser)
    parser.add_argument("--in-place", action="store_true", help="change the file, rather than print it")
    options = parser.parse_args(arguments)
    if options.scope and options.line is None:
        parser.error("--scope needs --line")
    if options.in_place and options.file == STDIN:
        parser.error("--in-place needs a file")
    file = open_to_compile(options)
    name, document, chips = file.name, file.document, file.configuration.chips
    if options.line is not None:
        offers = [_offer_on_line(document, options, chips)]
    elif not (offers := list(module_lowerings(document, options.to, chips))):
        raise InputError(f"{name}: error: there is no gpu.module; choose an op or a function with --line")
    try:
        text = apply_edits(document.text, [edit for offer in offers for edit in offer.edits()])
    except CannotRewrite as refusal:
        error = Diagnostic(refusal.span, f"cannot lower to {TARGET_TITLES[options.to]}: {refusal}")
        raise InputError(as_text(name, document.buffer, error)) from None
    if options.in_place:
        rewrite(file, text)
    else:
        print_exactly(file.mark + text)
    return 0

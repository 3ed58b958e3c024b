"""`mlir-lens opt`"""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from mlir_lens.checks import expectations
from mlir_lens.checks.run_lines import PIPELINE_FLAGS
from mlir_lens.cli.opening import add_release, add_trust, open_file, workspace_for
from mlir_lens.cli.reporting import STDIN, STDOUT_NAMES, as_text, write_output
from mlir_lens.document import Chunk, programs
from mlir_lens.document.splitting import MARKER, SPLIT_FLAG, markers_in
from mlir_lens.releases import BY_PREFERENCE
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.workspace.file import File

if TYPE_CHECKING:
    from mlir_lens.passes.pipeline import Step

_ALONE = {SPLIT_FLAG: MARKER, "verify-diagnostics": "all"}
"""What a flag means without a value. As in mlir-opt, the next argument is never its value."""


def _add_flags(parser: argparse.ArgumentParser) -> None:
    def flag(name: str, meaning: str) -> None:
        parser.add_argument(f"--{name}", f"-{name}", action="store_true", help=meaning)

    def valued(name: str, value: str, meaning: str, **more: Any) -> None:
        parser.add_argument(f"--{name}", f"-{name}", metavar=value, help=meaning, **more)

    parser.allow_abbrev = False
    parser.epilog = (
        "Any other flag names a pass, as in mlir-opt: --NAME, --NAME='OPTION=VALUE ...' or --pass-pipeline=PIPELINE."
    )
    parser.add_argument("file", nargs="?", default=STDIN, help="standard input where it is left out")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="write the IR there")
    add_release(parser)
    add_trust(parser)
    flag("allow-unregistered-dialect", "accept the ops, types and attributes of unknown dialects")
    flag("mlir-print-local-scope", "print no aliases")
    flag("mlir-print-op-generic", "print every op in its generic form")
    valued(SPLIT_FLAG, "MARKER", f"treat the text between markers as separate programs; alone, it means `{MARKER}`")
    valued("output-split-marker", "MARKER", "print this between their results", default=MARKER)
    valued(
        "verify-diagnostics",
        "WHICH",
        "succeed if the diagnostics are those that `expected-error` comments announce; =only-expected allows others",
        choices=("all", "only-expected"),
    )


def _errors(chunk: Chunk, options: argparse.Namespace) -> list[Diagnostic]:
    """In the order of the text. As in mlir-opt, only a program that could be read is verified."""
    errors = programs.reading_errors(chunk, allows_unregistered=options.allow_unregistered_dialect)
    errors = errors or programs.verification_errors(chunk) or programs.unknown_syntax_errors(chunk)
    return sorted(errors, key=lambda error: error.span)


def _surprises(chunk: Chunk, errors: list[Diagnostic], which: str) -> list[Diagnostic]:
    """What `--verify-diagnostics` reports. mlir-opt stops early, so one expected error excuses the others."""
    outcome = expectations.compare(Buffer(chunk.text), errors)
    unexpected = outcome.unexpected[:1] if which == "all" and len(outcome.unexpected) == len(errors) else []
    return [
        *(replace(error, message=f"unexpected error: {error.message}") for error in unexpected),
        *(Diagnostic(expectation.span, expectation.complaint) for expectation in outcome.unmet),
    ]


def _separate_passes(arguments: Sequence[str], parser: argparse.ArgumentParser) -> tuple[list[str], list[str]]:
    """The arguments for `parser`, and the pass flags in their order."""
    own: list[str] = []
    passes: list[str] = []
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        is_flag = argument.startswith("-") and argument != STDIN and previous != "-o"
        is_pass = is_flag and argument.partition("=")[0] not in parser._option_string_actions
        if is_pass or (previous.lstrip("-") in PIPELINE_FLAGS and previous[0] == "-"):
            passes.append(argument)
        elif is_flag and (name := argument.lstrip("-").removesuffix("=")) in _ALONE:
            own.append(f"--{name}={_ALONE[name]}")
        else:
            own.append(argument)
    return own, passes


def _steps(flags: list[str], parser: argparse.ArgumentParser) -> "list[Step]":
    from mlir_lens.passes.pipeline import steps_from_flags  # importing every pass takes time
    from mlir_lens.passes.registry import PipelineError

    try:
        return steps_from_flags(flags)
    except PipelineError as error:
        parser.error(str(error))


class _Outcome(NamedTuple):
    chunk: Chunk
    errors: list[Diagnostic]
    reported: list[Diagnostic]


def _judged(written: Chunk, file: File, steps: "Sequence[Step]", options: argparse.Namespace) -> _Outcome:
    """With no release named, expected errors are those of the first release that gives them."""

    def outcome(chunk: Chunk) -> _Outcome:
        errors = _errors(chunk, options) or (file.run_passes(steps, chunk.program, chunk) if steps else [])
        which = options.verify_diagnostics
        return _Outcome(chunk, errors, _surprises(chunk, errors, which) if which else errors[:1])

    if written.context.is_named or not options.verify_diagnostics:
        return outcome(programs.under_one_release(written))
    for release in BY_PREFERENCE:
        if not (found := outcome(Chunk(written.text, written.context.under(release), written.start))).reported:
            return found
    return outcome(programs.under_one_release(written))


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    _add_flags(parser)
    own, passes = _separate_passes(arguments, parser)
    options = parser.parse_args(own)
    steps = _steps(passes, parser) if passes else []
    file = open_file(workspace_for(options), options.file)
    text, buffer, outputs, status = file.document.text, file.document.buffer, [], 0
    markers = markers_in(text, options.split_input_file) if options.split_input_file else []
    for start, end in zip([0, *(each.end for each in markers)], [*(each.start for each in markers), None], strict=True):
        chunk, errors, reported = _judged(Chunk(text[start:end], file.document.context, start), file, steps, options)
        program = chunk.program
        for error in reported:
            placed = replace(error, span=error.upstream_span or error.span).shifted(chunk.start)
            print(as_text(file.name, buffer, placed), file=sys.stderr)
        status |= bool(reported)
        is_generic, has_aliases = options.mlir_print_op_generic, not options.mlir_print_local_scope
        outputs.append(
            "" if errors else programs.printed(program, chunk, is_generic=is_generic, has_aliases=has_aliases)
        )
    if options.output in STDOUT_NAMES or not status:
        write_output(options.output, f"{options.output_split_marker}\n".join(outputs))
    return status

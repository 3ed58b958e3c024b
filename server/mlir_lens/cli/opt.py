"""`mlir-lens opt`"""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

from mlir_lens.checks import expectations
from mlir_lens.cli.options import add_trust, project_for, trust_for
from mlir_lens.cli.reporting import STDIN, as_text, read_text, shown_name, write_text
from mlir_lens.document import Chunk, problems, programs
from mlir_lens.passes.origins import reading_from
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.trust import Trust, acting_with

_MARKER = "// -----"


def _add_flags(parser: argparse.ArgumentParser) -> None:
    def flag(name: str, meaning: str) -> None:
        parser.add_argument(f"--{name}", f"-{name}", action="store_true", help=meaning)

    parser.allow_abbrev = False
    parser.epilog = (
        "Any other flag names a pass, as in mlir-opt: --NAME, --NAME='OPTION=VALUE ...' or --pass-pipeline=PIPELINE."
    )
    parser.add_argument("file", nargs="?", default=STDIN, help="standard input where it is left out")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="write the IR there")
    add_trust(parser)
    flag("allow-unregistered-dialect", "accept the ops, types and attributes of unknown dialects")
    flag("mlir-print-local-scope", "print no aliases")
    flag("mlir-print-op-generic", "print every op in its generic form")
    flag("split-input-file", f"treat the text between `{_MARKER}` markers as separate programs")
    flag("verify-diagnostics", "succeed if the diagnostics are those that `expected-error` comments announce")


def _errors(chunk: Chunk, options: argparse.Namespace) -> list[Diagnostic]:
    """In the order of the text. As in mlir-opt, only a program that could be read is verified."""
    errors = programs.reading_errors(chunk, allows_unregistered=options.allow_unregistered_dialect)
    errors = errors or list(problems.verification_errors(chunk)) or programs.unknown_syntax_errors(chunk)
    return sorted(errors, key=lambda error: error.span)


def _surprises(chunk: Chunk, errors: list[Diagnostic]) -> list[Diagnostic]:
    """What `--verify-diagnostics` reports. mlir-opt stops early, so one expected error excuses the others."""
    outcome = expectations.compare(Buffer(chunk.text), errors)
    unexpected = outcome.unexpected[:1] if len(outcome.unexpected) == len(errors) else []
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
        (passes if is_pass or (previous.lstrip("-") in ("pass-pipeline", "p") and previous[0] == "-") else own).append(
            argument
        )
    return own, passes


def _pipeline(flags: list[str], parser: argparse.ArgumentParser, trust: Trust) -> Callable[[Chunk], list[Diagnostic]]:
    if not flags:
        return lambda chunk: []
    from mlir_lens.document.transforming import run_steps  # importing every pass takes time
    from mlir_lens.passes.pipeline import option_values, steps_from_flags
    from mlir_lens.passes.registry import PipelineError

    try:
        steps = steps_from_flags(flags)
    except PipelineError as error:
        parser.error(str(error))

    def transform(chunk: Chunk) -> list[Diagnostic]:
        with acting_with(trust._replace(typed=option_values(steps))):
            return run_steps(chunk.program, steps)

    return transform


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    _add_flags(parser)
    own, passes = _separate_passes(arguments, parser)
    options = parser.parse_args(own)
    transform = _pipeline(passes, parser, trust_for(options.file, options.projects))
    text, context = read_text(options.file), project_for(options.file, options.projects).context
    buffer, outputs, start, status = Buffer(text), [], 0, 0
    for piece in text.split(_MARKER) if options.split_input_file else [text]:
        chunk = Chunk(piece, context, start)
        start += len(piece) + len(_MARKER)
        program = chunk.program
        with reading_from(shown_name(options.file), buffer, chunk.start):
            errors = _errors(chunk, options) or transform(chunk)
        reported = _surprises(chunk, errors) if options.verify_diagnostics else errors[:1]
        for error in reported:
            placed = replace(error, span=error.upstream_span or error.span).shifted(chunk.start)
            print(as_text(shown_name(options.file), buffer, placed), file=sys.stderr)
        status |= bool(reported)
        is_generic, has_aliases = options.mlir_print_op_generic, not options.mlir_print_local_scope
        outputs.append(
            "" if errors else programs.printed(program, chunk, is_generic=is_generic, has_aliases=has_aliases)
        )
    output = f"{_MARKER}\n".join(outputs)
    if options.output == "-":
        sys.stdout.write(output)
    elif not status:
        write_text(options.output, output)
    return status

"""`mlir-lens explain`"""

import argparse
import math
import shlex
import sys
import time
from collections.abc import Sequence

from mlir_lens.checks.run_lines import PIPELINE_FLAGS, flags_among
from mlir_lens.cli.opening import add_release, add_target, add_trust, open_to_compile
from mlir_lens.cli.parallel import ProgressBar
from mlir_lens.cli.reporting import STDIN, InputError
from mlir_lens.document import Chunk
from mlir_lens.explaining.explanation import SECONDS, HasErrors, explain, subject_of
from mlir_lens.explaining.machine import CannotRun
from mlir_lens.passes.invocations import Invocation, PipelineError, invocations_in_flags
from mlir_lens.project.opt_programs import outside_opt
from mlir_lens.text.excerpts import as_text
from mlir_lens.workspace.file import File

_OWN_FLAGS = ("-h", "--help", "--target", "--mlir", "--trust", "--timeout", "--no-mlir-opt")


def _seconds(text: str) -> float:
    if not 0 < (seconds := float(text)) < math.inf:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds")
    return seconds


def _options(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> tuple[argparse.Namespace, list[str]]:
    """With the pass flags, in their order."""
    parser.allow_abbrev = False
    parser.epilog = (
        "Any other flag names a pass, as in mlir-opt: --NAME, --NAME='OPTION=VALUE ...' or --pass-pipeline=PIPELINE. "
        "The exit status is 0 if the pipeline works, 1 if it does not, and 2 if that cannot be told."
    )
    parser.add_argument("file", metavar="FILE", help="or - for standard input")
    add_target(parser)
    add_release(parser)
    add_trust(parser)
    parser.add_argument(
        "--timeout", type=_seconds, default=SECONDS, metavar="SECONDS", help="how long to look for a mended pipeline"
    )
    parser.add_argument("--no-mlir-opt", action="store_true", help="run only the passes that mlir-lens has")
    own: list[str] = []
    others: list[str] = []
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        is_flag = argument.startswith("-") and argument != STDIN
        is_value = previous.startswith("-") and previous.lstrip("-") in (*PIPELINE_FLAGS, "o")
        is_other = is_value or (is_flag and argument.partition("=")[0] not in _OWN_FLAGS)
        (others if is_other else own).append(argument)
    return parser.parse_args(own), list(flags_among(iter(others)))


def _explain(file: File, chunk: Chunk, pipeline: Sequence[Invocation], options: argparse.Namespace) -> bool:
    """Whether the pipeline works."""
    document, trust = file.document, file.configuration.trust
    compiler = None if options.no_mlir_opt else outside_opt(file.project, trust, file.release and file.release.number)
    limit, start = math.ceil(options.timeout), time.monotonic()
    bar = ProgressBar(limit, sys.stderr, "seconds at most")

    def show_progress() -> None:
        bar.show(min(int(time.monotonic() - start), limit))

    try:
        subject = subject_of(document, chunk, file.configuration.chips, compiler, trust)
        with file.transforming(chunk):
            errors, notes, flags = explain(subject, pipeline, options.timeout, show_progress)
    except HasErrors as faulty:
        errors, notes, flags = faulty.errors, ["no pass can run until the program's own errors are mended"], None
    finally:
        bar.clear()
    for error in errors:
        print(as_text(file.name, document.buffer, error.shifted(chunk.start)))
    if not errors:
        place = f":{document.buffer.line_of(chunk.start) + 1}" if len(document.chunks) > 1 else ""
        print(f"{file.name}{place}: the pipeline reaches LLVM IR")
    for note in notes:
        print(f"note: {note}")
    if flags:
        print(f"try: {shlex.join(flags)}")
    return not errors


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    options, flags = _options(parser, arguments)
    try:
        pipeline = invocations_in_flags(flags)
        file = open_to_compile(options)
        works = [_explain(file, chunk, pipeline, options) for chunk in file.document.chunks]
    except PipelineError as error:
        parser.error(str(error))
    except CannotRun as lack:
        raise InputError(f"{file.name}: error: {lack}", status=2) from None
    return 0 if all(works) else 1

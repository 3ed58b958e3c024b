"""`mlir-lens opt`"""

import argparse
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import wrap
from typing import TYPE_CHECKING, Any, NamedTuple

from mlir_lens.catalog.passes import versions_of
from mlir_lens.checks import expectations
from mlir_lens.cli.opening import add_release, add_trust, open_file, workspace_for
from mlir_lens.cli.reporting import STDIN, STDOUT_NAMES, as_text, write_output
from mlir_lens.cli.timing import PassTimer, Timer
from mlir_lens.document import Chunk, programs
from mlir_lens.document.printouts import Printout
from mlir_lens.document.splitting import MARKER, SPLIT_FLAG, markers_in
from mlir_lens.passes.invocations import PIPELINE_FLAGS, Invocation, PipelineError, invocations_in_pipeline
from mlir_lens.passes.reproducers import reproduced_pipelines
from mlir_lens.passes.validity import BOOLEANS
from mlir_lens.releases import BY_PREFERENCE
from mlir_lens.syntax.context import Context
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.workspace.file import File

if TYPE_CHECKING:
    from mlir_lens.document.transforming import Watcher
    from mlir_lens.passes.pipeline import Step

_ALONE = {SPLIT_FLAG: MARKER, "verify-diagnostics": "all"}
"""What a flag means without a value. As in mlir-opt, the next argument is never its value."""
_OTHER_FLAGS = re.compile(
    r"(?:mlir|emit-bytecode|load|log|debug|remarks?|disable|irdl|list|show|dump-pass|no-implicit|elide-resource)(?:-.*)?"
    r"|verify-(?:each|roundtrip)|print-ir-(?:before|after).*|color|version"
)
"""The families of mlir-opt's flags that name no pass."""


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise argparse.ArgumentTypeError(f"'{text}' is not a count")
    return int(text)


def _names(text: str) -> list[str]:
    from mlir_lens.passes.registry import all_passes  # importing every pass takes time

    for name in (names := text.split(",")):
        if name not in all_passes() and not versions_of(name, None):
            raise argparse.ArgumentTypeError(f"'{name}' is not a pass")
    return names


def _passes_help() -> str:
    from mlir_lens.passes.registry import all_passes

    lines = [
        "Any other flag names a pass, as in mlir-opt: --NAME, --NAME='OPTION=VALUE ...' or --pass-pipeline=PIPELINE."
    ]
    lines += ["", "    Passes:"]
    for name, found in sorted(all_passes().items()):
        lines.append(f"      --{name:36} {found.summary}")
        options = "options: " + ", ".join(found.option_types) if found.option_types else ""
        lines += wrap(options, 120, initial_indent=" " * 10, subsequent_indent=" " * 19, break_on_hyphens=False)
    return "\n".join(lines).replace("%", "%%")


def _add_flags(parser: argparse.ArgumentParser) -> None:
    def flag(name: str, meaning: str) -> None:
        parser.add_argument(f"--{name}", f"-{name}", action="store_true", help=meaning)

    def valued(name: str, value: str, meaning: str, **more: Any) -> None:
        parser.add_argument(f"--{name}", f"-{name}", metavar=value, help=meaning, **more)

    parser.allow_abbrev = False
    parser.usage = "%(prog)s [FILE] [flags] [passes]"
    parser.add_argument("file", nargs="?", default=STDIN, help="standard input where it is left out")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="write the IR there")
    add_release(parser)
    add_trust(parser)
    flag("allow-unregistered-dialect", "accept the ops, types and attributes of unknown dialects")
    flag("run-reproducer", "run the pipeline that a crash reproducer holds, before any other passes")
    flag("mlir-print-debuginfo", "print the location of each op")
    valued("mlir-elide-elementsattrs-if-larger", "N", "print no constant of more than N elements", type=_count)
    for when in ("before", "after"):
        valued(f"mlir-print-ir-{when}", "PASSES", f"dump the IR {when} these passes", action="extend", type=_names)
        flag(f"mlir-print-ir-{when}-all", f"dump the IR {when} each pass")
    flag("mlir-print-ir-after-change", "leave out the dumps after passes that changed nothing")
    flag("mlir-print-ir-after-failure", "dump the IR only after a pass that fails")
    flag("mlir-print-ir-module-scope", "dump the whole module, also for a nested pass")
    flag("mlir-disable-threading", "mlir-opt needs it for --mlir-print-ir-module-scope; there is only ever one thread")
    flag("mlir-timing", "report how long each pass took")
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
        spelled, has_value, value = argument.partition("=")
        action = parser._option_string_actions.get(spelled)
        if (is_flag and not action) or (previous.lstrip("-") in PIPELINE_FLAGS and previous[0] == "-"):
            passes.append(argument)
        elif is_flag and action and action.nargs == 0 and has_value and value in BOOLEANS:
            own += [spelled] * BOOLEANS[value]
        elif is_flag and (name := argument.lstrip("-").removesuffix("=")) in _ALONE:
            own.append(f"--{name}={_ALONE[name]}")
        else:
            own.append(argument)
    return own, passes


def _typed_passes(flags: list[str]) -> tuple[list[Invocation], bool]:
    """With whether they are a whole pipeline. As in mlir-opt, only the last of several counts."""
    single, pipelines, remaining = [], [], iter(flags)
    for flag in remaining:
        name, has_value, value = flag.lstrip("-").partition("=")
        if name in PIPELINE_FLAGS:
            pipelines.append(value if has_value else next(remaining, ""))
        elif _OTHER_FLAGS.fullmatch(name) and not versions_of(name, None):
            raise PipelineError(f"'--{name}' is not a flag that mlir-lens opt has; --help lists those that it has")
        else:
            single.append(Invocation(name, value))
    if single and pipelines:
        _steps(single)  # a flag that is no pass is the likelier mistake
        raise PipelineError("'--pass-pipeline' can't be used with individual pass options; name them in the pipeline")
    return (invocations_in_pipeline(pipelines[-1]), True) if pipelines else (single, False)


def _steps(passes: Sequence[Invocation], context: Context | None = None) -> "list[Step]":
    if not passes:
        return []
    from mlir_lens.passes.pipeline import Lacking, require_well_nested, steps_for, why_lacking

    try:
        steps = steps_for(passes)
    except Lacking as error:
        is_upstreams = any(versions_of(each.name, None) for each in passes if why_lacking(each) == str(error))
        advice = "; run this pipeline with mlir-opt, as the editor's preview does" * is_upstreams
        raise PipelineError(f"{error}{advice}") from None
    if context:
        require_well_nested(passes, context)
    return steps


class _Outcome(NamedTuple):
    chunk: Chunk
    errors: list[Diagnostic]
    reported: list[Diagnostic]
    dumps: list[str]
    """Those that were held back."""


@dataclass
class _Run:
    file: File
    options: argparse.Namespace
    passes: list[Invocation]
    is_whole_pipeline: bool
    timer: Timer

    def printout(self, chunk: Chunk) -> Printout:
        return Printout(
            chunk,
            self.file.name,
            self.file.document.buffer,
            is_generic=self.options.mlir_print_op_generic,
            has_aliases=not self.options.mlir_print_local_scope,
            has_locations=self.options.mlir_print_debuginfo,
            most_elements=self.options.mlir_elide_elementsattrs_if_larger,
            keeps_reproducer=not self.options.run_reproducer,
        )

    def _watchers(self, chunk: Chunk, steps: "list[Step]", write: Callable[[str], object]) -> "Iterator[Watcher]":
        from mlir_lens.document.pass_dumps import Dumper, class_name

        options, release = self.options, chunk.program.kind.release
        before, after = options.mlir_print_ir_before or (), options.mlir_print_ir_after or ()
        before_all, after_all = options.mlir_print_ir_before_all, options.mlir_print_ir_after_all
        if before or after or before_all or after_all or options.mlir_print_ir_after_failure:
            if options.mlir_print_ir_module_scope and not options.mlir_disable_threading:
                raise PipelineError("as in mlir-opt, --mlir-print-ir-module-scope needs --mlir-disable-threading")
            yield Dumper(
                self.printout(chunk),
                write,
                release,
                before,
                after,
                before_all,
                after_all,
                only_changes=options.mlir_print_ir_after_change,
                only_failures=options.mlir_print_ir_after_failure,
                has_module_scope=options.mlir_print_ir_module_scope,
            )
        if options.mlir_timing:
            yield PassTimer(self.timer, steps, lambda step: class_name(step, release))

    def _transform(self, chunk: Chunk, write: Callable[[str], object]) -> list[Diagnostic]:
        """Only the options that were typed need no trust."""
        held = reproduced_pipelines(chunk.text)[-1:] if self.options.run_reproducer else []
        earlier = invocations_in_pipeline(held[0]) if held and not self.is_whole_pipeline else []
        typed = _steps(self.passes)
        if not (steps := _steps(earlier, self.file.document.context) + typed):
            return []
        from mlir_lens.document.transforming import run_steps
        from mlir_lens.passes.pipeline import option_values

        watchers = list(self._watchers(chunk, steps, write))
        with self.file.transforming(chunk, option_values(typed)):
            failure = run_steps(chunk.keep_program(), steps, watchers=watchers)
        return [failure.error] if failure else []

    def _outcome(self, chunk: Chunk, *, is_final: bool) -> _Outcome:
        dumps: list[str] = []
        with self.timer.timing("Parser"):
            errors = _errors(chunk, self.options)
        errors = errors or self._transform(chunk, sys.stderr.write if is_final else dumps.append)
        which = self.options.verify_diagnostics
        return _Outcome(chunk, errors, _surprises(chunk, errors, which) if which else errors[:1], dumps)

    def judged(self, text: str, start: int) -> _Outcome:
        """With no release named, expected errors are those of the first release that gives them."""
        context = self.file.document.context
        for release in BY_PREFERENCE if self.options.verify_diagnostics and not context.is_named else ():
            if not (found := self._outcome(Chunk(text, context.under(release), start), is_final=False)).reported:
                return found
        with self.timer.timing("Parser"):
            chunk = programs.under_one_release(Chunk(text, context, start))
        return self._outcome(chunk, is_final=True)


def _run(options: argparse.Namespace, flags: list[str]) -> int:
    passes, is_whole_pipeline = _typed_passes(flags)
    _steps(passes)  # a mistake is told before standard input is waited for
    timer = Timer()
    with timer.timing("Parser"):
        file = open_file(workspace_for(options), options.file)
    _steps(passes, file.document.context)
    job = _Run(file, options, passes, is_whole_pipeline, timer)
    text, buffer, outputs, status = file.document.text, file.document.buffer, [], 0
    markers = markers_in(text, options.split_input_file) if options.split_input_file else []
    for start, end in zip([0, *(each.end for each in markers)], [*(each.start for each in markers), None], strict=True):
        chunk, errors, reported, dumps = job.judged(text[start:end], start)
        sys.stderr.write("".join(dumps))
        for error in reported:
            placed = replace(error, span=error.upstream_span or error.span).shifted(chunk.start)
            print(as_text(file.name, buffer, placed), file=sys.stderr)
        status |= bool(reported)
        with timer.timing("Output"):
            outputs.append("" if errors else job.printout(chunk).whole(chunk.program))
    if options.output in STDOUT_NAMES or not status:
        write_output(options.output, f"{options.output_split_marker}\n".join(outputs))
    if options.mlir_timing:
        print(timer.report(), file=sys.stderr)
    return status


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    _add_flags(parser)
    own, flags = _separate_passes(arguments, parser)
    if "-h" in own or "--help" in own:
        parser.formatter_class, parser.epilog = argparse.RawDescriptionHelpFormatter, _passes_help()
    try:
        return _run(parser.parse_args(own), flags)
    except PipelineError as error:
        parser.error(str(error))

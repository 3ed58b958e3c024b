"""Reads, verifies, transforms and prints each chunk of a text, as mlir-opt does."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from mlir_lens.checks import expectations
from mlir_lens.document import Chunk, Document, programs
from mlir_lens.document.printouts import Printout
from mlir_lens.document.splitting import markers_in
from mlir_lens.opt.flags import require_known_dumps, steps_of, well_nested_steps
from mlir_lens.opt.timing import PassTimer, Timer
from mlir_lens.passes.invocations import Invocation, PipelineError, invocations_in_pipeline
from mlir_lens.passes.origins import reading_from
from mlir_lens.passes.reproducers import reproduced_pipelines
from mlir_lens.releases import BY_PREFERENCE
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.excerpts import as_text
from mlir_lens.trust import Trust, acting_with

if TYPE_CHECKING:
    from mlir_lens.document.transforming import Watcher
    from mlir_lens.passes.pipeline import Step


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


class _Outcome(NamedTuple):
    chunk: Chunk
    errors: list[Diagnostic]
    reported: list[Diagnostic]
    dumps: list[str]
    """Those that were held back."""


@dataclass
class OptRun:
    document: Document
    file_name: str
    trust: Trust
    options: argparse.Namespace
    passes: list[Invocation]
    is_whole_pipeline: bool
    write_log: Callable[[str], object]
    timer: Timer = field(default_factory=Timer)

    def printout(self, chunk: Chunk) -> Printout:
        return Printout(
            chunk,
            self.file_name,
            self.document.buffer,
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
        held = reproduced_pipelines(chunk.text)[-1:] if self.options.run_reproducer else []
        earlier = invocations_in_pipeline(held[0]) if held and not self.is_whole_pipeline else []
        context = self.document.context
        if not (steps := well_nested_steps(earlier, context) + steps_of(self.passes, context)):
            return []
        from mlir_lens.document.transforming import run_steps

        watchers = list(self._watchers(chunk, steps, write))
        with reading_from(self.file_name, self.document.buffer, chunk.start), acting_with(self.trust):
            failure = run_steps(chunk.keep_program(), steps, watchers=watchers)
        return [failure.error] if failure else []

    def _outcome(self, chunk: Chunk, *, is_final: bool) -> _Outcome:
        dumps: list[str] = []
        with self.timer.timing("Parser"):
            errors = _errors(chunk, self.options)
        errors = errors or self._transform(chunk, self.write_log if is_final else dumps.append)
        which = self.options.verify_diagnostics
        return _Outcome(chunk, errors, _surprises(chunk, errors, which) if which else errors[:1], dumps)

    def _judged(self, text: str, start: int) -> _Outcome:
        """With no release named, expected errors are those of the first release that gives them."""
        context = self.document.context
        for release in BY_PREFERENCE if self.options.verify_diagnostics and not context.is_named else ():
            if not (found := self._outcome(Chunk(text, context.under(release), start), is_final=False)).reported:
                return found
        with self.timer.timing("Parser"):
            chunk = programs.under_one_release(Chunk(text, context, start))
        return self._outcome(chunk, is_final=True)

    def run(self) -> tuple[int, str]:
        """The exit status and the output. Raises `PipelineError`."""
        well_nested_steps(self.passes, self.document.context)
        require_known_dumps(self.options, self.document.context)
        text, options, outputs, status = self.document.text, self.options, [], 0
        markers = markers_in(text, options.split_input_file) if options.split_input_file else []
        for start, end in zip(
            [0, *(each.end for each in markers)], [*(each.start for each in markers), None], strict=True
        ):
            chunk, errors, reported, dumps = self._judged(text[start:end], start)
            self.write_log("".join(dumps))
            for error in reported:
                placed = replace(error, span=error.upstream_span or error.span).shifted(chunk.start)
                self.write_log(as_text(self.file_name, self.document.buffer, placed) + "\n")
            status |= bool(reported)
            with self.timer.timing("Output"):
                outputs.append("" if errors else self.printout(chunk).whole(chunk.program))
        return status, f"{options.output_split_marker}\n".join(outputs)

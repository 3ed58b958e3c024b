"""Warnings on the passes and options in RUN lines that mlir-opt refuses. Any other tool may have passes of its own."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from mlir_lens.catalog.passes import passes_of, versions_of
from mlir_lens.checks.retired.passes import retired_passes
from mlir_lens.checks.run_lines import (
    BAD_PIPELINE,
    UPSTREAM_OPT,
    Directive,
    RunLines,
    flags_among,
    has_open_quote,
    invocations_in,
)
from mlir_lens.ir.memoizing import memoized
from mlir_lens.passes.invocations import MODULE, Invocation, PipelineError, invocations_in_flags
from mlir_lens.passes.validity import nesting_fault, option_fault
from mlir_lens.releases import BASE, NUMBERED
from mlir_lens.syntax.context import Context
from mlir_lens.text.diagnostics import Diagnostic, Fix, Severity
from mlir_lens.text.edits import Edit, Span
from mlir_lens.text.suggestions import closest

_SUBSTITUTION = re.compile(r"[%$`]")
_TEST_PASS = re.compile("test")
_MOST_FAULTS = 20
"""Of one command. Placing each takes a search through it."""
_FIRST_WITH_TEST_PASSES = 22
"""The catalog lacks those of earlier releases."""


class _Fault(NamedTuple):
    message: str
    name: str
    """Of the pass or flag."""
    earlier: int = 0
    """How often the command has that name before."""
    word: str = ""
    """What is at fault among its options."""
    meant: str | None = None
    may_be_newer: bool = False
    """Whether it may be right for trunk, whose passes we do not know."""


def _unknown(name: str, release: int | None) -> _Fault:
    having = [str(each) for each in NUMBERED if name in passes_of(each)]
    meant = None if having else closest(name, passes_of(release or BASE))
    advice = f"; it is in MLIR {', '.join(having)}" if having else f"; did you mean '{meant}'?" if meant else ""
    where = f"mlir-opt {release or f'{NUMBERED[0]} to {NUMBERED[-1]}'}"
    return _Fault(f"'{name}' is not a pass of {where}{advice}", name, meant=meant, may_be_newer=not (release or meant))


def _is_a_plugins(name: str, context: Context) -> bool:
    from mlir_lens.passes.plugins.declared import passes_in  # not needed otherwise, and start-up time counts

    return name in passes_in(context)


def _fault_of(invocation: Invocation, context: Context, release: int | None) -> _Fault | None:
    name, options, nesting = invocation
    if _TEST_PASS.search(name) and (release or 0) < _FIRST_WITH_TEST_PASSES:
        return None
    if context.plugins and _is_a_plugins(name, context):
        return None
    if not versions_of(name, release):
        return _unknown(name, release)
    if not _SUBSTITUTION.search(options) and (fault := option_fault(invocation, release)):
        return _Fault(
            fault.message, name, word=fault.word, meant=fault.meant, may_be_newer=not (release or fault.meant)
        )
    reason = nesting_fault(invocation, context, release) if nesting is None or nesting[0] == MODULE else None
    return _Fault(reason, name) if reason else None


def _faults_of(words: Sequence[str], context: Context, seen: Counter[str]) -> Iterator[_Fault]:
    if not (tool := UPSTREAM_OPT.fullmatch(words[0])) or any(re.match(r"--?load-", word) for word in words):
        return
    release = int(tool[1]) if tool[1] else context.number if context.is_named else None
    has_any_root = any(word.lstrip("-") == "no-implicit-module" for word in words)
    for flag in flags_among(iter(words)) if release in (None, *NUMBERED) else ():
        try:
            invocations = invocations_in_flags([flag])
        except PipelineError as error:
            yield from () if _SUBSTITUTION.search(flag) else [_Fault(str(error), flag.partition("=")[0])]
            continue
        for each in invocations:
            placed = each._replace(nesting=("",)) if has_any_root and each.nesting is None else each
            if not _SUBSTITUTION.search(each.name) and (fault := _fault_of(placed, context, release)):
                yield fault._replace(earlier=seen[each.name])
            seen[each.name] += 1


@memoized(256)
def _faults_in(context: Context, command: str) -> list[_Fault]:
    """A condition may guard passes that only some builds have."""
    seen: Counter[str] = Counter()
    programs = () if has_open_quote(command) or "%if" in command else filter(None, invocations_in(command))
    return list(islice((fault for words in programs for fault in _faults_of(words, context, seen)), _MOST_FAULTS))


def _spans(word: str, directives: Sequence[Directive]) -> list[Span]:
    pattern = re.compile(rf"(?<![\w./%-])-{{0,2}}({re.escape(word)})(?![\w./-])")
    return [Span(*found.span(1)).shifted(each.start) for each in directives for found in pattern.finditer(each.text)]


def _placed(fault: _Fault, own: Sequence[Directive], definitions: Sequence[Directive]) -> Diagnostic | None:
    directives = own if _spans(fault.name, own) else definitions
    if not (names := _spans(fault.name, directives)):
        return None
    name = names[min(fault.earlier, len(names) - 1)]
    word = next((each for each in _spans(fault.word, directives) if each > name), None) if fault.word else name
    fixes = (Fix(f"Change to '{fault.meant}'", (Edit(*word, fault.meant),)),) if word and fault.meant else ()
    severity = Severity.HINT if fault.may_be_newer else Severity.WARNING
    return Diagnostic(word or name, fault.message, severity, BAD_PIPELINE, fixes=fixes)


def pass_warnings(run_lines: RunLines, context: Context) -> Iterator[Diagnostic]:
    """The text itself may be valid, so they are no errors."""
    current = passes_of(context.number) if context.is_named else ()
    retired = {each.span: each for each in retired_passes(run_lines, current)}
    yield from retired.values()
    definitions = [each for each in run_lines.directives if each.keyword != "RUN"]
    for command in (each for each in run_lines.commands if "mlir-opt" in each.expanded):
        for fault in _faults_in(context, command.expanded):
            if (found := _placed(fault, command.directives, definitions)) and found.span not in retired:
                yield found

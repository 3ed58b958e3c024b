"""Warnings on the lines of a lit test that look like checks and check nothing."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from mlir_lens.checks import run_lines as lit
from mlir_lens.checks.expectations import Expectation
from mlir_lens.checks.filecheck.bindings import bindings_of
from mlir_lens.checks.filecheck.directives import Directive, directives_in
from mlir_lens.checks.filecheck.matching import unused_prefixes
from mlir_lens.checks.filecheck.options import DEFAULT_PREFIX, Options, is_filecheck
from mlir_lens.checks.filecheck.slips import Comment, comments_in, slip_in
from mlir_lens.checks.run_lines import Command, RunLines, filechecks_of, is_opt
from mlir_lens.text.diagnostics import Diagnostic, Fix, Severity
from mlir_lens.text.edits import Edit, Span
from mlir_lens.text.suggestions import closest

MISSPELT, UNKNOWN_PREFIX, UNUSED_PREFIX = "misspelt-directive", "unknown-prefix", "unused-prefix"
UNDEFINED, UNVERIFIED, UNFED = "undefined-variable", "unverified-diagnostics", "unfed-checks"
CODES = (MISSPELT, UNKNOWN_PREFIX, UNUSED_PREFIX, UNDEFINED, UNVERIFIED, UNFED)

_KEYWORDS = frozenset({"COM", "RUN", "DEFINE", "REDEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL"})
_MOST_OF_A_KIND = 100


def _warning(span: Span, message: str, code: str, *fixes: Fix | None) -> Diagnostic:
    return Diagnostic(span, message, Severity.WARNING, code, fixes=tuple(filter(None, fixes)))


def _change(span: Span, text: str) -> Fix:
    return Fix(f"Change to '{text}'", (Edit(*span, text),))


def _words(command: Command) -> Iterator[tuple[Span, str]]:
    for directive in command.directives:
        for start, end in (each for words in lit.word_spans(directive.text) for each in words):
            yield Span(start, end).shifted(directive.start), directive.text[start:end]


def _first_word(lines: RunLines, is_wanted: Callable[[str], bool]) -> tuple[Command, Span] | None:
    return next(((each, span) for each in lines.commands for span, word in _words(each) if is_wanted(word)), None)


def _naming(lines: RunLines, prefix: str) -> Fix | None:
    if not (first := _first_word(lines, is_filecheck)):
        return None
    command, span = first
    has_default = not any(each.named_prefixes for each in filechecks_of(command))
    flag = f" --check-prefixes={DEFAULT_PREFIX},{prefix}" if has_default else f" --check-prefix={prefix}"
    return Fix(f"Name {prefix} in the first RUN line with FileCheck", (Edit(span.end, span.end, flag),))


def _feeding(lines: RunLines, prefix: str) -> Fix | None:
    if not (first := _first_word(lines, is_opt)) or ">" in first[0].written:
        return None
    last = first[0].directives[-1]
    end = last.start + len(last.text.rstrip())
    flag = f" --check-prefix={prefix}" * (prefix != DEFAULT_PREFIX)
    return Fix("Pipe the first RUN line into FileCheck", (Edit(end, end, f" | FileCheck %s{flag}"),))


def _strangers(comments: Sequence[Comment], lines: RunLines, prefixes: Collection[str]) -> Iterator[Diagnostic]:
    """One for each prefix that no RUN line names, at its first directive."""
    by_prefix: dict[str, list[Comment]] = {}
    for each in (each for each in comments if each.colon == ":" and not each.is_switched_off):
        by_prefix.setdefault(each.prefix, []).append(each)
    for prefix, own in by_prefix.items():
        is_directive = any(each.has_the_form_of_a_directive for each in own)
        if " " in prefix or not (is_directive or re.fullmatch(rf"{DEFAULT_PREFIX}[A-Z\d_-]*", prefix)):
            continue
        spans = [Span(0, len(prefix)).shifted(each.head.start) for each in own]
        lost = "this line is" if len(own) == 1 else f"this line and {len(own) - 1} more are"
        if not prefixes:
            yield _warning(
                spans[0], f"no RUN line feeds FileCheck, so {lost} not checked", UNFED, _feeding(lines, prefix)
            )
            return
        meant = closest(prefix, prefixes) or (next(iter(prefixes)) if len(prefixes) == 1 else None)
        renaming = meant and Fix(f"Change {prefix} to {meant}", tuple(Edit(*span, meant) for span in spans))
        message = f"no RUN line names the prefix {prefix}, so {lost} not checked"
        yield _warning(spans[0], message, UNKNOWN_PREFIX, _naming(lines, prefix), renaming or None)


def _unused(lines: RunLines, options: Options, prefix: str) -> Diagnostic | None:
    command = next(each for each in lines.commands if options in filechecks_of(each))
    named = re.compile(rf"(?P<before>,)?(?<![\w-]){re.escape(prefix)}(?![\w-])(?(before)|(?P<after>,)?)")
    message = f"no line has the prefix {prefix}, which FileCheck takes for an error"
    places = ((each.start, found) for each in command.directives for found in named.finditer(each.text))
    if not (place := next(places, None)):
        span = next((span for span, word in _words(command) if is_filecheck(word)), None)
        return span and _warning(span, message, UNUSED_PREFIX)
    start, found = place
    name = Span(0, len(prefix)).shifted(start + found.start() + bool(found["before"]))
    removal = Fix(f"Remove the prefix {prefix}", (Edit(*found.span(), "").shifted(start),))
    return _warning(name, message, UNUSED_PREFIX, removal if found["before"] or found["after"] else None)


def _undefined(directives: Sequence[Directive], options: Options) -> Iterator[Diagnostic | None]:
    defined: dict[str, None] = {}
    left = _MOST_OF_A_KIND
    for mention, definition in bindings_of(directives, options):
        yield None
        if mention.is_definition:
            defined[mention.name] = None
        elif not definition and (left := left - 1) >= 0:
            meant = next((each for each in (f"${mention.name}", mention.name[1:]) if each in defined), None)
            meant = meant or closest(mention.name, defined)
            message = f"undefined variable: {mention.name}" + (f"; did you mean {meant}?" if meant else "")
            at = Edit(mention.span.end, mention.span.end, ":.*")
            fixes = _change(mention.span, meant) if meant else None, Fix(f"Define {mention.name} here", (at,))
            yield _warning(mention.span, message, UNDEFINED, *fixes)


def _unverified(lines: RunLines, first: Expectation) -> Diagnostic:
    opt = _first_word(lines, is_opt)
    fix = opt and Fix("Add --verify-diagnostics", (Edit(opt[1].end, opt[1].end, " --verify-diagnostics"),))
    message = f"no RUN line has --verify-diagnostics, so expected-{first.kind} is not checked"
    return _warning(first.span, message, UNVERIFIED, fix)


def idle_checks(text: str, lines: RunLines, expectations: Sequence[Expectation]) -> Iterator[Diagnostic | None]:
    """The same one may come more than once. None marks a moment at which the caller may pause."""
    if not (lines.commands and lines.are_all_known):
        return
    if expectations and not lines.has_flag("verify-diagnostics"):
        yield _unverified(lines, expectations[0])
    prefixes = dict.fromkeys(prefix for options in lines.filechecks for prefix in options.prefixes).keys()
    keywords = _KEYWORDS.union(*(options.comment_prefixes for options in lines.filechecks))
    strangers = []
    for comment in comments_in(text):
        if comment.is_directive(prefixes) or comment.prefix in keywords:
            yield None
        elif slip := slip_in(comment, prefixes):
            yield _warning(comment.head, slip.message, MISSPELT, _change(comment.head, slip.meant))
        else:
            strangers.append(comment)
    yield from _strangers(strangers, lines, prefixes)
    for options in (each for each in lines.filechecks if each.check_file == "%s" and not each.fault):
        directives = []
        for directive in directives_in(text, options):
            directives.append(directive)
            yield None
        yield from filter(None, (_unused(lines, options, each) for each in unused_prefixes(directives, options)))
        yield from _undefined(directives, options)

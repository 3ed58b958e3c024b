"""Completion and hover for the passes that a RUN line names, and for their options."""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, get_origin

from mlir_lens.catalog.passes import OptionFacts, PassFacts, passes_of, versions_of
from mlir_lens.checks.run_lines import PIPELINE_FLAGS, Directive, directives_in, invocations_in, is_opt, joined
from mlir_lens.document import Document
from mlir_lens.ide.completion import Completions
from mlir_lens.ide.completion.items import Completion, Kind, matcher
from mlir_lens.ide.hover import Hover
from mlir_lens.ide.markdown import code, escaped, paragraphs
from mlir_lens.passes.pipeline import known_passes
from mlir_lens.passes.plugins.declared import passes_in
from mlir_lens.passes.registry import Flag, NamedPipeline
from mlir_lens.releases import NUMBERED, name_of
from mlir_lens.syntax.context import Context
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Span

_NAME_PART = re.compile(r"[\w.-]*")
_OPEN_OPTIONS = re.compile(r"(?<![\w.-])([\w.-]++)\s*+\{((?:[^{}]|\{[^{}]*+\})*+)$")
_ANCHORS = ("builtin.module", "func.func", "gpu.module", "gpu.func", "llvm.func", "spirv.module", "any")
_TAKES = {"bool": "flag", "int": "integer", "unsigned": "integer", "float": "number", "text": "text"}
_MOST_CONTINUED_LINES = 100


class Option(NamedTuple):
    name: str
    takes: str
    """In Markdown."""
    default: str
    choices: tuple[str, ...]

    def __str__(self) -> str:
        return f"{code(self.name)}: {self.takes}" + (f"; default {code(self.default)}" if self.default else "")


def options_of(flag: Flag) -> list[Option]:
    defaults = flag.values_of(flag.options())
    return [_option(name, kind, defaults[name]) for name, kind in flag.option_types.items()]


def _upstream_option(name: str, facts: OptionFacts) -> Option:
    takes = "one of " + ", ".join(map(code, facts.choices)) if facts.choices else _TAKES[facts.kind]
    takes = takes if not facts.is_list else takes.replace("one", "list", 1) if facts.choices else "list"
    return Option(name, takes, facts.default, ("true", "false") if facts.kind == "bool" else facts.choices)


def _option(name: str, kind: object, default: object) -> Option:
    choices: tuple[str, ...] = ()
    if kind is bool:
        takes, default, choices = "flag", str(default).lower(), ("true", "false")
    elif isinstance(kind, type) and issubclass(kind, Enum):
        choices = tuple(case.value for case in kind)
        takes = "one of " + ", ".join(map(code, choices))
    else:
        takes = "list" if get_origin(kind) is tuple else "integer" if kind is int else "text"
    spelled = ",".join(map(str, default)) if isinstance(default, tuple) else str(default)
    return Option(name, takes, spelled, choices)


class _Place(NamedTuple):
    span: Span
    """Of the name at the cursor."""
    typed: str
    context: Context
    in_pipeline: bool = False
    pass_name: str = ""
    """Of the pass among whose options it is."""
    option: str = ""
    """The one whose value it is."""
    release: int | None = None
    is_for_us: bool = False
    """Whether the program is `mlir-lens opt`, which has all of our passes and no others."""


def _directives_before(buffer: Buffer, offset: int) -> list[Directive]:
    """The one at the offset, up to there and with a NUL for the cursor, after those that it continues."""
    line, column = buffer.position(offset)
    found = list(directives_in(buffer.line_text(line)[:column] + "\0"))
    for earlier in range(line - 1, max(line - _MOST_CONTINUED_LINES, -1), -1) if found else ():
        if (directive := next(directives_in(buffer.line_text(earlier)), None)) is None or not directive.is_continued:
            break
        found.insert(0, directive)
    return found


def _place_at(document: Document, offset: int) -> _Place | None:
    buffer = document.buffer
    if not (directives := _directives_before(buffer, offset)):
        return None
    *others, words = invocations_in(joined(directives))
    holds_flags_alone = directives[-1].keyword != "RUN" and not others  # as a definition often does
    previous, word = ["", *words][-2], words[-1].removesuffix("\0")
    if previous.startswith("-") and previous.lstrip("-") in PIPELINE_FLAGS:
        word = f"{previous}={word}"
    if not word.startswith("-") or not (holds_flags_alone or any(map(is_opt, words))):
        return None
    name, has_value, value = word.lstrip("-").partition("=")
    typed = _name_at_start((value if has_value else name)[::-1])[::-1]
    line, column = buffer.position(offset)
    rest = _name_at_start(buffer.line_text(line)[column:])
    place = _Place(Span(offset - min(len(typed), column), offset + len(rest)), typed, document.context)
    place = place._replace(release=_release_for(words, document), is_for_us="mlir-lens" in words)
    if not has_value:
        return place
    if name in PIPELINE_FLAGS:
        if (options := _OPEN_OPTIONS.search(value)) is None:
            return place._replace(in_pipeline=True)
        name, value = options.groups()
    key, is_value, _ = re.split(r"\s", value)[-1].partition("=")
    return place._replace(pass_name=name, option=key if is_value else "")


def _release_for(words: list[str], document: Document) -> int | None:
    in_the_name = (each for each in NUMBERED if any(word.endswith(f"mlir-opt-{each}") for word in words))
    return next(in_the_name, document.context.number if document.context.is_named else None)


def _name_at_start(text: str) -> str:
    found = _NAME_PART.match(text)
    assert found
    return found[0]


def _upstream(name: str, place: _Place) -> list[PassFacts]:
    return [] if place.is_for_us else versions_of(name, place.release)


def _options(name: str, place: _Place) -> dict[str, Option]:
    """A pipeline's defaults are known only where we have it."""
    flag, found = known_passes(place.context).get(name), dict[str, Option]()
    ours = {option.name: option for option in options_of(flag)} if flag else {}
    for facts in (versions := _upstream(name, place)):
        for key, option in facts.options.items():
            found.setdefault(key, ours[key] if facts.is_pipeline and key in ours else _upstream_option(key, option))
    return found if versions else ours


def _options_at(place: _Place) -> dict[str, Option]:
    return _options(place.pass_name, place)


def _noun(flag: Flag | PassFacts) -> str:
    is_pipeline = flag.is_pipeline if isinstance(flag, PassFacts) else isinstance(flag, NamedPipeline)
    return "pipeline" if is_pipeline else "pass"


def _releases_with(name: str, place: _Place) -> str:
    if place.release:
        return f"MLIR {name_of(place.release)}"
    first, *later = (each for each in NUMBERED if name in passes_of(each))
    return f"MLIR {first}" + (f" to {later[-1]}" if later else "")


def _pass_completions(place: _Place) -> Iterator[Completion]:
    releases = () if place.is_for_us else [place.release] if place.release else NUMBERED
    theirs = {name: facts for release in releases for name, facts in passes_of(release).items()}
    known, added = known_passes(place.context), passes_in(place.context)
    for name in sorted(known if place.is_for_us else {*theirs, *added}):
        if flag := known.get(name):
            whose = "of a plug-in" if name in added else "in mlir-lens"
            yield Completion(name, Kind.PASS, f"{_noun(flag)} {whose}", documentation=flag.summary)
        else:
            yield Completion(name, Kind.PASS, f"{_noun(theirs[name])} in {_releases_with(name, place)}")


def _candidates(place: _Place) -> Iterator[Completion]:
    if place.option:
        option = _options_at(place).get(place.option)
        yield from (Completion(choice, Kind.CASE) for choice in (option.choices if option else ()))
    elif place.pass_name:
        yield from (
            Completion(name, Kind.KEY, each.takes.replace("`", "")) for name, each in _options_at(place).items()
        )
    else:
        yield from _pass_completions(place)
        yield from (Completion(name, Kind.KEYWORD) for name in (_ANCHORS if place.in_pipeline else ["pass-pipeline"]))


def run_line_completions(document: Document, offset: int) -> Completions | None:
    """None where the place is not among the flags of an `opt` program."""
    if (place := _place_at(document, offset)) is None:
        return None
    matches = matcher(place.typed)
    found = [each for each in _candidates(place) if matches(each.label)]
    return Completions(place.span, sorted(found, key=lambda each: not each.label.startswith(place.typed)))


def run_line_hover(document: Document, offset: int) -> Hover | None:
    if (place := _place_at(document, offset)) is None:
        return None
    name = document.buffer.slice(*place.span).lstrip("-")
    span = Span(place.span.end - len(name), place.span.end)
    if place.pass_name:
        option = _options_at(place).get(place.option or name)
        return option and Hover(span, paragraphs(str(option), f"An option of {code(place.pass_name)}."))
    if flag := known_passes(place.context).get(name):
        whose = "of a plug-in" if name in passes_in(place.context) else "that mlir-lens has"
        return Hover(span, _described(flag, whose, flag.summary, place))
    versions = _upstream(name, place)
    return Hover(span, _described(versions[0], f"of {_releases_with(name, place)}", "", place)) if versions else None


def _described(flag: Flag | PassFacts, whose: str, summary: str, place: _Place) -> str:
    anchor = f" It runs on {code(flag.anchor)}." if flag.anchor else ""
    return paragraphs(
        f"{code(flag.name)}: a {_noun(flag)} {whose}.{anchor}",
        escaped(summary),
        "\n".join(f"- {option}" for option in _options(flag.name, place).values()),
    )

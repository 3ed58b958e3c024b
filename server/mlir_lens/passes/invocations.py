"""Pipelines as they are written, whether or not we have their passes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mlir_lens.catalog.passes import versions_of

PIPELINE_FLAGS = ("pass-pipeline", "p")
MODULE = "builtin.module"
ANY = "any"
_DEEPEST = 100
_NAME = re.compile(r"\s*+([A-Za-z_][\w.-]*+)?\s*+")
_SPACE = re.compile(r"\s*+")
_BRACE = re.compile("[{}]")
_IN_OPTIONS = re.compile(r""""[^"]*+"|'[^']*+'|["'{},\s]""")
UNANCHORED = "expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'"


class PipelineError(Exception):
    """A pass or an option is not known, or a pipeline is malformed."""


class Invocation(NamedTuple):
    """A pass or a named pipeline, at its place."""

    name: str
    options: str = ""
    """As mlir-opt takes them: `key=value flag`."""
    nesting: tuple[str, ...] | None = None
    """The ops around it, from the root. None for a flag of its own.

    The passes of one `any(...)` run only where all of them can, so further ones are told apart as `any#2` and so on.
    The anchors that an op must have may follow, as in `any#2#gpu.module`.
    """

    def placed(self, release: int | None = None) -> "Invocation":
        """With the nesting that mlir-opt gives a flag."""
        if self.nesting is not None:
            return self
        anchor = next((each.anchor for each in versions_of(self.name, release)), None) or MODULE
        return self._replace(nesting=(MODULE, anchor) if "." in anchor and anchor != MODULE else (MODULE,))

    def written_options(self) -> list[tuple[str, str]]:
        """Each key with its value, which is without its quotes or braces. Raises `PipelineError`."""
        try:
            pairs = [word.partition("=") for word in _parts(self.options, by_comma=False)]
        except ValueError as error:
            raise PipelineError(f"malformed options for {self.name}: {error}") from None
        return [(key, _unwrapped(value)) for key, _, value in pairs]


def op_of(level: str) -> str:
    """The name that is written for a level of a nesting."""
    return level.partition("#")[0]


def _parts(text: str, *, by_comma: bool) -> Iterator[str]:
    """Quotes and braces hold a part together."""
    start = depth = 0
    for found in _IN_OPTIONS.finditer(text):
        if (token := found[0]) in ("'", '"') and not by_comma:
            raise ValueError("a quote is not closed")
        depth += (token == "{") - (token == "}")
        if depth <= 0 and (token == "," if by_comma else token.isspace()):
            yield from filter(None, [text[start : found.start()].strip()])
            start = found.end()
    yield from filter(None, [text[start:].strip()])


def _unwrapped(value: str) -> str:
    is_wrapped = re.fullmatch(r""""[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*+\})*+\}""", value)
    return value[1:-1].strip() if is_wrapped else value


def items_of(value: str) -> list[str]:
    """Of an option that takes a list."""
    return list(map(_unwrapped, _parts(value, by_comma=True)))


def _after_braces(text: str, start: int) -> int | None:
    depth = 0
    for brace in _BRACE.finditer(text, start):
        if not (depth := depth + (1 if brace[0] == "{" else -1)):
            return brace.end()
    return None


def invocations_in_pipeline(text: str) -> list[Invocation]:
    """`builtin.module(gpu.module(convert-gpu-to-nvvm{index-bitwidth=32}),cse)`. Raises `PipelineError`."""
    malformed = PipelineError(f"malformed pass pipeline: {text}")
    found: list[Invocation] = []
    nesting: tuple[str, ...] = ()
    at = anys = 0
    while token := _NAME.match(text, at):
        name, at = token[1], token.end()
        if name and text.startswith("(", at) and len(nesting) < _DEEPEST:
            anys += name == ANY and bool(nesting)
            nesting, at = (*nesting, f"{ANY}#{anys}" if name == ANY and anys > 1 else name), at + 1
            continue
        if not nesting:
            raise PipelineError(UNANCHORED)
        end = _after_braces(text, at) if name and text.startswith("{", at) else at
        if end is None or not (name or text[token.start() - 1] + text[at : at + 1] == "()"):
            raise malformed
        if name:
            found.append(Invocation(name, text[at:end][1:-1].strip(), nesting))
        at = _after_space(text, end)
        while nesting and text.startswith(")", at):
            nesting, at = nesting[:-1], _after_space(text, at + 1)
        if not nesting and at == len(text):
            break
        if not text.startswith(",", at):
            raise malformed
        if not nesting:
            raise PipelineError(UNANCHORED)
        at += 1
    return found


def _after_space(text: str, at: int) -> int:
    return space.end() if (space := _SPACE.match(text, at)) else at


def invocations_in_flags(flags: Sequence[str]) -> list[Invocation]:
    """From mlir-opt's pass flags: `--cse`, `-convert-gpu-to-rocdl=chipset=gfx942`, `--pass-pipeline=...`."""
    found = []
    remaining = iter(flags)
    for flag in remaining:
        name, has_value, value = flag.lstrip("-").partition("=")
        if name in PIPELINE_FLAGS:
            found += invocations_in_pipeline(value if has_value else next(remaining, ""))
        else:
            found.append(Invocation(name, value))
    return found


def as_flags(invocations: Sequence[Invocation], release: int | None = None) -> list[str]:
    """mlir-opt takes either flags of their own, or one whole pipeline."""
    if all(each.nesting is None for each in invocations):
        return [f"--{name}={options}" if options else f"--{name}" for name, options, _ in invocations]
    return [f"--pass-pipeline={_pipeline_of(each.placed(release) for each in invocations)}"]


def _pipeline_of(invocations: Iterable[Invocation]) -> str:
    text = ""
    around: tuple[str, ...] = ()
    for name, options, nesting in invocations:
        inner = (*(around[:1] or (nesting or ())[:1]), *(nesting or ())[1:])
        shared = next(depth for depth in range(len(around), -1, -1) if around[:depth] == inner[:depth])
        text += ")" * (len(around) - shared) + "," * bool(text) + "".join(f"{op_of(op)}(" for op in inner[shared:])
        text += f"{name}{{{options}}}" if options else name
        around = inner
    return text + ")" * len(around)

"""Pass pipelines: `builtin.module(gpu.module(convert-gpu-to-nvvm{index-bitwidth=32}),cse)`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, LarkError, Token, Tree

from mlir_lens.ir import Operation
from mlir_lens.passes.invocations import Invocation
from mlir_lens.passes.registry import NamedPipeline, Pass, PipelineError, all_passes
from mlir_lens.text.suggestions import closest
from mlir_lens.text.words import split_words

_ANY = "any"


class Step(NamedTuple):
    pass_: Pass
    options: Any
    nesting: tuple[str, ...]
    """The names of the ops that lead from the program down to those that it runs on."""

    def run(self, program: Operation) -> None:
        anchors = [program]
        for name in self.nesting:
            anchors = [child for op in anchors for child in op.children() if _is_a(child, name)]
        for anchor in anchors:
            self.pass_(anchor, self.options)


def option_values(steps: Iterable[Step]) -> frozenset[str]:
    """Their texts, whole and word by word."""
    values = (value for step in steps for value in vars(step.options).values())
    texts = [each for value in values for each in (value if isinstance(value, tuple) else [value])]
    found = {text for text in texts if isinstance(text, str)}
    for text in list(found):
        with suppress(ValueError):
            found.update(split_words(text))
    return frozenset(found)


def _is_a(op: Operation, name: str) -> bool:
    return op.name == name or op.has_trait("IsIsolatedFromAbove" if name == _ANY else name)


def _found(name: str) -> Pass | NamedPipeline:
    if (found := all_passes().get(name)) is None:
        meant = closest(name, all_passes())
        raise PipelineError(
            f"'{name}' is not a pass that mlir-lens has" + (f"; did you mean '{meant}'?" if meant else "")
        )
    return found


def _written_options(name: str, text: str) -> dict[str, str]:
    try:
        pairs = [word.partition("=") for word in split_words(text)]
    except ValueError as error:
        raise PipelineError(f"malformed options for {name}: {error}") from None
    return {key: value.removeprefix("{").removesuffix("}") for key, _, value in pairs}


def _expanded(found: Pass | NamedPipeline, options: Any, nesting: Sequence[str]) -> Iterator[Step]:
    if isinstance(found, NamedPipeline):
        for stage in found.stages(options):
            inner = _found(stage.name)
            yield from _expanded(inner, inner.options(**stage.options), (*nesting, *stage.nesting))
        return
    is_trait = found.anchor is not None and "." not in found.anchor
    is_there = found.anchor in (None, nesting[-1]) or (is_trait and nesting[-1] != "builtin.module")
    yield Step(found, options, (*nesting[1:], *(() if is_there or not found.anchor else (found.anchor,))))


def steps_named(name: str, options: str = "", nesting: Sequence[str] = ("builtin.module",)) -> list[Step]:
    """`options` are as mlir-opt takes them: `key=value flag`. A pass for another op runs on such children."""
    found = _found(name)
    return list(_expanded(found, found.configured(_written_options(name, options)), nesting))


@cache
def _grammar() -> Lark:
    return Lark.open("pipeline.lark", rel_to=__file__, parser="lalr")


def parse_pipeline(text: str) -> list[Step]:
    try:
        elements = [element for element in _grammar().parse(text).children if isinstance(element, Tree)]
    except LarkError:
        raise PipelineError(f"malformed pass pipeline: {text}") from None
    if len(elements) != 1 or elements[0].data != "nested" or elements[0].children[0] not in ("builtin.module", _ANY):
        raise PipelineError(
            "expected pass pipeline to be wrapped with the anchor operation type, e.g. 'builtin.module(...)'"
        )
    inner = elements[0].children[1]
    assert isinstance(inner, Tree)
    return list(_steps(inner, ("builtin.module",)))


def _steps(sequence: Tree[Token], nesting: tuple[str, ...]) -> Iterator[Step]:
    for element in sequence.children:
        if isinstance(element, Tree):
            name, rest = element.children
            if isinstance(rest, Tree):
                yield from _steps(rest, (*nesting, str(name)))
            else:
                yield from steps_named(str(name), (rest or "")[1:-1], nesting)


def steps_from_flags(flags: Sequence[str]) -> list[Step]:
    """From mlir-opt's pass flags: `--cse`, `-convert-gpu-to-rocdl=chipset=gfx942`, `--pass-pipeline=...`."""
    steps = []
    remaining = iter(flags)
    for flag in remaining:
        name, has_value, value = flag.lstrip("-").partition("=")
        if name in ("pass-pipeline", "p"):
            steps += parse_pipeline(value if has_value else next(remaining, ""))
        else:
            steps += steps_named(name, value)
    return steps


def steps_of(invocation: Invocation) -> list[Step]:
    return steps_named(invocation.name, invocation.options, invocation.nesting or ("builtin.module",))

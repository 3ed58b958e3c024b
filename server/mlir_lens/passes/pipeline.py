"""Makes steps of the passes that a pipeline names, and finds the ops that each runs on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from mlir_lens.catalog.passes import versions_of
from mlir_lens.ir import Operation
from mlir_lens.passes import validity
from mlir_lens.passes.invocations import (
    ANY,
    MODULE,
    UNANCHORED,
    Invocation,
    PipelineError,
    invocations_in_flags,
    invocations_in_pipeline,
    op_of,
)
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.plugins.declared import passes_in
from mlir_lens.passes.registry import NamedPipeline, Pass, all_passes
from mlir_lens.syntax.context import Context
from mlir_lens.text.suggestions import closest
from mlir_lens.text.words import split_words

_ISOLATED = "IsIsolatedFromAbove"


class Lacking(PipelineError):
    """We do not have a pass, or one of its options. Another program may."""


class Step(NamedTuple):
    pass_: Pass
    options: Any
    nesting: tuple[str, ...]
    """The names of the ops that lead from the program down to those that it runs on."""

    def run(self, program: Operation) -> None:
        for _, anchor in scheduled([self], program):
            self.pass_(anchor, self.options)


def in_groups(steps: Iterable[Step], depth: int = 0) -> Iterator[list[Step]]:
    """mlir-opt takes each op through all the nested passes that follow each other, before it turns to the next op."""

    def kind(step: Step) -> object:
        return object() if len(step.nesting) == depth else "." in op_of(step.nesting[depth]) or step.nesting[depth]

    return (list(group) for _, group in groupby(steps, kind))


def scheduled(steps: Iterable[Step], op: Operation, depth: int = 0) -> Iterator[tuple[Step, Operation]]:
    """Each step with each op that it runs on, in mlir-opt's order. Run each before asking for the next."""
    for group in in_groups(steps, depth):
        if len(group[0].nesting) == depth:
            yield group[0], op
            continue
        for child in list(op.children()):
            if own := [step for step in group if _is_at(child, step.nesting[depth])]:
                _require_isolated(child)
                yield from scheduled(own, child, depth + 1)


def _require_isolated(op: Operation) -> None:
    if not op.has_trait(_ISOLATED):
        what = (
            "an operation not marked as 'IsolatedFromAbove'" if op.kind.is_registered else "an unregistered operation"
        )
        raise PassError(op, f"'{op.name}' op trying to schedule a pass on {what}")


def _is_at(op: Operation, level: str) -> bool:
    wanted = (_ISOLATED if each == ANY else each for each in level.split("#") if not each.isdigit())
    return all(op.name == each or op.has_trait(each) for each in wanted)


def option_values(steps: Iterable[Step]) -> frozenset[str]:
    """Their texts, whole and word by word."""
    values = (value for step in steps for value in vars(step.options).values())
    texts = [each for value in values for each in (value if isinstance(value, tuple) else [value])]
    found = {text for text in texts if isinstance(text, str)}
    for text in list(found):
        with suppress(ValueError):
            found.update(split_words(text))
    return frozenset(found)


def known_passes(context: Context | None) -> Mapping[str, Pass | NamedPipeline]:
    """Ours, and those of the context's plug-ins, which go first."""
    return {**all_passes(), **passes_in(context)} if context and context.plugins else all_passes()


def _found(name: str, context: Context | None = None) -> Pass | NamedPipeline:
    if (found := known_passes(context).get(name)) is None:
        meant = None if versions_of(name, None) else closest(name, known_passes(context))
        raise Lacking(f"'{name}' is not a pass that mlir-lens has" + (f"; did you mean '{meant}'?" if meant else ""))
    return found


def _options(found: Pass | NamedPipeline, invocation: Invocation) -> Any:
    versions, written = versions_of(found.name, None), {}
    for key, value in invocation.written_options():
        is_ours, is_theirs = key in found.option_types, any(key in each.options for each in versions)
        if (is_theirs or not is_ours) and versions and (fault := validity.fault_in(versions, key, value)):
            raise PipelineError(fault.message)
        if is_ours or not is_theirs:
            written[key] = value
        elif not validity.is_default(found.name, key, value):
            raise Lacking(f"the option {key} of {found.name} is not one that mlir-lens has")
    return found.configured(written)


def _expanded(found: Pass | NamedPipeline, options: Any, nesting: Sequence[str]) -> Iterator[Step]:
    if isinstance(found, NamedPipeline):
        for stage in found.stages(options):
            inner = _found(stage.name)
            yield from _expanded(inner, inner.options(**stage.options), (*nesting, *stage.nesting))
        return
    *outer, innermost = nesting
    if found.anchor in (None, *innermost.split("#")):
        yield Step(found, options, tuple(nesting[1:]))
    elif outer and op_of(innermost) == ANY:
        yield Step(found, options, (*outer[1:], f"{innermost}#{found.anchor}"))
    else:
        assert found.anchor
        is_there = "." not in found.anchor and innermost != MODULE
        yield Step(found, options, (*nesting[1:], *(() if is_there else (found.anchor,))))


def steps_of(invocation: Invocation, context: Context | None = None) -> list[Step]:
    """A pass for another op runs on such children. Raises `PipelineError`."""
    root, *inner = invocation.nesting or (MODULE,)
    if root not in (MODULE, ANY):
        raise PipelineError(UNANCHORED)
    found = _found(invocation.name, context)
    return list(_expanded(found, _options(found, invocation), (MODULE, *inner)))


def why_lacking(invocation: Invocation, context: Context | None) -> str | None:
    """None also where it is at fault itself."""
    try:
        steps_of(invocation, context)
    except PipelineError as error:
        return str(error) if isinstance(error, Lacking) else None
    return None


def narrowed(invocations: Sequence[Invocation], context: Context | None) -> list[Invocation]:
    """Each `any` is followed by the anchors of its passes, so that each of them can be run by itself."""
    anchors: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    for name, _, nesting in invocations:
        versions = known_passes(context).get(name), *versions_of(name, None)
        anchor = next((each.anchor for each in versions if each), None)
        if anchor and nesting and len(nesting) > 1 and op_of(nesting[-1]) == ANY:
            anchors[nesting][anchor] = None

    def levels(nesting: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(
            "#".join(dict.fromkeys([*level.split("#"), *anchors[nesting[: at + 1]]]))
            for at, level in enumerate(nesting)
        )

    return [each._replace(nesting=each.nesting and levels(each.nesting)) for each in invocations]


def steps_for(invocations: Sequence[Invocation], context: Context | None = None) -> list[Step]:
    return [step for each in narrowed(invocations, context) for step in steps_of(each, context)]


def require_well_nested(invocations: Iterable[Invocation], context: Context) -> None:
    """Raises `PipelineError` where mlir-opt refuses a pass at its place."""
    release = context.number if context.is_named else None
    for each in invocations:
        own = known_passes(context).get(each.name)
        if fault := validity.nesting_fault(each, context, release, own.anchor if own else None):
            raise PipelineError(fault)


def steps_named(name: str, options: str = "", nesting: Sequence[str] = (MODULE,)) -> list[Step]:
    return steps_of(Invocation(name, options, tuple(nesting)))


def parse_pipeline(text: str, context: Context | None = None) -> list[Step]:
    """`builtin.module(gpu.module(convert-gpu-to-nvvm{index-bitwidth=32}),cse)`"""
    return steps_for(invocations_in_pipeline(text), context)


def steps_from_flags(flags: Sequence[str]) -> list[Step]:
    return steps_for(invocations_in_flags(flags))

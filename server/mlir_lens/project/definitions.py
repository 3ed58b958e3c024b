"""A project's own ops. Their C++ is out of reach, so ours stands in only where they keep an upstream op's parts."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.schema import Element, OpFacts
from mlir_lens.ir import Operation, Region, Type, Unknowable
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.kinds import MAY_HAVE_GRAPH_REGIONS
from mlir_lens.project.given_formats import given_format
from mlir_lens.syntax import hooks
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.formats.format_parser import compile_parser, part_name
from mlir_lens.syntax.formats.format_printer import compile_printer
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.op_parser import InferenceError, OpParser, OpState, ResultTypes
from mlir_lens.syntax.printing.printer import Printer, SourceNaming, Unprintable
from mlir_lens.syntax.tree.items import ANY_DIALECT

_SYNTAX = (hooks.CustomParser, hooks.CustomPrinter, hooks.ImpliedRegions)
_END_OF_OP = re.compile(r"[ \t]*+(?:[\r\n}]|//|loc\b|\Z)")


def _lenient(facts: OpFacts) -> OpFacts:
    """Where a trait leaves a choice to C++, whatever it may choose is allowed."""
    facts, traits = facts.copy(), list(facts.get("traits", ()))
    if "RegionKindInterface" in traits:
        traits.append(MAY_HAVE_GRAPH_REGIONS)
    if "SingleBlockImplicitTerminator" in traits and "terminator" not in facts:
        traits.append("NoTerminator")
    if "OpAsmOpInterface" in traits and "regions" in facts:
        facts.setdefault("default_dialect", ANY_DIALECT)
    facts["traits"] = traits
    return facts


def _uses(directive: str, element: object) -> list[list[object]]:
    """The arguments of each."""
    if not isinstance(element, list):
        return []
    if element[:2] == ["custom", directive]:
        return [element[2:]]
    return [found for inner in element for found in _uses(directive, inner)]


def _typed_parts(element: Element) -> set[str]:
    """Those whose types the format states."""
    if not isinstance(element, list) or element[:1] == ["ref"]:
        return set()
    if element[:1] in (["type"], ["functional-type"]):
        return {part_name(each) for each in element[1:]}
    return {name for inner in element for name in _typed_parts(inner)}


class Rehearsal(Printer):
    """It leaves out what is in regions."""

    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_entry: bool = False
    ) -> None:
        self.write("{}")


class OwnOp(OpDefinition):
    def __init__(self, name: str, facts: OpFacts, dialect: LoadedDialect, context: Context) -> None:
        super().__init__(name, _lenient(facts), dialect, context)
        self.replace(context.release.context.definition(name))

    @cached_property
    def _may_keep_syntax(self) -> bool:
        """Whether upstream's hand-written parser would give it all that it needs."""
        other = self.upstream
        return (
            isinstance(other, OpDefinition)
            and "handwritten_syntax" in self.facts
            and (self.operands.all, self.required_attributes) == (other.operands.all, other.required_attributes)
        )

    def follows_upstream(self, hook: Hook[Any]) -> bool:
        is_implied = self.upstream is not None and hook in (ResultTypes, hooks.ImpliedTerminator)
        return super().follows_upstream(hook) or is_implied or (self._may_keep_syntax and hook in _SYNTAX)

    def means_upstreams(self, directive: str) -> bool:
        """The one that MLIR offers to every dialect, in its plain overload, and those that it keeps as they are."""
        uses = _uses(directive, self.facts["syntax"])
        if isinstance(self.upstream, OpDefinition) and uses == _uses(directive, self.upstream.facts.get("syntax")):
            return True
        return directive == "DynamicIndexList" and all(len(each) == 2 for each in uses)

    def _compiled_parser(self) -> Callable[[OpParser, OpState], None] | None:
        given = given_format(self.name, self.context.plugins)
        if given is None or self.facts.get("syntax") != given.elements:
            return compile_parser(self)
        try:
            if (parse := compile_parser(self)) is None:
                given.reject(self.name, "needs a directive that nothing parses, or a type that nothing infers")
            compile_printer(self)
        except (LookupError, StopIteration, TypeError, ValueError):
            given.reject(self.name, "has an element that does not suit its part")
            return None
        return parse

    @cached_property
    def _inference(self) -> Callable[[Operation], Sequence[Type]] | None:
        """A plug-in's, where the format leaves the type of a result out."""
        stated = _typed_parts(self.facts["syntax"])
        if "*results" in stated or stated.issuperset(self.results.index):
            return None
        return next(iter(self.loaded_dialect.overriding(ResultTypes, self.name, with_upstream=False)), None)

    def _require_inferred_types(self, op: Operation) -> None:
        """Any others would be lost."""
        try:
            if self._inference and tuple(self._inference(op)) != op.result_types:
                raise Unprintable
        except (InferenceError, Unknowable):
            raise Unprintable from None

    @cached_property
    def printer(self) -> Callable[..., None] | None:
        write = super().printer
        if write is None or not self.context.plugins or "syntax" not in self.facts:
            return write

        def write_if_possible(p: Printer, op: Operation) -> None:
            """Whatever may refuse does so before a region is written, since that cannot be taken back."""
            self._require_inferred_types(op)
            if op.regions and not isinstance(p, Rehearsal):
                write(Rehearsal(SourceNaming()), op)
            write(p, op)

        return write_if_possible

    @cached_property
    def parser(self) -> Callable[[OpParser, OpState], None] | None:
        parse = hooks.CustomParser.of(self) or self._compiled_parser()
        rests_on_ours = self.upstream and ("syntax" not in self.facts or "'custom'" in repr(self.facts["syntax"]))
        has_own_classes = any("." in each.storage and not each.enum for each in self.constraints.values())
        if parse is None or not (rests_on_ours or has_own_classes):
            return parse

        def parse_leniently(p: OpParser, state: OpState) -> None:
            """Its C++ may read more than upstream's, and a class that only C++ defines may have a short form."""
            try:
                parse(p, state)
            except ParseError:
                if rests_on_ours or p.at("<"):
                    raise p.unreadable() from None
                raise
            if rests_on_ours and not _END_OF_OP.match(p.text, p.last_end):
                raise p.unreadable()

        return parse_leniently

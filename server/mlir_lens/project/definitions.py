"""A project's own ops. Their C++ is out of reach, so ours stands in only where they keep an upstream op's parts."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any

from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.schema import OpFacts
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.kinds import MAY_HAVE_GRAPH_REGIONS
from mlir_lens.syntax import hooks
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.formats.format_parser import compile_parser
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState, ResultTypes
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

    @cached_property
    def parser(self) -> Callable[[OpParser, OpState], None] | None:
        parse = hooks.CustomParser.of(self) or compile_parser(self)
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

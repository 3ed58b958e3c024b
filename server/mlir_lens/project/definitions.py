"""A project's own ops. None of our hooks applies to them, and their C++ is out of reach."""

from collections.abc import Callable
from functools import cached_property

from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.schema import OpFacts
from mlir_lens.ir.kinds import MAY_HAVE_GRAPH_REGIONS
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.formats.format_parser import compile_parser
from mlir_lens.syntax.grammars.cursor import ParseError
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState
from mlir_lens.syntax.tree.items import ANY_DIALECT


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


def _index_lists(element: object) -> list[list[object]]:
    if not isinstance(element, list):
        return []
    if element[:2] == ["custom", "DynamicIndexList"]:
        return [element[2:]]
    return [found for inner in element for found in _index_lists(inner)]


class OwnOp(OpDefinition):
    def __init__(self, name: str, facts: OpFacts, dialect: LoadedDialect, context: Context) -> None:
        super().__init__(name, _lenient(facts), dialect, context)
        self.hook_name = ""

    def means_upstreams(self, directive: str) -> bool:
        """Only the one that MLIR offers to every dialect, and of its overloads the plain one."""
        return directive == "DynamicIndexList" and all(len(each) == 2 for each in _index_lists(self.facts["syntax"]))

    @cached_property
    def parser(self) -> Callable[[OpParser, OpState], None] | None:
        parse = compile_parser(self)
        if parse is None or not any("." in each.storage and not each.enum for each in self.constraints.values()):
            return parse

        def parse_leniently(p: OpParser, state: OpState) -> None:
            """A class that only C++ defines may have a short form, `<...>`, that we know nothing of."""
            try:
                parse(p, state)
            except ParseError:
                if p.at("<"):
                    raise p.unreadable() from None
                raise

        return parse_leniently

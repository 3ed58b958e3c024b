"""The two ways to write a map with its operands: `#map(%i)[%n]`, and inline, as in `[%i + symbol(%n)]`."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens.dialects.dialect import OpParser, Printer
from mlir_lens.ir import AffineMapAttr, IntegerSetAttr, Value
from mlir_lens.ir.affine import Dim, Expr, Symbol
from mlir_lens.syntax.grammars.affine_grammar import parse_expression
from mlir_lens.syntax.grammars.op_parser import Use


class AppliedMap(NamedTuple):
    map: AffineMapAttr
    uses: list[Use]
    """Dimensions first."""


def parse_dims_and_symbols(p: OpParser) -> tuple[list[Use], list[Use]]:
    return p.uses("("), p.optional_uses("[")


def spell_applied(p: Printer, attribute: AffineMapAttr | IntegerSetAttr, operands: Sequence[Value]) -> str:
    dims, symbols = operands[: attribute.dims], operands[attribute.dims :]
    return f"{p.show(attribute)}({p.names(dims)})" + (f"[{p.names(symbols)}]" if symbols else "")


class InlineMap:
    """Reads expressions over values. A value stays the dimension or symbol that it first appears as."""

    def __init__(self, p: OpParser) -> None:
        self._p = p
        self._identifiers: dict[str, Expr] = {}
        self.dims: list[Use] = []
        self.symbols: list[Use] = []

    def expression(self) -> Expr:
        return parse_expression(self._p, self._identifier)

    def expressions(self, opener: str) -> list[Expr]:
        return self._p.bracketed(opener, self.expression, " in affine map")

    def _identifier(self) -> Expr | None:
        p = self._p
        if p.at("%"):
            return self._value(Dim, self.dims)
        if not p.accept_keyword("symbol"):
            return None
        p.expect("(", " at start of SSA symbol")
        if not p.at("%"):
            raise p.wrong_token("expected ssa identifier")
        symbol = self._value(Symbol, self.symbols)
        p.expect(")", " at end of SSA symbol")
        return symbol

    def _value(self, kind: type[Dim] | type[Symbol], uses: list[Use]) -> Expr:
        use = self._p.use()
        if use.name in self._identifiers:
            self._p.rewind(use.start + len(use.name))  # MLIR reads no `#1` after a name that it has met
        else:
            self._identifiers[use.name] = kind(len(uses))
            uses.append(use)
        return self._identifiers[use.name]


def parse_subscripts(p: OpParser, opener: str = "[") -> AppliedMap:
    inline = InlineMap(p)
    results = tuple(inline.expressions(opener))
    return AppliedMap(AffineMapAttr(len(inline.dims), len(inline.symbols), results), inline.dims + inline.symbols)


def spell_inline(p: Printer, map: AffineMapAttr, operands: Sequence[Value]) -> list[str]:
    """Each result of the map."""

    def name(identifier: Dim | Symbol) -> str:
        if isinstance(identifier, Dim):
            return p.name(operands[identifier.position])
        return f"symbol({p.name(operands[map.dims + identifier.position])})"

    return [result.spell(name) for result in map.results]


def spell_access(p: Printer, memref: Value, map: AffineMapAttr, operands: Sequence[Value]) -> str:
    """`%buffer[%i + 1]`"""
    return f"{p.name(memref)}[{', '.join(spell_inline(p, map, operands))}]"

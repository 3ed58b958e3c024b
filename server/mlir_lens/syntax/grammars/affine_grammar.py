"""The grammar of affine expressions, maps and sets."""

from collections.abc import Callable

from mlir_lens.ir.affine import OPERATORS, AffineMapAttr, Constant, Dim, Expr, IntegerSetAttr, Symbol
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.limits import MAX_AFFINE_TERMS

Identifier = Callable[[], Expr | None]
"""Reads a dimension or a symbol, where the next token is one."""

_DIVISIONS = ("floordiv", "ceildiv", "mod")
_TOO_LONG = f"this expression has more than {MAX_AFFINE_TERMS:,} terms"


def parse_expression(p: Reader, identifier: Identifier) -> Expr:
    total = _product(p, identifier, after_operator=False)
    for _ in range(MAX_AFFINE_TERMS):
        if p.accept("+"):
            total += _product(p, identifier, after_operator=True)
        elif p.accept_minus():
            total -= _product(p, identifier, after_operator=True)
        else:
            return total
    raise p.plain_error(_TOO_LONG)


def _product(p: Reader, identifier: Identifier, *, after_operator: bool) -> Expr:
    left = _operand(p, identifier, after_operator)
    for _ in range(MAX_AFFINE_TERMS):
        start = p.pos
        if (operator := "*" if p.accept("*") else p.optional_keyword(_DIVISIONS)) is None:
            return left
        right = _operand(p, identifier, True)
        if not right.is_symbolic and not (operator == "*" and left.is_symbolic):
            culprit = "at least one of the multiply operands" if operator == "*" else f"right operand of {operator}"
            raise p.plain_error(f"non-affine expression: {culprit} has to be either a constant or symbolic", start)
        left = OPERATORS[operator](left, right)
    raise p.plain_error(_TOO_LONG)


def _operand(p: Reader, identifier: Identifier, after_operator: bool) -> Expr:
    start = p.pos
    if (named := identifier()) is not None:
        return named
    if (value := p.optional_unsigned()) is not None:
        if value >= 2**63:
            raise p.plain_error("constant too large for index", start)
        return Constant(value)
    if p.accept("("):
        if p.at(")"):
            raise p.plain_error("no expression inside parentheses")
        inner = p.nested(parse_expression, p, identifier)
        p.expect(")")
        return inner
    if p.accept_minus():
        return -p.nested(_operand, p, identifier, after_operator)
    if p.peek_keyword():
        raise p.wrong_token("use of undeclared identifier")
    if after_operator:
        raise p.plain_error("missing right operand of binary operator")
    if p.at("+") or p.at("*"):
        raise p.plain_error("missing left operand of binary operator")
    raise p.plain_error("expected affine expression")


def parse_map_or_set(p: Reader) -> AffineMapAttr | IntegerSetAttr:
    names: dict[str, Expr] = {}

    def declare(kind: Callable[[int], Expr], first: int) -> None:
        start = p.pos
        if (name := p.optional_keyword()) is None:
            raise p.wrong_token("expected bare identifier")
        if name in names:
            raise p.plain_error(f"redefinition of identifier '{name}'", start)
        names[name] = kind(len(names) - first)

    def identifier() -> Expr | None:
        if p.at("%"):
            raise p.plain_error("unexpected ssa identifier")
        name = p.optional_keyword(names)
        return None if name is None else names[name]

    def constraint() -> tuple[Expr, bool]:
        left = parse_expression(p, identifier)
        relation = next((sign for sign in "><=" if p.accept(sign)), None)
        if relation is None or not p.accept("="):
            raise p.plain_error("expected '== affine-expr' or '>= affine-expr' at end of affine constraint")
        right = parse_expression(p, identifier)
        return right - left if relation == "<" else left - right, relation == "="

    dims = len(p.bracketed("(", lambda: declare(Dim, 0), " in dimensional identifier list"))
    symbols = len(p.bracketed("[", lambda: declare(Symbol, dims), " in symbol list")) if p.at("[") else 0
    if p.accept("->"):
        results = p.bracketed("(", lambda: parse_expression(p, identifier), " in affine map range")
        return AffineMapAttr(dims, symbols, tuple(results))
    if not p.accept(":"):
        raise p.wrong_token("expected '->' or ':'")
    constraints = p.bracketed("(", constraint, " in integer set constraint list")
    return IntegerSetAttr(dims, symbols, tuple(constraints or [(Constant(0), True)]))

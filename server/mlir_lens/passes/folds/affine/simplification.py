"""The normal form of an affine expression: a sum of terms in MLIR's order, which decides the ops that compute it."""

import math
from collections.abc import Iterable
from itertools import count

from mlir_lens.ir.affine import OPERATORS, Binary, Constant, Dim, Expr, Symbol

_ONE = Constant(1)

Terms = dict[Expr, int]
"""The coefficient of each identifier, of each part that is not linear, and of the constant 1."""


def _identifier_order(term: Dim | Symbol) -> tuple[bool, int]:
    return isinstance(term, Symbol), term.position


def _sum(terms: Terms, order: Iterable[Expr]) -> Expr:
    total: Expr = Constant(0)
    for term in order:
        total += term * terms.get(term, 0)
    return total


class _Flattener:
    def __init__(self) -> None:
        self.parts: dict[Expr, None] = {}
        """Those that are not linear, in the order that they were met."""

    def terms(self, expr: Expr) -> Terms:
        if isinstance(expr, Constant):
            return {_ONE: expr.value}
        if not isinstance(expr, Binary):
            return {expr: 1}
        left, right = self.terms(expr.left), self.terms(expr.right)
        if expr.operator == "+":
            return {term: left.get(term, 0) + right.get(term, 0) for term in left | right}
        if not isinstance(expr.right, Constant) or (expr.operator != "*" and expr.right.value <= 0):
            if expr.operator == "mod" and self._is_multiple(left, self.expr(right)):
                return {}
            return self._part(OPERATORS[expr.operator](self.expr(left), self.expr(right)))
        if expr.operator == "*":
            return {term: coefficient * expr.right.value for term, coefficient in left.items()}
        return self._divided(expr.operator, left, expr.right.value)

    def _is_multiple(self, dividend: Terms, divisor: Expr) -> bool:
        """Whether it has the form `x - x mod divisor`."""
        for term, coefficient in dividend.items():
            if coefficient == -1 and isinstance(term, Binary) and (term.operator, term.right) == ("mod", divisor):
                return self.expr(dividend | {term: 0}) == term.left
        return False

    def _divided(self, operator: str, dividend: Terms, divisor: int) -> Terms:
        common = math.gcd(divisor, *dividend.values())
        reduced = {term: coefficient // common for term, coefficient in dividend.items()}
        if common == divisor:
            return {} if operator == "mod" else reduced
        divide = OPERATORS["floordiv" if operator == "mod" else operator]
        quotient = divide(self.expr(reduced), Constant(divisor // common))
        self.parts[quotient] = None
        return dividend | {quotient: dividend.get(quotient, 0) - divisor} if operator == "mod" else {quotient: 1}

    def _part(self, part: Expr) -> Terms:
        if not isinstance(part, Binary):
            return self.terms(part)
        self.parts[part] = None
        return {part: 1}

    def expr(self, terms: Terms) -> Expr:
        identifiers = sorted((term for term in terms if isinstance(term, Dim | Symbol)), key=_identifier_order)
        return _sum(terms, dict.fromkeys([*identifiers, *self.parts, _ONE]))

    def semi_affine_expr(self, terms: Terms) -> Expr:
        """A product or quotient of identifiers stands beside the first of them."""
        used = [term for term, coefficient in terms.items() if coefficient]
        identifiers = sorted((term for term in used if isinstance(term, Dim | Symbol)), key=_identifier_order)
        earlier, later = count(-1, -1), count(1 << 32)
        places: dict[Expr, tuple[int, int]] = {
            term: (term.position, next(later)) for term in identifiers if isinstance(term, Symbol)
        }
        for part in self.parts:
            match part:
                case Binary(_, Dim(position), Constant()):
                    places[part] = position, next(earlier)
                case Binary(_, Dim(position), Symbol(other)):
                    places[part] = position, other
                case Binary(_, Symbol(position), Symbol() | Constant()):
                    places[part] = position, next(later)
        places |= {term: (term.position, next(earlier)) for term in identifiers if isinstance(term, Dim)}
        return _sum(terms, dict.fromkeys([*sorted(places, key=places.__getitem__), *self.parts, _ONE]))


def _is_pure(expr: Expr) -> bool:
    return all(
        part.operator == "+" or isinstance(part.right, Constant) for part in expr.walk() if isinstance(part, Binary)
    )


def _exact_quotient(expr: Expr, divisor: Symbol) -> Expr | None:
    match expr:
        case Constant(0):
            return expr
        case Binary("+", left, right):
            first, second = _exact_quotient(left, divisor), _exact_quotient(right, divisor)
            return first + second if first and second else None
        case Binary("*", left, right):
            if quotient := _exact_quotient(left, divisor):
                return quotient * right
            return left * quotient if (quotient := _exact_quotient(right, divisor)) else None
    return _ONE if expr == divisor else None


def _with_symbols_cancelled(expr: Expr) -> Expr:
    if not isinstance(expr, Binary):
        return expr
    left, right = _with_symbols_cancelled(expr.left), _with_symbols_cancelled(expr.right)
    if expr.operator not in "+*" and isinstance(right, Symbol) and (quotient := _exact_quotient(left, right)):
        return Constant(0) if expr.operator == "mod" else quotient
    return OPERATORS[expr.operator](left, right)


def simplified(expr: Expr) -> Expr:
    if not _is_pure(expr):
        expr = _with_symbols_cancelled(expr)
    flattener = _Flattener()
    terms = flattener.terms(expr)
    plain = flattener.expr(terms)
    return plain if _is_pure(expr) or plain == expr else flattener.semi_affine_expr(terms)


def coefficients(expr: Expr, identifiers: Iterable[Expr]) -> list[int] | None:
    """Of each identifier, and then the constant term. None where it is not linear."""
    flattener = _Flattener()
    terms = flattener.terms(expr)
    return None if flattener.parts else [terms.get(term, 0) for term in (*identifiers, _ONE)]

"""Affine expressions, maps and sets. The operators simplify as MLIR's do, since that decides equality."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from mlir_lens.ir.interning import Attribute, Show, interned


class Expr:
    __slots__ = ()

    def __add__(self, other: Expr | int) -> Expr:
        return _add(self, _lift(other))

    def __mul__(self, other: Expr | int) -> Expr:
        return _multiply(self, _lift(other))

    def __neg__(self) -> Expr:
        return self * -1

    def __sub__(self, other: Expr | int) -> Expr:
        return self + -_lift(other)

    def __floordiv__(self, other: Expr | int) -> Expr:
        return _divide("floordiv", self, _lift(other))

    def ceildiv(self, other: Expr | int) -> Expr:
        return _divide("ceildiv", self, _lift(other))

    def __mod__(self, other: Expr | int) -> Expr:
        return _modulo(self, _lift(other))

    def walk(self) -> Iterator[Expr]:
        pending = [self]
        while pending:
            yield (expr := pending.pop())
            if isinstance(expr, Binary):
                pending += [expr.right, expr.left]

    @property
    def is_symbolic(self) -> bool:
        """Whether it is made of symbols and constants alone."""
        pending = [self]
        while pending:  # from the right, since a long sum is asked after each term that it gains
            if isinstance(expr := pending.pop(), Dim):
                return False
            if isinstance(expr, Binary):
                pending += [expr.left, expr.right]
        return True

    def substitute(self, dims: Sequence[Expr], symbols: Sequence[Expr]) -> Expr:
        match self:
            case Dim(position):
                return dims[position]
            case Symbol(position):
                return symbols[position]
            case Binary(operator, left, right):
                return OPERATORS[operator](left.substitute(dims, symbols), right.substitute(dims, symbols))
        return self

    def spell(self, name: Callable[[Dim | Symbol], str] | None = None) -> str:
        return _spell(self, name or _default_name, tight=False)

    def __str__(self) -> str:
        return self.spell()


@dataclass(frozen=True, slots=True)
class Dim(Expr):
    position: int


@dataclass(frozen=True, slots=True)
class Symbol(Expr):
    position: int


@dataclass(frozen=True, slots=True)
class Constant(Expr):
    value: int


@dataclass(frozen=True, slots=True)
class Binary(Expr):
    operator: str
    left: Expr
    right: Expr
    _hash: int = field(init=False, repr=False, compare=False)
    """Kept, since an interned map is hashed again when it is freed, under whatever recursion limit holds then."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "_hash", hash((self.left, self.right)))

    def __hash__(self) -> int:
        return self._hash


OPERATORS: dict[str, Callable[[Expr, Expr], Expr]] = {
    "+": Expr.__add__,
    "*": Expr.__mul__,
    "floordiv": Expr.__floordiv__,
    "ceildiv": Expr.ceildiv,
    "mod": Expr.__mod__,
}


def _lift(value: Expr | int) -> Expr:
    return Constant(value) if isinstance(value, int) else value


def _fits(value: int) -> bool:
    return -(2**63) <= value < 2**63


def _split_factor(expr: Expr) -> tuple[Expr, int]:
    match expr:
        case Binary("*", term, Constant(factor)):
            return term, factor
    return expr, 1


def _belongs_right(left: Expr, right: Expr) -> bool:
    """Constants go last, symbols after dimensions, and plain identifiers in their order."""
    if isinstance(left, Constant) or (not right.is_symbolic and left.is_symbolic):
        return True
    if isinstance(left, Dim | Symbol) and isinstance(right, Dim | Symbol) and type(left) is type(right):
        return left.position > right.position
    return False


def _add(left: Expr, right: Expr) -> Expr:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.value + right.value) if _fits(left.value + right.value) else Binary("+", left, right)
    if _belongs_right(left, right):
        left, right = right, left
    match left, right:
        case _, Constant(0):
            return left
        case Binary("+", term, Constant(first)), Constant(second) if _fits(first + second):
            return term + (first + second)
    (left_term, left_factor), (right_term, right_factor) = _split_factor(left), _split_factor(right)
    if left_term == right_term:
        return left_term * (left_factor + right_factor)
    match left, right:
        case Binary("+", term, Constant() as constant), _ if not isinstance(right, Constant):
            return term + right + constant
        case _, Binary("*", Binary("*", Binary("floordiv", dividend, divisor), factor), Constant(-1)) if (
            dividend == left and divisor == factor
        ):
            return left % divisor
        case _, Binary("*", Binary("floordiv", dividend, Constant(modulus)), Constant(negated)) if (
            dividend == left and modulus == -negated
        ):
            return left % modulus
        case Binary("+", rest, last), Binary(
            "*", Binary("floordiv", dividend, Constant(modulus)), Constant(negated)
        ) if dividend == last and modulus == -negated:
            return rest + last % modulus
    return Binary("+", left, right)


def _multiply(left: Expr, right: Expr) -> Expr:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(left.value * right.value) if _fits(left.value * right.value) else Binary("*", left, right)
    if not left.is_symbolic and not right.is_symbolic:
        return Binary("*", left, right)
    if _belongs_right(left, right):
        left, right = right, left
    match left, right:
        case _, Constant(1):
            return left
        case _, Constant(0):
            return right
        case Binary("*", term, Constant(first)), Constant(second) if _fits(first * second):
            return term * (first * second)
        case Binary("*", term, Constant() as constant), _ if not isinstance(right, Constant):
            return term * right * constant
    return Binary("*", left, right)


def largest_divisor(expr: Expr) -> int:
    """The largest number known to divide every value of the expression."""
    match expr:
        case Constant(value):
            return abs(value)
        case Binary("*", left, right):
            return largest_divisor(left) * largest_divisor(right)
        case Binary("+" | "mod", left, right):
            return math.gcd(largest_divisor(left), largest_divisor(right))
        case Binary(_, left, Constant(divisor)) if divisor and largest_divisor(left) % divisor == 0:
            return abs(largest_divisor(left) // divisor)
    return 1


def _divide(operator: str, left: Expr, right: Expr) -> Expr:
    if not isinstance(right, Constant) or right.value == 0:
        return Binary(operator, left, right)
    divisor = right.value
    match left:
        case Constant(value) if _fits(value // divisor):
            return Constant(value // divisor if operator == "floordiv" else -(-value // divisor))
        case _ if divisor == 1:
            return left
        case Binary("*", term, Constant(factor)) if factor % divisor == 0:
            return term * (factor // divisor)
        case Binary("+", first, second) if operator == "floordiv" and (
            largest_divisor(first) % divisor == 0 or largest_divisor(second) % divisor == 0
        ):
            return first // divisor + second // divisor
    return Binary(operator, left, right)


def _modulo(left: Expr, right: Expr) -> Expr:
    if not isinstance(right, Constant) or right.value < 1:
        return Binary("mod", left, right)
    modulus = right.value
    match left:
        case Constant(value):
            return Constant(value % modulus)
        case _ if largest_divisor(left) % modulus == 0:
            return Constant(0)
        case Binary("+", first, second) if largest_divisor(first) % modulus == 0:
            return second % modulus
        case Binary("+", first, second) if largest_divisor(second) % modulus == 0:
            return first % modulus
        case Binary("mod", term, Constant(inner)) if inner >= 1 and inner % modulus == 0:
            return term % modulus
    return Binary("mod", left, right)


def _default_name(identifier: Dim | Symbol) -> str:
    return f"{'d' if isinstance(identifier, Dim) else 's'}{identifier.position}"


def _spell(expr: Expr, name: Callable[[Dim | Symbol], str], *, tight: bool) -> str:
    def weak(inner: Expr) -> str:
        return _spell(inner, name, tight=False)

    def strong(inner: Expr) -> str:
        return _spell(inner, name, tight=True)

    match expr:
        case Dim() | Symbol():
            return name(expr)
        case Constant(value):
            return str(value)
        case Binary("*", term, Constant(-1)):
            text = f"-{strong(term)}"
        case Binary("+", left, Binary("*", term, Constant(-1))):
            text = f"{weak(left)} - {strong(term) if isinstance(term, Binary) and term.operator == '+' else weak(term)}"
        case Binary("+", left, Binary("*", term, Constant(factor))) if factor < -1:
            text = f"{weak(left)} - {strong(term)} * {-factor}"
        case Binary("+", left, Constant(value)) if value < 0:
            text = f"{weak(left)} - {-value}"
        case Binary("+", left, Binary("+") as right):
            text = f"{weak(left)} + {strong(right)}"
        case Binary("+", left, right):
            text = f"{weak(left)} + {weak(right)}"
        case Binary(operator, left, right):
            text = f"{strong(left)} {operator} {strong(right)}"
    return f"({text})" if tight else text


def _spell_inputs(dims: int, symbols: int) -> str:
    text = f"({', '.join(f'd{n}' for n in range(dims))})"
    return f"{text}[{', '.join(f's{n}' for n in range(symbols))}]" if symbols else text


@interned
class AffineMapAttr(Attribute):
    dims: int
    symbols: int
    results: tuple[Expr, ...]

    @staticmethod
    def identity(rank: int) -> AffineMapAttr:
        return AffineMapAttr(rank, 0, tuple(map(Dim, range(rank))))

    @property
    def input_count(self) -> int:
        return self.dims + self.symbols

    @property
    def is_identity(self) -> bool:
        return self.results == tuple(map(Dim, range(self.dims)))

    @property
    def is_implied_in_memref(self) -> bool:
        return self.is_identity

    @property
    def is_permutation(self) -> bool:
        return (
            not self.symbols and len(self.results) == self.dims and set(self.results) == {*map(Dim, range(self.dims))}
        )

    def spell(self) -> str:
        return f"{_spell_inputs(self.dims, self.symbols)} -> ({', '.join(map(str, self.results))})"

    def render(self, show: Show) -> str:
        return f"affine_map<{self.spell()}>"


@interned
class IntegerSetAttr(Attribute):
    dims: int
    symbols: int
    constraints: tuple[tuple[Expr, bool], ...]
    """Each expression, and whether it must equal zero instead of being at least zero."""

    def render(self, show: Show) -> str:
        rules = ", ".join(f"{expr} {'==' if is_equality else '>='} 0" for expr, is_equality in self.constraints)
        return f"affine_set<{_spell_inputs(self.dims, self.symbols)} : ({rules})>"

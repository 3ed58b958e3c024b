"""Affine expressions together with their operands, and how they take in the `affine.apply` ops behind them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.ir import AffineMapAttr, Operation, Value
from mlir_lens.ir.affine import Constant, Dim, Expr, Symbol
from mlir_lens.passes.folds.affine.simplification import simplified
from mlir_lens.passes.folds.constants import made_by, splat_of


def _holds(test: Callable[[Value], bool], value: Value) -> bool:
    with suppress(ir.Unknowable):
        return test(value)
    return False


class Applied(NamedTuple):
    results: tuple[Expr, ...]
    dims: tuple[Value, ...]
    symbols: tuple[Value, ...]

    @staticmethod
    def of(map: AffineMapAttr, operands: Sequence[Value]) -> Applied:
        return Applied(map.results, tuple(operands[: map.dims]), tuple(operands[map.dims :]))

    @staticmethod
    def by(op: Operation) -> Applied:
        """For an op whose operands are all those of its `map`."""
        return Applied.of(op.attr("map", AffineMapAttr), op.operands)

    @property
    def map(self) -> AffineMapAttr:
        return AffineMapAttr(len(self.dims), len(self.symbols), self.results)

    @property
    def operands(self) -> tuple[Value, ...]:
        return self.dims + self.symbols

    def inputs(self) -> list[tuple[Expr, Value]]:
        dims = [(Dim(at), value) for at, value in enumerate(self.dims)]
        return [*dims, *((Symbol(at), value) for at, value in enumerate(self.symbols))]

    def _substituted(self, replacements: dict[Expr, Expr]) -> tuple[Expr, ...]:
        inputs = [replacements.get(identifier, identifier) for identifier, _ in self.inputs()]
        return tuple(each.substitute(inputs[: len(self.dims)], inputs[len(self.dims) :]) for each in self.results)

    def joined(self, other: Applied) -> Applied:
        """With the other's results and operands after its own."""
        dims = [Dim(len(self.dims) + at) for at in range(len(other.dims))]
        symbols = [Symbol(len(self.symbols) + at) for at in range(len(other.symbols))]
        shifted = tuple(each.substitute(dims, symbols) for each in other.results)
        return Applied(self.results + shifted, self.dims + other.dims, self.symbols + other.symbols)

    def constants(self) -> list[int | None]:
        """The value of each result that has only constant operands."""
        known = {each: Constant(number) for each, value in self.inputs() if (number := splat_of(value)) is not None}
        return [each.value if isinstance(each, Constant) else None for each in self._substituted({**known})]

    def canonical(self, scope: Scope) -> Applied:
        """Each operand is used, occurs once, is no constant, and is a symbol where it can be."""
        used = {part for result in self.results for part in result.walk() if isinstance(part, Dim | Symbol)}
        dims: dict[Value, Expr] = {}
        symbols: dict[Value, Expr] = {}
        roles = []
        for identifier, value in self.inputs():
            if identifier in used:
                was_symbol = isinstance(identifier, Symbol)
                is_symbol = _holds(scope.is_symbol, value) or (was_symbol and not _holds(scope.is_dimension, value))
                roles.append((identifier, value, is_symbol, is_symbol != was_symbol))
        replacements: dict[Expr, Expr] = {}
        for identifier, value, is_symbol, _ in sorted(roles, key=lambda role: role[3]):
            if (number := splat_of(value)) is not None:
                replacements[identifier] = Constant(number)
            elif is_symbol:
                replacements[identifier] = symbols.setdefault(value, Symbol(len(symbols)))
            else:
                replacements[identifier] = dims.setdefault(value, Dim(len(dims)))
        return Applied(self._substituted(replacements), tuple(dims), tuple(symbols))

    def composed(self, scope: Scope) -> Applied:
        """Canonical and simplified, with no operand that an `affine.apply` gives."""
        whole = self
        taken: set[Expr] = set()
        while found := next(
            ((each, op) for each, value in whole.inputs() if each not in taken and (op := _application(value))), None
        ):
            taken.add(found[0])
            both = whole.joined(Applied.by(found[1]).canonical(scope))
            whole = both._replace(results=whole._substituted({found[0]: both.results[-1]}))
        whole = whole.canonical(scope)
        return whole._replace(results=tuple(map(simplified, whole.results)))

    @property
    def uses_applications(self) -> bool:
        return any(map(_application, self.operands))


def _application(value: Value) -> Operation | None:
    return made_by(value, "affine.apply")

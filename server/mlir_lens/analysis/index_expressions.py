"""Integers as sums of multiples of terms, which shows when threads that differ in a value agree on its quotient.

In blocks of 64, a global id is `64 * block + thread`. Whether it is below 128 depends on the block alone.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import gcd, prod
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis import intervals
from mlir_lens.analysis.intervals import Interval, width_of
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.ranges import CASTS, Ranges
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.interfaces.formulas import MODULO, Formula, Step, formula_of, values_in
from mlir_lens.interfaces.kernels import id_in_argument
from mlir_lens.interfaces.loops import Running, RunsRegions, counting_of
from mlir_lens.interfaces.threads import Id, Level, Register, register_read_by
from mlir_lens.ir import Block, Operation, Value, affine, dominance

_INDEX_LAYOUTS = ("affine.delinearize_index", "affine.linearize_index")
_DEEPEST = 16
_MOST_TERMS = 12
_MOST_BITS_WIDENED = 11
"""Enough for the ids of the largest block."""
_NARROWEST = 16
"""A sum in fewer bits may well wrap around."""


@dataclass(frozen=True)
class Term:
    name: Hashable
    span: Interval | None = field(default=None, compare=False)
    inputs: tuple[Value, ...] = field(default=(), compare=False)
    """It differs among threads as these do, and as `level` says."""
    level: Level = field(default=Level.WORKGROUP, compare=False)
    place: Operation | Value | None = field(default=None, compare=False)
    """Where its id is read."""
    headers: tuple[Block, ...] = field(default=(), compare=False)
    """Of the loops of branches whose iterations it counts."""


class Sum(NamedTuple):
    factors: Mapping[Term, int]
    constant: int = 0
    has_cancelled: bool = False

    def plus(self, other: "Sum", times: int = 1) -> "Sum":
        factors = {**self.factors, **{term: self.factors.get(term, 0) + times * n for term, n in other.factors.items()}}
        kept = {term: factor for term, factor in factors.items() if factor}
        has_cancelled = self.has_cancelled or other.has_cancelled or len(kept) < len(factors)
        return Sum(kept, self.constant + times * other.constant, has_cancelled)

    @property
    def multiple(self) -> int:
        """It is always one of this number."""
        return gcd(self.constant, *self.factors.values())

    @property
    def subtracts(self) -> bool:
        """Whether it takes a number or an id away, and so may well be below zero."""
        return self.constant < 0 or any(factor < 0 and term.level for term, factor in self.factors.items())

    def deciders(self, divisor: int) -> list[Term] | None:
        """The terms on which its quotient depends, or with 0 its sign. None unless that spares one of its parts."""
        terms = sorted(self.factors, key=lambda term: -abs(self.factors[term]))
        terms.sort(key=lambda term: term.span is not None)
        for count in range(len(terms) + self.has_cancelled):
            run = gcd(divisor, *(self.factors[term] for term in terms[:count]))
            if (rest := self.span_of(terms[count:])) and self._is_in_one_run(rest, run):
                return terms[:count] if all(term.level < Level.LANE for term in terms[:count]) else None
        return None

    def span_of(self, terms: Sequence[Term]) -> Interval | None:
        ends = [sorted(self.factors[term] * end for end in term.span) for term in terms if term.span]
        low, high = (self.constant + sum(each[side] for each in ends) for side in (0, 1))
        return Interval(low, high) if len(ends) == len(terms) else None

    @staticmethod
    def _is_in_one_run(span: Interval, run: int) -> bool:
        return span.low // run == span.high // run if run else (span.low < 0) == (span.high < 0)


def number(constant: int) -> Sum:
    return Sum({}, constant)


def _function_of(name: Hashable, terms: Sequence[Term]) -> Term:
    widest = max(terms, key=lambda term: term.level, default=Term(name))
    inputs = tuple(value for term in terms for value in term.inputs)
    headers = tuple(header for term in terms for header in term.headers)
    return Term(name, None, inputs, widest.level, widest.place, headers)


def _with_low_bits(name: Hashable, operation: str, value: Sum, low: Sum) -> Sum | None:
    """An `or` or `xor` with a small number leaves the higher bits as they are."""
    if (span := low.span_of(list(low.factors))) is None or span.low < 0:
        return None
    run = 1 << span.high.bit_length()
    if value.multiple % run == 0:
        return value.plus(low)
    runs = (run << shift for shift in range(_MOST_BITS_WIDENED))
    run, terms = next(((each, found) for each in runs if (found := value.deciders(each)) is not None), (0, None))
    if terms is None:
        return None
    high = Sum({_function_of(name, terms): run}, 0, True)
    if operation == "or" and span.only == run - 1:
        return high.plus(low)
    return high.plus(
        Sum({replace(_function_of((name, "low"), [*value.factors, *low.factors]), span=Interval(0, run - 1)): 1})
    )


def _laid_out(op: Operation, index: int) -> affine.Expr | None:
    """A result of one of `_INDEX_LAYOUTS` in terms of its operands, where the basis is constant."""
    is_split = op.name == "affine.delinearize_index"
    basis, count = op.integers("static_basis"), len(op.results if is_split else op.operand_group("multi_index"))
    if ir.DYNAMIC in (inner := basis[len(basis) - count + 1 :]):
        return None
    if not is_split:
        return sum((affine.Dim(at) * prod(inner[at:]) for at in range(count)), affine.Constant(0))
    within = affine.Dim(0) % prod(inner[index - 1 :]) if index else affine.Dim(0)
    return within // prod(inner[index:])


class Sums:
    def __init__(self, program: Program, ranges: Ranges, subgroup_size: int = 0) -> None:
        """With a subgroup size, an id is split into a part that subgroups share and the rest."""
        self._program, self._ranges, self._subgroup_size = program, ranges, subgroup_size
        self._known: dict[Value, Sum] = {}
        self._depth = 0
        self._is_in_counter = False

    def of(self, value: Value) -> Sum:
        if value not in self._known:
            self._known[value] = whole = Sum({Term(value, self._ranges.of(value), (value,)): 1})
            if (constant := self._ranges.constant(value)) is not None:
                self._known[value] = number(constant)
            elif self._depth < _DEEPEST and (width_of(value.type) or 0) >= _NARROWEST:
                self._depth += 1
                try:
                    op = self._program.definition(value)
                    found = self._result(op, value.index) if op else self._argument(value)
                finally:
                    self._depth -= 1
                self._known[value] = found if found and len(found.factors) <= _MOST_TERMS else whole
        return self._known[value]

    def _result(self, op: Operation, index: int) -> Sum | None:
        if register := register_read_by(op, self._ranges.known):
            return self._register(register, op, self._program.home(op.block))
        if op.name in CASTS and len(op.operands) == len(op.results) == 1:
            return self.of(op.operands[0]) if (width_of(op.operands[0].type) or 0) >= _NARROWEST else None
        if op.name == "affine.apply":
            map = op.attr("map", ir.AffineMapAttr)
            return self.expression(map.results[0], op.operands, map.dims)
        if op.name in _INDEX_LAYOUTS:
            expr = _laid_out(op, index)
            return self.expression(expr, op.operands, len(op.operands)) if expr else None
        if operation := intervals.OPERATIONS.get(op.name):
            left, right = (self.of(each) for each in op.operands)
            if operation in ("signed div", "signed rem") and left.subtracts:
                return None  # they round towards zero
            return self._combined(op, operation.removeprefix("signed "), left, right)
        return None if (formula := formula_of(op)) is None else self.formula(formula, op)

    def formula(self, formula: Formula, op: Operation) -> Sum | None:
        """A part of the op's."""
        if not isinstance(formula, Step):
            return number(formula) if isinstance(formula, int) else self.of(formula)
        if (width := width_of(op.result.type) or 0) < _NARROWEST:
            return None
        span = self._ranges.formula(formula, width)
        if span and span.only is not None:
            return number(span.only)
        left, right = self.formula(formula.left, op), self.formula(formula.right, op)
        operation = "rem" if formula.operation == MODULO else formula.operation.removeprefix("signed ")
        found = left and right and self._combined(formula, operation, left, right)
        return found or Sum({Term(formula, span, tuple(values_in(formula))): 1})

    def expression(self, expr: affine.Expr, operands: Sequence[Value], dims: int) -> Sum | None:
        if isinstance(expr, affine.Dim | affine.Symbol):
            return self.of(operands[expr.position + dims * isinstance(expr, affine.Symbol)])
        if isinstance(expr, affine.Constant):
            return number(expr.value)
        assert isinstance(expr, affine.Binary)
        left, right = (self.expression(each, operands, dims) for each in (expr.left, expr.right))
        operation = {"+": "add", "*": "mul", "mod": "rem"}.get(expr.operator, expr.operator)
        return left and right and self._combined((expr, *operands), operation, left, right)

    def _combined(self, name: Hashable, operation: str, left: Sum, right: Sum) -> Sum | None:
        if operation in ("add", "sub"):
            return left.plus(right, 1 if operation == "add" else -1)
        if operation in ("or", "xor"):
            if operation == "xor" and left == right:
                return Sum({}, 0, True)
            return _with_low_bits(name, operation, left, right) or _with_low_bits(name, operation, right, left)
        if operation in ("mul", "and") and right.factors:
            left, right = right, left
        if right.factors:
            product = _function_of(name, [*left.factors, *right.factors])
            return Sum({product: left.multiple * right.multiple}) if operation == "mul" else None
        by = right.constant
        if operation in ("shl", "shr"):
            operation, by = "mul" if operation == "shl" else "div", 1 << by if 0 <= by < 64 else 0
        if operation == "mul":
            return number(0).plus(left, by) if by else None
        if operation == "and" and by & by + 1:
            terms = left.deciders(by & -by)
            return None if terms is None else Sum({_function_of(name, terms): by & -by}, 0, True)
        if operation == "and":
            operation, by = "rem", by + 1
        dividend = left.plus(number(by - 1)) if operation == "ceildiv" else left
        if by <= 0 or not operation.endswith(("div", "rem")) or (terms := dividend.deciders(by)) is None:
            return None
        quotient = Sum({_function_of(name, terms): 1}, 0, True)
        return left.plus(quotient, -by) if operation == "rem" else quotient

    # Ids

    def _register(self, register: Register, place: Operation | Value, home: Operation | None) -> Sum | None:
        sizes = self._ranges.sizes(home, "block")
        size, block = sizes[register.axis], Term(Register(Id.BLOCK, register.axis))
        if register.id is Id.BLOCK:
            return Sum({block: 1})
        if register.id is Id.THREAD:
            return self._thread(register.axis, sizes, place)
        if register.id is Id.GLOBAL and size:
            return self._thread(register.axis, sizes, place).plus(Sum({block: size}))
        if register.id is Id.LANE and len(split := self._thread(0, sizes, place).factors) == 2:
            return Sum({term: 1 for term in split if term.level is Level.LANE})
        return None

    def _thread(self, axis: int, sizes: Sequence[int | None], place: Operation | Value) -> Sum:
        """A size that is not known is taken to fill whole subgroups."""
        register, lanes, size = Register(Id.THREAD, axis), self._subgroup_size, sizes[axis]
        whole = Term(register, Interval(0, size - 1) if size else None, (), Level.LANE, place)
        stride = prod(each or lanes for each in sizes[:axis])
        if size == 1:
            return number(0)
        if lanes and stride % lanes == 0:
            return Sum({Term(register, whole.span, (), Level.SUBGROUP, place): 1})
        is_last = all(each == 1 for each in sizes[axis + 1 :])
        if not lanes or lanes % stride or not (is_last or stride * (size or lanes) % lanes == 0):
            return Sum({whole: 1})
        run = lanes // stride
        shared = Term((register, "shared"), None, (), Level.SUBGROUP, place)
        return Sum({shared: run, Term((register, "own"), Interval(0, run - 1), (), Level.LANE, place): 1})

    # Loops

    def _argument(self, value: Value) -> Sum | None:
        owner, block = self._program.entered(value), value.defined.raw_owner
        if owner is None:
            return self._in_loop_of_branches(value, block) if isinstance(block, Block) and block.region else None
        if register := id_in_argument(owner, value.index):
            return self._register(register, value, owner)
        loop = None if value.index else counting_of(owner)
        if loop and isinstance(loop.first, Value) and isinstance(loop.step, Value):
            return self._stepped(value, self.of(loop.first), self.of(loop.step))
        if RunsRegions.of(owner.kind) is not Running.WHILE:
            return None
        condition, end = (region.entry.raw_last for region in owner.regions)
        if not (condition and end and self._program.is_valid(condition) and self._program.is_valid(end)):
            return None
        if block is owner.regions[1].entry:
            return self.of(condition.operands[value.index + 1])
        return self._counter(value, owner.operands[value.index], end.operands[value.index])

    def _in_loop_of_branches(self, value: Value, header: Block) -> Sum | None:
        assert header.region
        passed: dict[bool, Value] = {}
        edges = self._program.flow(header.region).arrivals.get(header, ())
        for edge in edges if len(edges) == 2 else ():
            branch = edge.source.raw_last
            if branch and self._program.is_valid(branch) and (forwarded := SuccessorOperands.of(branch.kind)):
                for each in forwarded(branch, edge.number)[value.index : value.index + 1]:
                    passed[dominance.block_dominates(header, edge.source)] = each
        return self._counter(value, passed[False], passed[True], (header,)) if len(passed) == 2 else None

    def _counter(self, value: Value, first: Value, following: Value, headers: tuple[Block, ...] = ()) -> Sum | None:
        """The step is worked out apart, with the counter as a term."""
        if self._is_in_counter:
            return None
        apart = Sums(self._program, self._ranges, self._subgroup_size)
        apart._is_in_counter, apart._depth = True, self._depth
        step = apart.of(following).plus(apart.of(value), -1)
        is_fixed = not any(value in term.inputs for term in step.factors)
        return self._stepped(value, self.of(first), step, headers) if is_fixed else None

    @staticmethod
    def _stepped(counter: Value, first: Sum, step: Sum, headers: tuple[Block, ...] = ()) -> Sum | None:
        if all(term.level is Level.WORKGROUP for term in first.factors) and first.multiple == 1:
            return None
        steps = _function_of((counter, "steps"), [*step.factors, Term(counter, headers=headers)])
        return first.plus(Sum({steps: step.multiple}))

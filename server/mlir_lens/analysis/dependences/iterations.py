"""The integers of one run of an op inside a loop, as exact sums, and what is known about them."""

from collections.abc import Hashable, Sequence

from mlir_lens import ir
from mlir_lens.analysis import intervals
from mlir_lens.analysis.index_expressions import Sum, Term, number
from mlir_lens.analysis.ranges import SIGNED_CASTS
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces.loops import AffineBound, Counting, condition_of, dimensions_of
from mlir_lens.interfaces.memory import Access
from mlir_lens.ir import Block, IntegerSetAttr, Operation, Value, affine
from mlir_lens.ir.nesting import is_defined_in

_DEEPEST = 32


def _variable(name: Hashable) -> Sum:
    return Sum({Term(name): 1})


def identity_of(sum: Sum) -> Hashable:
    return frozenset(sum.factors.items()), sum.constant


class Iteration:
    """Two of them for one loop, with different `copy`, share the values from outside that loop and no others."""

    def __init__(self, loop: Operation, op: Operation, copy: int) -> None:
        self.zero: list[Sum] = []
        self.not_negative: list[Sum] = []
        self._loop, self._copy = loop, copy
        self._known: dict[Value, Sum] = {}
        self._depth = 0
        around = list(op.ancestors())
        last_inside = around.index(loop) if loop in around else -1
        self._is_inside = {outer: at <= last_inside for at, outer in enumerate(around)}
        """For each op around `op`: whether the values of its regions are the loop's own."""
        inner = op
        for outer in around:
            if outer.is_opaque or outer.has_trait("IsIsolatedFromAbove"):
                break
            assert inner.block
            self._enter(outer, inner.block)
            inner = outer

    def _enter(self, op: Operation, block: Block) -> None:
        for counter, counting in zip(block.arguments, dimensions_of(op), strict=False):
            if not counting.is_unsigned:
                self._count(self.value(counter), counting, counter)
        condition = condition_of(op)
        if isinstance(condition, IntegerSetAttr) and block.region is op.regions[0]:
            for expr, is_equation in condition.constraints:
                known = self.zero if is_equation else self.not_negative
                known.append(self.expression(expr, op.operands, condition.dims))

    def _count(self, count: Sum, counting: Counting, counter: Value) -> None:
        firsts, ends = self._bound(counting.first), self._bound(counting.end)
        self.not_negative += [count.plus(first, -1) for first in firsts]
        self.not_negative += [end.plus(count, -1).plus(number(-1)) for end in ends]
        step = counting.step if isinstance(counting.step, int) else constant_integer(counting.step)
        if step and step > 1 and len(firsts) == 1:
            self.zero.append(firsts[0].plus(_variable((self._name(counter), "steps")), step).plus(count, -1))

    def _bound(self, bound: Value | AffineBound) -> list[Sum]:
        if isinstance(bound, Value):
            return [self.value(bound)]
        return [self.expression(each, bound.operands, bound.map.dims) for each in bound.map.results]

    def _name(self, value: Value) -> Hashable:
        owner = value.block.parent if value.defined.raw_owner and value.block else None
        is_own = self._is_inside[owner] if owner in self._is_inside else is_defined_in(value, self._loop)
        return (value, self._copy) if is_own else value

    def value(self, value: Value) -> Sum:
        if (value := value.defined) not in self._known:
            self._known[value] = whole = _variable(self._name(value))
            op = value.raw_owner
            if isinstance(op, Operation) and not op.is_opaque and self._depth < _DEEPEST:
                self._depth += 1
                self._known[value] = self._result(op, value, whole) or whole
                self._depth -= 1
        return self._known[value]

    def _result(self, op: Operation, value: Value, whole: Sum) -> Sum | None:
        if (constant := constant_integer(value)) is not None:
            return number(constant) if value.type is not ir.I1 else None
        if value.type is not ir.INDEX:
            return None  # it may wrap around
        if op.name == "affine.apply":
            map = op.attr("map", ir.AffineMapAttr)
            return self.expression(map.results[0], op.operands, map.dims)
        if op.name == "affine.min":
            ends = self._bound(AffineBound(op.attr("map", ir.AffineMapAttr), op.operands))
            self.not_negative += [end.plus(whole, -1) for end in ends]
        if op.name in SIGNED_CASTS and op.operand_types in ((ir.I32,), (ir.I64,)):
            return self.value(op.operands[0])
        match intervals.OPERATIONS.get(op.name):
            case "add" | "sub" as operation:
                return self.value(op.operands[0]).plus(self.value(op.operands[1]), 1 if operation == "add" else -1)
            case "mul":
                return self.combined("*", *(self.value(each) for each in op.operands))
        return None

    def expression(self, expr: affine.Expr, operands: Sequence[Value], dims: int) -> Sum:
        if isinstance(expr, affine.Dim | affine.Symbol):
            return self.value(operands[expr.position + dims * isinstance(expr, affine.Symbol)])
        if isinstance(expr, affine.Constant):
            return number(expr.value)
        assert isinstance(expr, affine.Binary)
        return self.combined(expr.operator, *(self.expression(x, operands, dims) for x in (expr.left, expr.right)))

    def combined(self, operator: str, left: Sum, right: Sum) -> Sum:
        if operator == "+":
            return left.plus(right)
        if operator == "*" and not (left.factors and right.factors):
            return number(0).plus(left, right.constant) if left.factors else number(0).plus(right, left.constant)
        if right.factors or (divisor := right.constant) <= 0:
            return _variable((operator, identity_of(left), identity_of(right)))
        dividend = left.plus(number(divisor - 1)) if operator == "ceildiv" else left
        quotient = _variable((identity_of(dividend), divisor))
        rest = dividend.plus(quotient, -divisor)
        self.not_negative += [rest, number(divisor - 1).plus(rest, -1)]
        return rest if operator == "mod" else quotient

    def subscripts(self, access: Access) -> list[Sum]:
        map = access.map or ir.AffineMapAttr.identity(len(access.indices))
        return [self.expression(each, access.indices, map.dims) for each in map.results]

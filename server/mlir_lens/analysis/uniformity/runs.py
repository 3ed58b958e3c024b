"""The rules for comparisons, quotients and trip counts that are the same for whole blocks or subgroups."""

from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.analysis.index_expressions import Sum, Sums, Term, number
from mlir_lens.analysis.intervals import width_of
from mlir_lens.analysis.program import Program
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.uniformity.divergence import UNIFORM, differing, unknown
from mlir_lens.analysis.uniformity.graph import Rule, uses
from mlir_lens.interfaces.formulas import Formula, Step, values_in
from mlir_lens.interfaces.loops import AffineBound, Counting
from mlir_lens.interfaces.threads import Level
from mlir_lens.ir import Block, Operation, Value

BY_CHIP = "may differ within a subgroup, depending on the chip and the size of the block"

_Question = Callable[[Sums], list[Term] | None]


def _all_of(parts: list[list[Term] | None]) -> list[Term] | None:
    return None if None in parts else [term for part in parts for term in part or ()]


def _sign(difference: Sum | None, *, is_equality: bool) -> list[Term] | None:
    """The terms that decide whether it is below zero, or else whether it is zero."""
    return difference and difference.deciders(1 if is_equality else 0)


def _sum_of(bound: Value | AffineBound | int, sums: Sums) -> Sum | None:
    if isinstance(bound, AffineBound):
        map, operands = bound
        return sums.expression(map.results[0], operands, map.dims) if len(map.results) == 1 else None
    return number(bound) if isinstance(bound, int) else sums.of(bound)


class Runs:
    def __init__(self, program: Program, ranges: Ranges) -> None:
        self._program, self._ranges = program, ranges
        self._sums = {size: Sums(program, ranges, size) for size in (0, *ranges.subgroup_sizes)}

    def _rule(self, op: Operation, question: _Question) -> Rule | None:
        """For the widest group that agrees."""
        sizes = self._ranges.subgroup_sizes
        for size in dict.fromkeys((0, sizes.high, sizes.low)):
            if (terms := question(self._sums[size])) is None:
                continue
            if any(self._may_have_left(header, op.block) for term in terms for header in term.headers):
                continue
            places = (term.place for term in terms if term.level and term.place)
            own = differing(Level.SUBGROUP, place) if (place := next(places, None)) else UNIFORM
            x, y, z = self._ranges.sizes(self._program.home(op.block), "block")
            is_laid_out = y == z == 1 or (x and y and z) or (x and x % sizes.high == 0)
            if size and not (size == sizes.high and is_laid_out):
                own = own.joined(unknown(op, BY_CHIP))
            return Rule(uses(op, [value for term in terms for value in term.inputs]), own)
        return None

    def _may_have_left(self, header: Block, block: Block | None) -> bool:
        """Threads may leave a loop after different numbers of steps."""
        if block is None or block.region is None or block.region is not header.region:
            return True
        return any(self._program.flow(block.region).loop_exits(header, block))

    def value(self, op: Operation, result: Value) -> Rule | None:
        return self._rule(op, lambda sums: sums.of(result).deciders(1))

    def formula(self, op: Operation, formula: Formula) -> Rule:
        """As for a chain of ops that each do one of its steps."""
        if not isinstance(formula, Step):
            return Rule(uses(op, values_in(formula)))
        span = self._ranges.formula(formula, width_of(op.result.type) or 0)
        if span and span.only is not None:
            return Rule()
        if rule := self._rule(op, lambda sums: (found := sums.formula(formula, op)) and found.deciders(1)):
            return rule
        left, right = self.formula(op, formula.left), self.formula(op, formula.right)
        return Rule([*left.inputs, *right.inputs], left.own.joined(right.own))

    def comparison(self, op: Operation, predicate: str) -> Rule | None:
        def question(sums: Sums) -> list[Term] | None:
            left, right = map(sums.of, op.operands)
            difference = left.plus(right, -1).plus(number(-(predicate[-2:] in ("le", "gt"))))
            wrapping = [each for each in (left, right) if predicate[0] == "u" and each.factors and each.subtracts]
            signs = [each.deciders(0) for each in wrapping]
            return _all_of([_sign(difference, is_equality=predicate in ("eq", "ne")), *signs])

        return self._rule(op, question)

    def condition(self, op: Operation, rules: ir.IntegerSetAttr) -> Rule | None:
        def question(sums: Sums) -> list[Term] | None:
            found = [(sums.expression(expr, op.operands, rules.dims), flag) for expr, flag in rules.constraints]
            marked = [(each and each._replace(has_cancelled=True), flag) for each, flag in found]
            return _all_of([_sign(each, is_equality=flag) for each, flag in marked])

        return self._rule(op, question)

    def trips(self, loop: Operation, counting: Counting) -> Rule | None:
        def question(sums: Sums) -> list[Term] | None:
            first, end, step = (_sum_of(each, sums) for each in (counting.first, counting.end, counting.step))
            if not (first and end and step):
                return None
            terms = _all_of([end.plus(first, -1).plus(number(-1)).deciders(step.multiple), list(step.factors)])
            return None if terms is None or any(term.level is Level.LANE for term in terms) else terms

        return self._rule(loop, question)

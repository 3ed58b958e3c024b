"""The range of an integer value, from constants, loop bounds and the sizes of a launch.

With its sources pinned to numbers, the same reckoning gives what one thread computes in one iteration.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.analysis import intervals
from mlir_lens.analysis.integer_operations import SPIRV_PREDICATES
from mlir_lens.analysis.intervals import Interval, combined, compared, hull, point, width_of
from mlir_lens.analysis.kernels import stated_sizes
from mlir_lens.analysis.program import Program, owner_of
from mlir_lens.interfaces.formulas import MODULO, Formula, formula_of
from mlir_lens.interfaces.kernels import id_in_argument, launched_sizes, launches_its_body
from mlir_lens.interfaces.loops import (
    AffineBound,
    CountedLoop,
    Counting,
    Running,
    RunsRegions,
    condition_of,
    counting_of,
)
from mlir_lens.interfaces.threads import Id, Known, Register, register_read_by
from mlir_lens.ir import Operation, Value, affine
from mlir_lens.targets import MOST_THREADS

Source = Register | Operation
"""What a value varies with: a thread's or block's id, or a loop. A loop is pinned to the number of an iteration."""

SELECTS = ("arith.select", "llvm.select", "spirv.Select")
SIGNED_CASTS = frozenset(
    {"arith.index_cast", "arith.extsi", "arith.trunci", "index.casts", "llvm.sext", "llvm.trunc", "spirv.SConvert"}
    | {"builtin.unrealized_conversion_cast"}
)
CASTS = SIGNED_CASTS | {"arith.index_castui", "arith.extui", "index.castu", "llvm.zext", "spirv.UConvert"}
_COMPARISONS = {"arith.cmpi": "predicate", "index.cmp": "pred", "llvm.icmp": "predicate"}
_AFFINE_OPERATIONS = {"+": "add", "*": "mul", "floordiv": "floordiv", "ceildiv": "signed ceildiv"}
_AFFINE_REDUCTIONS = {"affine.apply": "signed min", "affine.min": "signed min", "affine.max": "signed max"}
_DEEPEST = 40
_MOST_BRANCHES = 16
_MOST_BLOCKS = 2**32


class Guard(NamedTuple):
    """An op with a say in whether something runs."""

    op: Operation
    way: int | None
    """The region or successor that leads there. None where the way is not traced further."""


def predicate_of(op: Operation) -> str | None:
    """`eq`, `ult` and so on, for a comparison of integers."""
    return op.enum(_COMPARISONS[op.name]) if op.name in _COMPARISONS else SPIRV_PREDICATES.get(op.name)


def stated_bound(op: Operation, register: Register) -> int | None:
    """The most that an op which reads an id says it gives. A size may reach an `upper_bound`, and an id may not."""
    stated = op.attributes.get("upper_bound") or op.attributes.get("range")
    if isinstance(stated, ir.IntegerAttr):
        return stated.value - (register.id not in (Id.BLOCK_SIZE, Id.GRID_SIZE, Id.SUBGROUP_SIZE, Id.SUBGROUP_COUNT))
    return int(stated["upper"]) - 1 if ir.is_dialect_attr(stated, "llvm.constant_range") else None


def guards_of(program: Program, op: Operation) -> Iterator[Guard]:
    """From the inside out, as far as its function or launch."""
    home = program.home(op.block)
    while (block := op.block) and (region := block.region) and (owner := owner_of(block)):
        seen = {block}
        while len(region.blocks) > 1 and (edges := program.flow(region).controllers(block)):
            block, target = edges[0]
            assert block.raw_last
            is_plain = len(edges) == 1 and block not in seen and len(seen) < _MOST_BRANCHES
            yield Guard(block.raw_last, block.raw_last.successors.index(target) if is_plain else None)
            if not is_plain:
                break
            seen.add(block)
        if owner is home or owner.block is None:
            return
        if RunsRegions.of(owner.kind) is not Running.ONCE and not owner.has_trait("SymbolTable"):
            yield Guard(owner, owner.regions.index(region))
        op = owner


class Ranges:
    def __init__(
        self,
        program: Program,
        subgroup_sizes: Interval,
        pinned: Mapping[Source, int] | None = None,
        launch: Operation | None = None,
        block: Sequence[int] | None = None,
    ) -> None:
        """A `gpu.launch_func` as `launch` gives the sizes of its kernel. `block` is a size to assume everywhere."""
        self._launch, self._block = launch, block
        self._program, self.subgroup_sizes, self._pinned = program, subgroup_sizes, pinned or {}
        self._known: dict[Value, Interval | None] = {}
        self._depth = 0
        self.sources: dict[Source, tuple[Operation | Value, int]] = {}
        """Those met so far: where each is read, and how many values from zero on it is certain to take."""
        self.constants: dict[int, None] = {}
        """Those met so far."""

    @property
    def known(self) -> Known:
        return Known(self._program.definition, self._program.symbol, self.constant, self.subgroup_sizes.high)

    def pinning(self, pinned: Mapping[Source, int]) -> "Ranges":
        return Ranges(self._program, self.subgroup_sizes, pinned, self._launch, self._block)

    def of(self, value: Value) -> Interval | None:
        if value in self._known:
            return self._known[value]
        if (width := width_of(value.type)) is None or self._depth > _DEEPEST:
            return None
        self._known[value] = None
        self._depth += 1
        try:
            op = self._program.definition(value)
            found = self._result(op, width) if op else self._argument(value)
        finally:
            self._depth -= 1
        self._known[value] = found = found or (intervals.EITHER if width == 1 else None)
        return found

    def constant(self, value: Value) -> int | None:
        found = self.of(value)
        return found.only if found else None

    def _result(self, op: Operation, width: int) -> Interval | None:
        name, operands = op.name, op.operands
        if op.has_trait("ConstantLike"):
            if (number := op.optional_attr("value", ir.IntegerAttr)) is None:
                return None
            self.constants[number.value] = None
            return intervals.wrapped(number.value, width)
        if operation := intervals.OPERATIONS.get(name):
            return combined(operation, self.of(operands[0]), self.of(operands[1]), width)
        if name in CASTS and len(operands) == len(op.results) == 1:
            found, is_signed = self.of(operands[0]), name in SIGNED_CASTS
            if found and is_signed and operands[0].type is ir.I1:
                return hull(-found.low, -found.high)
            return intervals.fitted(found, width) if found and (is_signed or found.low >= 0) else None
        if register := register_read_by(op, self.known):
            return self._narrowed(op, register, self._register(register, op, self._program.home(op.block)))
        if name in SELECTS:
            condition, one, other = self.constant(operands[0]), self.of(operands[1]), self.of(operands[2])
            return (one and other and hull(*one, *other)) if condition is None else one if condition else other
        if name in _AFFINE_REDUCTIONS:
            return self._extreme(_AFFINE_REDUCTIONS[name], op.attr("map", ir.AffineMapAttr), operands)
        if name == "memref.dim" and (shape := operands[0].typed(ir.ShapedType).dimensions):
            at = self.constant(operands[1])
            return point(shape[at]) if at is not None and 0 <= at < len(shape) and shape[at] != ir.DYNAMIC else None
        if width == 1 and (predicate := predicate_of(op)) and (compared_width := width_of(operands[0].type)):
            return compared(predicate, self.of(operands[0]), self.of(operands[1]), compared_width)
        return None if (formula := formula_of(op)) is None else self.formula(formula, width)

    def formula(self, formula: Formula, width: int) -> Interval | None:
        if isinstance(formula, Value):
            return self.of(formula)
        if isinstance(formula, int):
            self.constants[formula] = None
            return point(formula)
        left, right = self.formula(formula.left, width), self.formula(formula.right, width)
        return (
            intervals.modulo(left, right)
            if formula.operation == MODULO
            else combined(formula.operation, left, right, width)
        )

    def _argument(self, value: Value) -> Interval | None:
        if (owner := self._program.entered(value)) is None:
            return None
        if register := id_in_argument(owner, value.index):
            return self._register(register, value, owner)
        if value.index or not (counting := counting_of(owner)):
            return None
        first, end, step = self._bounds(counting)
        trips = self.trips(owner)
        self.sources.setdefault(owner, (value, max(trips.high, 1) if trips else 1))
        if first is None or step is None or step.low <= 0:
            return None
        if owner in self._pinned:
            return combined("add", first, combined("mul", step, point(self._pinned[owner]), 64), 64)
        if end is None or trips is None or not trips.high:
            return None
        return Interval(first.low, min(first.high + step.high * (trips.high - 1), end.high - 1))

    # Ids

    def sizes(self, home: Operation | None, level: str) -> list[int | None]:
        """Of the `block` or `grid` that runs a function or launch, in x, y and z."""
        found: Sequence[int | None] = [None] * 3
        if self._block and level == "block":
            found = self._block
        elif home and launches_its_body(home) and self._program.is_valid(home):
            found = [self.constant(size) for size in launched_sizes(home, level)]
        elif home and (stated := stated_sizes(home, level, self._program)):
            found = stated[1]
        elif self._launch and home is self._program.called(self._launch):
            found = [self.constant(size) for size in launched_sizes(self._launch, level)]
        return [size if size and size > 0 else None for size in found]

    def thread_count(self, home: Operation | None) -> int | None:
        return prod(size or 0 for size in self.sizes(home, "block")) or None

    def _register(self, register: Register, place: Operation | Value, home: Operation | None) -> Interval | None:
        def read(id: Id, axis: int = register.axis) -> Interval | None:
            return self._register(Register(id, axis), place, home)

        def step(outer: Interval | None, size: Interval | None, inner: Interval | None) -> Interval | None:
            return combined("add", combined("mul", outer, size, 64), inner, 64)

        if register.id is Id.GLOBAL:
            return step(read(Id.BLOCK), read(Id.BLOCK_SIZE), read(Id.THREAD))
        if register.id is Id.SUBGROUP_SIZE:
            return self.subgroup_sizes
        if register.id is Id.SUBGROUP_COUNT:
            return None
        if register.id in (Id.LANE, Id.SUBGROUP):
            row = step(read(Id.THREAD, 2), read(Id.BLOCK_SIZE, 1), read(Id.THREAD, 1))
            thread = step(row, read(Id.BLOCK_SIZE, 0), read(Id.THREAD, 0))
            return combined("rem" if register.id is Id.LANE else "div", thread, self.subgroup_sizes, 64)
        is_block = register.id in (Id.THREAD, Id.BLOCK_SIZE)
        size = self.sizes(home, "block" if is_block else "grid")[register.axis]
        most = size or (MOST_THREADS if is_block else _MOST_BLOCKS)
        if register.id in (Id.BLOCK_SIZE, Id.GRID_SIZE):
            return Interval(size or 1, most)
        self.sources.setdefault(register, (place, size or 1))
        return point(self._pinned[register]) if register in self._pinned else Interval(0, most - 1)

    @staticmethod
    def _narrowed(op: Operation, register: Register, found: Interval | None) -> Interval | None:
        most = stated_bound(op, register)
        return Interval(found.low, min(found.high, most)) if found and most is not None and most >= found.low else found

    # Affine maps

    def expression(self, expr: affine.Expr, operands: Sequence[Value], dims: int) -> Interval | None:
        if isinstance(expr, affine.Dim | affine.Symbol):
            return self.of(operands[expr.position + dims * isinstance(expr, affine.Symbol)])
        if isinstance(expr, affine.Constant):
            self.constants[abs(expr.value)] = None
            return point(expr.value)
        assert isinstance(expr, affine.Binary)
        left, right = self.expression(expr.left, operands, dims), self.expression(expr.right, operands, dims)
        if expr.operator != "mod":
            return combined(_AFFINE_OPERATIONS[expr.operator], left, right, 64)
        return intervals.modulo(left, right)

    def _extreme(self, operation: str, map: ir.AffineMapAttr, operands: Sequence[Value]) -> Interval | None:
        found, *others = [self.expression(result, operands, map.dims) for result in map.results] or [None]
        for other in others:
            found = combined(operation, found, other, 64)
        return found

    # Control

    def _bound(self, bound: Value | AffineBound | int, extreme: str = "signed min") -> Interval | None:
        if isinstance(bound, AffineBound):
            return self._extreme(extreme, *bound)
        return point(bound) if isinstance(bound, int) else self.of(bound)

    def _bounds(self, loop: Counting) -> Sequence[Interval | None]:
        return self._bound(loop.first, "signed max"), self._bound(loop.end), self._bound(loop.step)

    def trips(self, loop: Operation) -> Interval | None:
        """How often the body of a counted loop runs."""
        if (counting := counting_of(loop)) is None:
            return None
        first, end, step = self._bounds(counting)
        if not (first and end and step) or (counting.is_unsigned and min(first.low, end.low) < 0):
            return None
        return combined("ceildiv", Interval(max(end.low - first.high, 0), max(end.high - first.low, 0)), step, 64)

    def holds(self, choice: Operation) -> bool | None:
        """The condition of an `if` or of a branch."""
        if not isinstance(rules := condition_of(choice), ir.IntegerSetAttr):
            found = rules and self.constant(rules)
            return None if found is None else bool(found)
        verdicts = [
            compared("eq" if is_equality else "sge", self.expression(expr, choice.operands, rules.dims), point(0), 64)
            for expr, is_equality in rules.constraints
        ]
        return False if point(0) in verdicts else None if intervals.EITHER in verdicts else True

    def passes(self, guard: Guard) -> bool | None:
        """None where that is not certain."""
        op = guard.op
        if guard.way is None or not self._program.is_valid(op):
            return None
        if CountedLoop.of(op.kind):
            trips, iteration = self.trips(op), self._pinned.get(op, 0)
            return None if trips is None or trips.low <= iteration < trips.high else iteration < trips.low
        holds = self.holds(op)
        return None if holds is None else holds == (guard.way == 0)

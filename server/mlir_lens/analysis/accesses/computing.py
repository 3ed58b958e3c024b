"""The results of ops that touch no memory, from what is known about their operands."""

from collections.abc import Callable, Sequence
from functools import partial

from mlir_lens import ir
from mlir_lens.analysis import intervals
from mlir_lens.analysis.accesses import arithmetic
from mlir_lens.analysis.accesses.arithmetic import NUMBERS
from mlir_lens.analysis.accesses.threads import Number, PerThread, all_of, where
from mlir_lens.analysis.accesses.values import MOST_ELEMENTS, Elements, Given, Known, View, merged
from mlir_lens.analysis.intervals import width_of
from mlir_lens.analysis.ranges import CASTS, SELECTS, SIGNED_CASTS, predicate_of
from mlir_lens.interfaces.formulas import MODULO, Formula, Step, formula_of
from mlir_lens.interfaces.memory import Part, ViewsPart
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Hook, Interface, in_package

Compute = Callable[..., Known]
"""From the operands to the result, or to None. For several results it gives `Elements`."""

Computes: Hook[Callable[[Operation], Compute | None]] = Interface(in_package("mlir_lens.analysis.accesses.dialects"))
"""For an op that makes an index, a mask, a view or a pointer. Integer arithmetic needs no answer."""


def length_of(type: ir.Type) -> int | None:
    """Of a vector that is followed element by element."""
    is_followed = isinstance(type, ir.VectorType) and not type.scalable and type.element_count <= MOST_ELEMENTS
    return type.element_count if isinstance(type, ir.VectorType) and is_followed else None


def same(source: Known, *_: Known) -> Known:
    return source


def _constant(op: Operation) -> Known:
    value, type = op.attributes.get("value"), op.result.type
    width = width_of(ir.element_of(type))
    if isinstance(value, ir.IntegerAttr) and width:
        return arithmetic.wrapped(value.value, width)
    if isinstance(value, ir.DenseElementsAttr) and length_of(type):
        return Elements([arithmetic.wrapped(each, width) if width else Given(each) for each in value.values])
    return None if value is None else Given(value.bits if isinstance(value, ir.FloatAttr) else value)


def _cast(is_signed: bool, old_width: int, width: int, number: Known) -> Known:
    if not isinstance(number, NUMBERS):
        return None
    if not is_signed:
        return arithmetic.wrapped(arithmetic.as_unsigned(number, old_width), width)
    return arithmetic.wrapped(arithmetic.times(number, -1) if old_width == 1 else number, width)


def _select(condition: Known, one: Known, other: Known) -> Known:
    if isinstance(condition, PerThread):
        count = len(condition.pattern.numbers)
        chosen = where(condition, all_of(count))
        return merged([(all_of(count) & ~chosen, other), (chosen, one)], count)
    return (one if condition else other) if isinstance(condition, int) else None


def _on_scalars(op: Operation) -> Compute | None:
    name = op.name
    if name in SELECTS:
        return _select
    width, old_width = (width_of(ir.element_of(each.type)) for each in (op.result, op.operands[0]))
    if not (width and old_width):
        return None
    if operation := intervals.OPERATIONS.get(name):
        return partial(arithmetic.combined, operation, width)
    if name in CASTS and len(op.operands) == 1:
        return partial(_cast, name in SIGNED_CASTS, old_width, width)
    return partial(arithmetic.compared, predicate, old_width) if (predicate := predicate_of(op)) else None


def _on_elements(compute: Compute, *operands: Known) -> Known:
    vectors = [each.items for each in operands if isinstance(each, Elements)]
    if len(vectors) < len(operands):
        return None
    items = list(map(compute, *vectors))
    return None if None in items else Elements(items)


def _only_a_view(source: Known, *_: Known) -> Known:
    return View(source.buffer, None, None) if isinstance(source, View) else None


def _by_formula(op: Operation, formula: Formula, *operands: Known) -> Known:
    if not isinstance(formula, Step):
        return formula if isinstance(formula, int) else operands[op.operands.index(formula)]
    left, right = _by_formula(op, formula.left, *operands), _by_formula(op, formula.right, *operands)
    if formula.operation == MODULO:
        return arithmetic.modulo(left, right)
    return arithmetic.combined(formula.operation, width_of(op.result.type) or 0, left, right)


def _part(op: Operation, part: Part, *operands: Known) -> Known:
    source, *offsets = (operands[op.operands.index(each)] for each in (part.source, *part.offsets))
    shape = op.result.typed(ir.MemRefType).shape
    if not isinstance(source, View) or len(source.strides) != len(shape):
        return _only_a_view(source)
    offsets = offsets or [0] * len(shape)
    rests = map(arithmetic.minus, source.sizes, offsets)
    sizes = tuple(rest if stated == ir.DYNAMIC else stated for stated, rest in zip(shape, rests, strict=True))
    return source._replace(offset=arithmetic.weighted_sum(offsets, source.strides, source.offset), sizes=sizes)


def computation_of(op: Operation) -> Compute | None:
    if answer := Computes.of(op.kind):
        return answer(op)
    if (formula := formula_of(op)) is not None:
        return partial(_by_formula, op, formula)
    if (part_of := ViewsPart.of(op.kind)) and (part := part_of(op)):
        return partial(_part, op, part)
    if len(op.results) != 1:
        return None
    if not op.operands:
        return partial(same, _constant(op)) if op.has_trait("ConstantLike") else None
    if op.has_trait("ViewLikeOpInterface"):
        return _only_a_view
    compute = _on_scalars(op)
    return partial(_on_elements, compute) if compute and isinstance(op.operands[0].type, ir.VectorType) else compute


def filled(stated: Sequence[int], values: Sequence[Known]) -> list[Number | None]:
    """A list of sizes or offsets, with `values` in the places that are dynamic."""
    remaining = (each if isinstance(each, NUMBERS) else None for each in values)
    return [next(remaining, None) if each == ir.DYNAMIC else each for each in stated]

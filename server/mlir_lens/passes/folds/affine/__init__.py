"""The folds of the affine dialect."""

import math
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import AffineMapAttr, IntegerSetAttr, Operation, Value, symbols
from mlir_lens.ir.affine import Binary, Constant, Dim, Symbol
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.folding import ConstantMaker, Fold, Folded
from mlir_lens.passes.folds.affine.bounds import deciding_results, within_loop_bounds
from mlir_lens.passes.folds.affine.composition import Applied
from mlir_lens.passes.folds.arith import arith_constant
from mlir_lens.passes.folds.constants import constant_of_type, is_constant, made_by, splat_of
from mlir_lens.passes.folds.memref import index_attribute, look_through_casts, statics_of, values_among
from mlir_lens.passes.folds.vector.parts import poison_for
from mlir_lens.passes.patterns import Kept, updated_if_different

dialect = Dialect("affine")

dialect.implements(ConstantMaker, "affine")(arith_constant)
dialect.implements(Fold, "affine.store", "affine.prefetch", "affine.dma_start", "affine.dma_wait")(look_through_casts)


@dialect.implements(Fold, "affine.apply")
def application(op: Operation) -> Folded:
    applied = Applied.by(op)
    match applied.results[0]:
        case Dim(position):
            return applied.dims[position]
        case Symbol(position):
            return applied.symbols[position]
    (number,) = applied.constants()
    if (
        isinstance(result := applied.results[0], Binary)
        and result.right == Constant(0)
        and all(map(is_constant, op.operands))
    ):
        return poison_for(op)  # a division, since a sum or product with zero is never written
    return None if number is None else index_attribute(number)


def _with_constants(applied: Applied) -> Applied:
    pairs = zip(applied.results, applied.constants(), strict=True)
    return applied._replace(results=tuple(each if number is None else Constant(number) for each, number in pairs))


@dialect.implements(Fold, "affine.min", "affine.max")
def extremum(op: Operation) -> Folded:
    applied = _with_constants(Applied.by(op))
    numbers = [each.value for each in applied.results if isinstance(each, Constant)]
    if len(numbers) == len(applied.results):
        return index_attribute((min if op.name == "affine.min" else max)(numbers))
    if applied.results == (Symbol(0),) and len(op.operands) == 1:
        return op.operands[0]
    return updated_if_different(op, op.operands, map=applied.map)


def _bound(op: Operation, side: str, scope: Scope) -> Applied:
    """Simplified, and with only the results that count."""
    written = Applied.of(op.attr(f"{side}BoundMap", AffineMapAttr), op.operand_group(f"{side}BoundOperands"))
    bound = within_loop_bounds(written.composed(scope).canonical(scope))
    return deciding_results(bound, is_maximum=side == "lower").canonical(scope)


def _results_of_empty_loop(op: Operation, trips: int | None) -> Sequence[Value] | None:
    body, initial = op.regions[0].entry, op.operand_group("inits")
    yielded, (counter, *carried) = body.terminator.operands, body.arguments
    if body.first is not body.terminator or counter in yielded:
        return None
    is_permuted = any(value in carried and value is not own for value, own in zip(yielded, carried, strict=True))
    if (trips is None and list(yielded) != carried) or (trips != 1 and is_permuted):
        return None
    return [initial[carried.index(value)] if value in carried else value for value in yielded]


@dialect.implements(Fold, "affine.for")
def loop(op: Operation) -> Folded:
    scope = Scope(op)
    lower, upper, initial = _bound(op, "lower", scope), _bound(op, "upper", scope), op.operand_group("inits")
    trips = None
    match lower.results, upper.results:
        case [Constant(start)], [Constant(end)] if (step := op.integer("step")) > 0:
            trips = max(0, -((start - end) // step))
    if op.results and (results := initial if trips == 0 else _results_of_empty_loop(op, trips)):
        return results
    groups = (lower.operands, upper.operands, initial)
    segments = {OPERAND_SEGMENTS: ir.i32_array(map(len, groups))}
    return updated_if_different(op, sum(groups, ()), lowerBoundMap=lower.map, upperBoundMap=upper.map, **segments)


@dialect.implements(Fold, "affine.parallel")
def parallel_loop(op: Operation) -> Folded:
    below, above = (op.attr(f"{side}BoundsMap", AffineMapAttr) for side in ("lower", "upper"))
    lower = Applied.of(below, op.operands[: below.input_count]).composed(Scope(op))
    upper = Applied.of(above, op.operands[below.input_count :]).composed(Scope(op))
    return updated_if_different(op, lower.operands + upper.operands, lowerBoundsMap=lower.map, upperBoundsMap=upper.map)


@dialect.implements(Fold, "affine.if")
def condition(op: Operation) -> Folded:
    old, scope = op.attr("condition", IntegerSetAttr), Scope(op)
    new = Applied(tuple(expr for expr, _ in old.constraints), op.operands[: old.dims], op.operands[old.dims :])
    new = (new.composed(scope) if new.uses_applications else new).canonical(scope)
    constraints = tuple(zip(new.results, (is_equality for _, is_equality in old.constraints), strict=True))
    return updated_if_different(
        op, new.operands, condition=IntegerSetAttr(len(new.dims), len(new.symbols), constraints)
    )


@dialect.implements(Fold, "affine.load")
def load(op: Operation) -> Folded:
    if changed := look_through_casts(op):
        return changed
    address, table = made_by(op.operands[0], "memref.get_global"), symbols.nearest_table(op)
    variable = address and table and symbols.lookup_in(table, address.attr("name", ir.SymbolRefAttr).path[0])
    if not variable or "constant" not in variable.attributes:
        return None
    contents = variable.optional_attr("initial_value", ir.DenseElementsAttr)
    if not contents or not isinstance(op.result.type, ir.IntegerType | ir.IndexType | ir.FloatType):
        return None
    if contents.is_splat:
        return constant_of_type(op.result.type, contents.stored)
    position = 0
    for index, size in zip(op.attr("map", AffineMapAttr).results, contents.type.shape, strict=True):
        if not isinstance(index, Constant) or not 0 <= index.value < size:
            return None
        position = position * size + index.value
    return constant_of_type(op.result.type, [contents.values[position]])


def _make_basis_static(op: Operation, indices: Sequence[Value]) -> Kept | None:
    basis = mixed(op.integers("static_basis"), op.operand_group("dynamic_basis"))
    basis = [(isinstance(size, Value) and max(splat_of(size) or 0, 0)) or size for size in basis]
    dynamic = values_among(basis)
    attributes = {"static_basis": ir.i64_array(statics_of(basis))}
    if OPERAND_SEGMENTS in op.attributes:
        attributes[OPERAND_SEGMENTS] = ir.i32_array((len(indices), len(dynamic)))
    return updated_if_different(op, [*indices, *dynamic], **attributes)


def _static_strides(op: Operation, index_count: int) -> list[int] | None:
    sizes = op.integers("static_basis")
    inner = sizes[len(sizes) - index_count + 1 :]
    return None if ir.DYNAMIC in sizes else [math.prod(inner[at:]) for at in range(index_count)]


@dialect.implements(Fold, "affine.delinearize_index")
def delinearize(op: Operation) -> Folded:
    if changed := _make_basis_static(op, op.operands[:1]):
        return changed
    if len(op.results) == 1:
        return op.operands[0]
    rest, strides = splat_of(op.operands[0]), _static_strides(op, len(op.results))
    if rest is None or not strides:
        return None
    indices = []
    for stride in strides:
        index, rest = divmod(rest, stride)
        indices.append(index_attribute(index))
    return indices


@dialect.implements(Fold, "affine.linearize_index")
def linearize(op: Operation) -> Folded:
    indices = op.operand_group("multi_index")
    if changed := _make_basis_static(op, indices):
        return changed
    if len(indices) == 1:
        return indices[0]
    numbers = [number for index in indices if (number := splat_of(index)) is not None]
    if len(numbers) != len(indices) or (strides := _static_strides(op, len(indices))) is None:
        return None
    return index_attribute(sum(number * stride for number, stride in zip(numbers, strides, strict=True)))

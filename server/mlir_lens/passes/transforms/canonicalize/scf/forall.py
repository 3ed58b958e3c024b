"""`scf.forall`: constant bounds, dimensions that do not repeat, and outputs that it leaves as they are."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Value
from mlir_lens.passes.edges import without
from mlir_lens.passes.folds.memref import Index, slice_parts, statics_of, values_among
from mlir_lens.passes.folds.tensor import uncast
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import as_value
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.scf.loops import trip_count
from mlir_lens.passes.transforms.canonicalize.shaped import is_in_bounds, retyped, set_groups, with_constants

dialect = Dialect("scf")

_RANGE = ("LowerBound", "UpperBound", "Step")


def _ranges(op: Operation) -> list[list[Index]]:
    return [mixed(op.integers(f"static{part}"), op.operand_group(f"dynamic{part}")) for part in _RANGE]


def _set_ranges(op: Operation, ranges: Sequence[Sequence[Index]]) -> Kept:
    for part, indices in zip(_RANGE, ranges, strict=True):
        set_groups(op, **{f"dynamic{part}": values_among(indices)})
        op.set_attribute(f"static{part}", ir.i64_array(statics_of(indices)))
    return Kept.CHANGED


def _shared(op: Operation) -> list[tuple[Value, Value, Value]]:
    """Each output, with its argument in the body and its result."""
    arguments = op.regions[0].entry.arguments
    return list(
        zip(op.operand_group("outputs"), arguments[len(arguments) - len(op.results) :], op.results, strict=True)
    )


def _insertions(op: Operation) -> list[Operation]:
    insertions = list(op.regions[0].entry.terminator.children())
    if any(each.name != "tensor.parallel_insert_slice" or each.is_opaque for each in insertions):
        raise Refusal
    return insertions


@dialect.implements(patterns, "scf.forall")
def output_behind_a_cast(op: Operation, build: Rewriter) -> Kept:
    for output, argument, result in _shared(op):
        if (plain := uncast(output)) is output:
            continue
        writers = [each for each in _insertions(op) if each.operands[1] is argument]
        if all(is_in_bounds(slice_parts(each), plain.typed(TensorType).shape) for each in writers):
            set_groups(op, outputs=[plain if each is result else old for old, _, each in _shared(op)])
            retyped(argument, plain.type, build)
            for writer in writers:
                set_groups(writer, dest=[argument])
            return retyped(result, plain.type, build)
    raise Refusal


@dialect.implements(patterns, "scf.forall")
def constant_bounds(op: Operation, build: Rewriter) -> Kept:
    if (ranges := [with_constants(part, least=DYNAMIC + 1) for part in _ranges(op)]) == _ranges(op):
        raise Refusal
    return _set_ranges(op, ranges)


@dialect.implements(patterns, "scf.forall")
def needless_outputs(op: Operation, build: Rewriter) -> Kept:
    insertions, body = _insertions(op), op.regions[0].entry
    written = {each.operands[1] for each in insertions}
    needless = [each for each in _shared(op) if not each[2].is_used or each[1] not in written]
    if not needless:
        raise Refusal
    for output, argument, result in needless:
        for insertion in [each for each in argument.raw_users if each in insertions and each.operands[1] is argument]:
            build.erase(insertion)
        argument.replace_uses(output)
        result.replace_uses(output)
    dropped = {result.index for _, _, result in needless}
    set_groups(op, outputs=without(op.operand_group("outputs"), dropped))
    body.set_arguments(without(body.arguments, {argument.index for _, argument, _ in needless}))
    op.set_results(without(op.results, dropped))
    return Kept.CHANGED


def _inlined(op: Operation, build: Rewriter) -> Sequence[Value]:
    """For a loop whose counters are no longer used."""
    body, insertions, outputs = op.regions[0].entry, _insertions(op), list(op.operand_group("outputs"))
    targets = [each.operands[1].index - len(body.arguments) + len(outputs) for each in insertions]
    end = body.terminator
    build.inline_block(body, [*body.arguments[: len(body.arguments) - len(outputs)], *outputs])
    for insertion, at in zip(insertions, targets, strict=True):
        operands = [insertion.operands[0], outputs[at], *insertion.operands[2:]]
        outputs[at] = build.op(
            "tensor.insert_slice", operands, [outputs[at].type], attributes=insertion.attributes
        ).result
    build.erase(end)
    return outputs


@dialect.implements(patterns, "scf.forall")
def dimensions_of_one_iteration(op: Operation, build: Rewriter) -> Sequence[Value] | Kept:
    """A loop that is mapped to processors keeps them, and only its counters become constants."""
    ranges, body, mapping = _ranges(op), op.regions[0].entry, op.optional_attr("mapping", ir.ArrayAttr)
    trips, is_mapped = [trip_count(*each) for each in zip(*ranges, strict=True)], bool(mapping and mapping.items)
    if 0 in trips and not is_mapped:
        return op.operand_group("outputs")
    single = [at for at, count in enumerate(trips) if count == 1 and (not is_mapped or body.arguments[at].is_used)]
    if not single and trips:
        raise Refusal
    _insertions(op)
    for at in single:
        body.arguments[at].replace_uses(as_value(build, ranges[0][at]))
    if is_mapped:
        return Kept.CHANGED
    if len(single) == len(trips):
        return _inlined(op, build)
    body.set_arguments(without(body.arguments, single))
    return _set_ranges(op, [[each for at, each in enumerate(part) if at not in single] for part in ranges])

"""Casts, and sizes that move into a tensor's type or are found where it was made."""

from mlir_lens import ir
from mlir_lens.analysis.effects import effects_of
from mlir_lens.dialects.common.destination_style import Destinations
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Type, Value
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.folds.constants import maker
from mlir_lens.passes.folds.memref import statics_of, values_among
from mlir_lens.passes.folds.tensor import is_as_static
from mlir_lens.passes.patterns import Kept, Refusal, updated, updated_if_different
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, destination_behind_a_cast, retyped, with_constants

dialect = Dialect("tensor")

dialect.implements(patterns, "tensor.insert")(destination_behind_a_cast)


def _joined(*types: Type) -> list[int] | None:
    """All that they say of the shape. None where they say nothing."""
    shapes = [type.shape for type in types if isinstance(type, TensorType) and type.has_rank]
    return [max(sizes) for sizes in zip(*shapes, strict=False)] if shapes else None


@dialect.implements(patterns, "tensor.cast")
def cast_twice(op: Operation, build: Rewriter) -> Value:
    """Unless the first one checks a size that the second forgets."""
    source = maker(op.operands[0], op.name).operands[0]
    ends, between = [source.type, op.result.type], op.operands[0].type
    if not ir.have_compatible_shapes([*ends, between]) or _joined(*ends) != _joined(*ends, between):
        raise Refusal
    return build.value(op.name, op.result.type, source)


@dialect.implements(patterns, "tensor.bitcast")
def bitcast_twice(op: Operation, build: Rewriter) -> Value:
    return build.value(op.name, op.result.type, *maker(op.operands[0], op.name).operands)


@dialect.implements(patterns, "tensor.cast")
def cast_of_an_empty_tensor(op: Operation, build: Rewriter) -> Value:
    empty, type = maker(op.operands[0], "tensor.empty"), op.result.typed(TensorType)
    if not is_as_static(type, empty.result.type):
        raise Refusal
    sizes = zip(mixed(empty.result.typed(TensorType).shape, empty.operands), type.shape, strict=True)
    return build.value(empty.name, type, *values_among(size for size, known in sizes if known == DYNAMIC))


@dialect.implements(patterns, "tensor.empty", "tensor.generate")
def tensor_of_constant_size(op: Operation, build: Rewriter) -> Kept:
    type = op.result.typed(TensorType)
    sizes = with_constants(mixed(type.shape, op.operands))
    if (known := type.with_shape(statics_of(sizes))) is type:
        raise Refusal
    op.set_operands(values_among(sizes))
    return retyped(op.result, known, build)


@dialect.implements(patterns, "tensor.dim")
def size_of_a_cast(op: Operation, build: Rewriter) -> Kept:
    return updated(op, [*maker(op.operands[0], "tensor.cast").operands, op.operands[1]])


@dialect.implements(patterns, "tensor.dim")
def size_of_a_destination(op: Operation, build: Rewriter) -> Kept:
    source, index = op.operands
    made = source.defining_op
    if made is None or made.is_opaque or not (destinations := Destinations.of(made.kind)):
        raise Refusal
    tensors = [made.operands[at] for at in destinations(made) if isinstance(made.operands[at].type, TensorType)]
    return updated(op, [tensors[source.index], index])


@dialect.implements(patterns, "tensor.dim")
def size_from_a_shape_tensor(op: Operation, build: Rewriter) -> Value:
    shape = maker(op.operands[0], "tensor.reshape").operand("shape")
    size = build.value("tensor.extract", ir.element_of(shape.type), shape, op.operands[1])
    return size if size.type is ir.INDEX else build.value("arith.index_cast", ir.INDEX, size)


@dialect.implements(patterns, "tensor.extract")
def element_of_a_cast(op: Operation, build: Rewriter) -> Value:
    cast = maker(op.operands[0], "tensor.cast", "arith.index_cast")
    source = cast.operands[0].typed(TensorType)
    if not source.has_rank:
        raise Refusal
    element = build.value(op.name, source.element, cast.operands[0], *op.operands[1:])
    return element if cast.name == "tensor.cast" else build.value(cast.name, op.result.type, element)


@dialect.implements(patterns, "tensor.extract")
def generated_element(op: Operation, build: Rewriter) -> Value:
    generator = maker(op.operands[0], "tensor.generate")
    if effects_of(generator) != frozenset():
        raise Refusal
    body, cloner = generator.regions[0].entry, Cloner()
    cloner.values.update(zip(body.arguments, op.operands[1:], strict=True))
    for inner in body.ops[:-1]:
        build.clone(inner, cloner)
    return cloner.value(body.terminator.operands[0])


@dialect.implements(patterns, "tensor.concat")
def concatenation_of_one(op: Operation, build: Rewriter) -> Value:
    if len(op.operands) != 1:
        raise Refusal
    return cast_to(build, op.operands[0], op.result.type)


@dialect.implements(patterns, "tensor.concat")
def concatenation_with_known_sizes(op: Operation, build: Rewriter) -> Kept:
    axis, type, shape = op.integer("dim"), op.result.typed(TensorType), _joined(*op.operand_types) or []
    lengths = [operand.typed(TensorType).shape[axis] for operand in op.operands]

    def with_length(model: TensorType, length: int) -> TensorType:
        return model.with_shape([*shape[:axis], length, *shape[axis + 1 :]])

    parts = [
        cast_to(build, each, with_length(each.typed(TensorType), length))
        for each, length in zip(op.operands, lengths, strict=True)
    ]
    if changed := updated_if_different(op, parts):
        return changed
    if is_as_static(type, known := with_length(type, DYNAMIC if DYNAMIC in lengths else sum(lengths))):
        raise Refusal
    return retyped(op.result, known, build)

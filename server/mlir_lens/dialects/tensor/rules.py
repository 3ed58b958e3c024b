"""The rules of the tensor ops."""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

from mlir_lens import ir
from mlir_lens.dialects.common import shapes, slices
from mlir_lens.dialects.common.casts import Castable
from mlir_lens.dialects.common.destination_style import Destinations
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.ir import DYNAMIC, Operation, TensorType, Type, Value
from mlir_lens.ir.layout import plus

dialect = Dialect("tensor")

dialect.implements(Destinations, "tensor.insert", "tensor.insert_slice")(lambda op: [1])


def _tensor(value: Value) -> TensorType:
    return value.typed(TensorType)


@dialect.implements(Castable, "tensor.cast")
def changes_only_what_is_static(source: Type, result: Type) -> bool:
    return ir.element_of(source) is ir.element_of(result) and ir.have_compatible_shapes([source, result])


@dialect.implements(Castable, "tensor.bitcast")
def keeps_shape_and_bit_width(source: Type, result: Type) -> bool:
    elements = ir.element_of(source), ir.element_of(result)
    # MLIR 19 lets any element get this far.
    widths = {each.width if isinstance(each, ir.IntegerType | ir.FloatType) else each for each in elements}
    return len(widths) == 1 and ir.have_compatible_shapes([source, result])


# Making tensors


@dialect.verifies("tensor.empty", "tensor.generate", "tensor.splat")
def has_an_operand_for_each_dynamic_size(op: Operation) -> Faults:
    sizes = op.operand_group("dynamicSizes") if op.name == "tensor.splat" else op.operands
    for fault in shapes.dynamic_size_faults(_tensor(op.result), len(sizes)):
        if op.name == "tensor.generate" and op.kind.release <= 21:
            yield plain("must have as many index operands as dynamic extents in the result type")
        yield fault


def _yields_an_element(op: Operation) -> bool:
    return op.regions[0].entry.terminator.operand_types in ((), (_tensor(op.result).element,))


@dialect.verifies_last("tensor.generate")
def body_maps_indices_to_an_element(op: Operation) -> Faults:
    arguments = op.regions[0].entry.argument_types
    if any(type is not ir.INDEX for type in arguments):
        yield plain("all body arguments must be index")
    if len(arguments) != _tensor(op.result).rank:
        yield plain("must have one body argument per input dimension")
    if not _yields_an_element(op):
        yield "body must be terminated with a `yield` operation of the tensor element type"


@dialect.verifies("tensor.pad")
def result_is_the_source_padded(op: Operation) -> Faults:
    source, result = _tensor(op.operands[0]), _tensor(op.result)
    low, high = op.integers("static_low"), op.integers("static_high")
    if not source.rank == len(low) == len(high):
        yield plain(f"failed to infer expectedType from sourceType {source!r}, specified resultType is {result!r}")
    wanted = TensorType(tuple(map(plus, source.shape, map(plus, low, high))), source.element)
    sizes = zip(wanted.shape, result.shape, strict=True)
    if wanted.rank != result.rank or any(size not in (given, DYNAMIC) for size, given in sizes):
        yield plain(f"specified type {result!r} does not match the inferred type {wanted!r}")


@dialect.verifies_last("tensor.pad")
def body_maps_indices_to_padding(op: Operation) -> Faults:
    arguments, rank = op.regions[0].entry.argument_types, _tensor(op.result).rank
    if len(arguments) != rank:
        yield plain(f"expected the block to have {rank} arguments")
    for number, type in enumerate(arguments, 1):
        if type is not ir.INDEX:
            yield f"expected block argument {number} to be an index"
    if not _yields_an_element(op):
        yield "expected yield type to match shape element type"


def _concatenated_type(inputs: Sequence[TensorType], dimension: int) -> TensorType:
    """Of inputs that agree in their other dimensions."""
    columns = list(zip(*(input.shape for input in inputs), strict=True))
    shape = [next((size for size in column if size != DYNAMIC), DYNAMIC) for column in columns]
    shape[dimension] = reduce(plus, columns[dimension])
    return TensorType(tuple(shape), inputs[0].element)


@dialect.verifies("tensor.concat")
def result_is_the_inputs_joined(op: Operation) -> Faults:
    inputs, result, dimension = [_tensor(each) for each in op.operands], _tensor(op.result), op.integer("dim")
    if not inputs:
        yield "requires at least one input"
    if any(input.rank != result.rank for input in inputs):
        yield "rank of concatenated inputs must match result rank"
    if any(input.element is not result.element for input in inputs):
        yield "inputs and result element type must match"
    if dimension >= result.rank:
        yield "concatenation dim must be less than the tensor rank"
    if dimension < 0:
        raise ir.Unknowable  # MLIR reads outside the shape
    for at in range(result.rank):
        if at != dimension and len({input.shape[at] for input in inputs} - {DYNAMIC}) > 1:
            yield f"static concatenation size mismatch along non-concatenated dimension {at}"
    if not ir.have_compatible_shapes([result, wanted := _concatenated_type(inputs, dimension)]):
        yield f"result type {result!r}does not match inferred shape {wanted!r} static sizes"


# Elements and slices


@dialect.verifies("tensor.extract", "tensor.insert")
def has_an_index_for_each_dimension(op: Operation) -> Faults:
    name, ending = ("tensor", " for extract_element") if op.name == "tensor.extract" else ("dest", "")
    if len(op.operand_group("indices")) != _tensor(op.operand(name)).rank:
        yield f"incorrect number of indices{ending}"


def _slice_faults(op: Operation, whole: TensorType, part: TensorType) -> Faults:
    full = whole.with_shape(slices.slice_of(op).sizes)
    if part.rank > full.rank:
        yield plain("expected rank to be smaller or equal to the other rank. ")
    if slices.dropped_dimensions(full.shape, part.shape) is None:
        yield plain(f"expected type to be {full!r} or a rank-reduced version. (size mismatch) ")
    if part.element is not full.element:
        yield plain(f"expected element type to be {full.element!r}")
    yield from slices.bounds_faults(op, whole.shape)


@dialect.verifies("tensor.extract_slice")
def result_is_the_slice(op: Operation) -> Faults:
    source = _tensor(op.operand("source"))
    yield from slices.list_faults(op, source.rank)
    yield from _slice_faults(op, source, _tensor(op.result))


def _in_parallel_interface(parent: Operation) -> str:
    return "InParallelOpInterface" if parent.kind.release >= 22 else "ParallelCombiningOpInterface"


@dialect.verifies("tensor.insert_slice", "tensor.parallel_insert_slice")
def source_is_the_slice(op: Operation) -> Faults:
    destination = _tensor(op.operand("dest"))
    yield from slices.list_faults(op, destination.rank)
    parent = op.parent if op.name == "tensor.parallel_insert_slice" else None
    if parent and parent.kind.is_registered and not parent.has_trait(interface := _in_parallel_interface(parent)):
        yield plain(f"expected {interface} parent, got:{parent.name}")
    yield from _slice_faults(op, destination, _tensor(op.operand("source")))


def _coordinate_faults(op: Operation, attribute: str, whole_name: str) -> Faults:
    dimensions, rank = op.integers(attribute), _tensor(op.operand(whole_name)).rank
    if not dimensions:
        yield f"{attribute} must be non-empty"
    if len(dimensions) > rank:
        yield f"{attribute} overflow {whole_name} rank"
    if _tensor(op.operand("indices")).shape[-1:] != (len(dimensions),) and op.kind.release >= 20:
        yield f"{attribute} length must match the size of last dimension of indices"
    for dimension in dimensions:
        if dimension < 0:
            yield f"{attribute} value must be non-negative"
        if dimension >= rank:
            yield f"{attribute} value must be smaller than {whole_name} rank"
    if any(left >= right for left, right in pairwise(dimensions)):
        yield f"{attribute} values must be strictly increasing"


@dialect.verifies("tensor.gather", "tensor.scatter")
def part_is_what_the_indices_select(op: Operation) -> Faults:
    is_gather = op.name == "tensor.gather"
    attribute, whole_name = ("gather_dims", "source") if is_gather else ("scatter_dims", "dest")
    part_name, part = ("result", op.result.type) if is_gather else ("source", op.operand("source").type)
    yield from _coordinate_faults(op, attribute, whole_name)
    if not is_gather and "unique" not in op.attributes:
        yield "requires 'unique' attribute to be set"
    whole, dimensions = _tensor(op.operand(whole_name)), op.integers(attribute)
    leading, sizes = _tensor(op.operand("indices")).shape[:-1], list(enumerate(whole.shape))
    full = whole.with_shape([*leading, *(1 if at in dimensions else size for at, size in sizes)])
    reduced = whole.with_shape([*leading, *(size for at, size in sizes if at not in dimensions)])
    if part not in (full, reduced):
        yield f"{part_name} type mismatch: expected {full!r} or its rank-reduced variant {reduced!r} (got: {part!r})"


# Reshaping


@dialect.verifies("tensor.reshape")
def keeps_its_elements(op: Operation) -> Faults:
    source, result = _tensor(op.operands[0]), _tensor(op.result)
    if source.element is not result.element:
        yield "element types of source and destination tensor types should be the same"
    if source.has_static_shape and result.has_static_shape and source.element_count != result.element_count:
        yield "source and destination tensor should have the same number of elements"
    if result.has_rank:
        yield from shapes.shape_operand_faults(op, "tensor")


def _group_faults(groups: shapes.Reassociation, rank: int) -> Faults:
    span = max((index for group in groups for index in group), default=0) + 1
    if groups and span != rank:
        yield f"expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {span}."
    covered = 0
    for at, group in enumerate(groups):
        if list(group) != list(range(covered, covered + len(group))):
            yield f"expected reassociation map #{at} to be valid and contiguous."
        covered += len(group)


def _reassociation_faults(op: Operation, expanded: TensorType, collapsed: TensorType) -> Faults:
    groups = shapes.reassociation_of(op)
    if expanded.rank < collapsed.rank:
        wanted_rank = f"a higher (or same) rank than the collapsed type, {collapsed!r}"
        yield f"expected the expanded type, {expanded!r} to have {wanted_rank}."
    if collapsed.rank != len(groups):
        yield f"expected collapsed rank ({collapsed.rank}) to equal the number of reassociation maps ({len(groups)})."
    yield from _group_faults(groups, expanded.rank)
    wanted = TensorType(shapes.collapsed_shape(expanded.shape, groups), expanded.element)
    for at, (size, given) in enumerate(zip(wanted.shape, collapsed.shape, strict=True)):
        if size == DYNAMIC != given:
            reason = "one or more of the corresponding dimensions in the expanded type is dynamic"
            yield f"expected dimension {at} of collapsed type to be dynamic since {reason}"
        if size != given:
            yield f"expected dimension {at} of collapsed type to be static value of {size}"
    if op.kind.release >= 23 and expanded.has_static_shape and expanded.element_count != collapsed.element_count:
        yield f"number of elements must be preserved: {expanded.element_count} != {collapsed.element_count}"
    if wanted.element is not collapsed.element:
        yield f"expected collapsed type to be {wanted!r}, but got {collapsed!r}"


@dialect.verifies("tensor.expand_shape")
def result_is_the_source_expanded(op: Operation) -> Faults:
    yield from shapes.output_shape_faults(op, "dims")
    if op.kind.release >= 23:
        yield from shapes.stated_size_faults(op)
    yield from _reassociation_faults(op, _tensor(op.result), _tensor(op.operands[0]))


@dialect.verifies("tensor.collapse_shape")
def result_is_the_source_collapsed(op: Operation) -> Faults:
    if not all(shapes.reassociation_of(op)):
        yield "reassociation indices must not be empty"
    yield from _reassociation_faults(op, _tensor(op.operands[0]), _tensor(op.result))

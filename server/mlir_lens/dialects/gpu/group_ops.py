"""The ops in which the lanes of a subgroup, or the threads of a workgroup, work together."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, Printer, plain
from mlir_lens.ir import Attribute, Operation

dialect = Dialect("gpu")

FLOAT_REDUCTIONS = ("minnumf", "maxnumf", "minimumf", "maximumf", "minimumnumf", "maximumnumf")
INTEGER_REDUCTIONS = ("minsi", "minui", "maxsi", "maxui", "and", "or", "xor")


@dialect.parses_directive("gpu.AllReduceOperation")
def parse_reduction(p: OpParser) -> tuple[Attribute | None]:
    start, definition = p.pos, p.context.attr_or_type_def("#gpu.all_reduce_op")
    assert definition and definition.enum
    if (word := p.optional_keyword()) is None:
        return (None,)
    if word not in definition.enum.cases:
        raise p.misspelt("invalid op kind", start, definition.enum.cases)
    p.mark(start, reduction := definition.make(word))
    return (reduction,)


@dialect.prints_directive("gpu.AllReduceOperation")
def print_reduction(p: Printer, op: Operation, reduction: Attribute | None) -> None:
    p.write(op.enum("op") or "")


@dialect.verifies("gpu.subgroup_reduce", until=20)
def vector_has_a_fixed_length(op: Operation) -> Faults:
    if isinstance(type := op.result.type, ir.VectorType) and type.scalable:
        yield "is not compatible with scalable vector types"


@dialect.verifies("gpu.subgroup_reduce")
@dialect.verifies_last("gpu.all_reduce")
def reduction_suits_the_type(op: Operation) -> Faults:
    reduction, element = op.enum("op"), ir.element_of(op.result.type)
    if op.regions and op.regions[0].blocks:
        return
    if reduction in (INTEGER_REDUCTIONS if isinstance(element, ir.FloatType) else FLOAT_REDUCTIONS):
        yield plain(f"`{reduction}` reduction operation is not compatible with type {op.result.type!r}")


@dialect.verifies_last("gpu.all_reduce")
def has_a_reduction_or_a_body(op: Operation) -> Faults:
    if bool(op.regions[0].blocks) == ("op" in op.attributes):
        yield plain("expected either an op attribute or a non-empty body")


@dialect.verifies_last("gpu.all_reduce")
def body_combines_two_values(op: Operation) -> Faults:
    if not (blocks := op.regions[0].blocks):
        return
    yields = [block.terminator for block in blocks if block.terminator.name == "gpu.yield"]
    if len(blocks[0].arguments) != 2:
        yield plain("expected two region arguments")
    if any(type is not op.result.type for type in blocks[0].argument_types):
        yield plain("incorrect region argument type")
    for terminator in yields:
        if len(terminator.operands) != 1:
            yield plain("expected one gpu.yield operand")
        if terminator.operand_types[0] not in (op.result.type, ir.UNKNOWN):
            yield plain("incorrect gpu.yield type")
    if not yields:
        yield plain("expected gpu.yield op in region")


def cluster_size(op: Operation) -> int | None:
    """Of a `gpu.subgroup_reduce`; None where the whole subgroup is reduced."""
    return op.integer("cluster_size") % 2**32 if "cluster_size" in op.kind.inherent & op.attributes.keys() else None


def cluster_stride(op: Operation) -> int:
    return op.integer("cluster_stride") % 2**32 if "cluster_stride" in op.kind.inherent else 1


@dialect.verifies("gpu.subgroup_reduce")
def cluster_is_a_power_of_two(op: Operation) -> Faults:
    size, stride = cluster_size(op), cluster_stride(op)
    if size is not None and size.bit_count() != 1:
        yield f"cluster size {size} is not a power of two"
    if size is None and stride != 1:
        yield "cluster stride can only be specified if cluster size is specified"
    if stride.bit_count() != 1:
        yield f"cluster stride {stride} is not a power of two"


@dialect.verifies("gpu.rotate", since=22)
def offset_is_below_the_width(op: Operation) -> Faults:
    if op.integer("offset") >= (width := op.integer("width") % 2**32):
        yield f"offset must be in the range [0, {width})"


@dialect.verifies("gpu.subgroup_broadcast")
def lane_goes_with_the_kind(op: Operation) -> Faults:
    needs_lane, has_lane = op.enum("broadcast_type") == "specific_lane", op.optional_operand("lane") is not None
    if needs_lane != has_lane:
        yield f"lane {'must' if needs_lane else 'can only'} be specified for `specific_lane` broadcast"

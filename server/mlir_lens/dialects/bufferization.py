"""The bufferization dialect."""

from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.dialects.common.destination_style import Destinations
from mlir_lens.dialects.common.functions import ArgumentAttributeRule
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.ir import Attribute, Operation
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.releases import TRUNK
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("bufferization")

dialect.infers("bufferization.dealloc")(lambda op: [ir.I1] * len(op.operand_group("retained")))


def parse_after_sizes(
    p: OpParser, op: OpState, sizes: list[Use], parse_attributes: Callable[[OpParser, OpState], None]
) -> None:
    copied = p.exactly(1, "(") if p.accept_keyword("copy") else []
    hint = []
    if p.accept_keyword("size_hint"):
        p.expect("=")
        hint.append(p.use())
    parse_attributes(p, op)
    p.expect(":")
    op.result_types = [type := p.type() if p.release == TRUNK else p.type_of_class(ir.TensorType)]
    op.add(sizes, ir.INDEX)
    op.add(copied, type)
    op.add(hint, ir.INDEX)
    op.set_segments(len(sizes), len(copied), len(hint))


def print_alloc_tensor(p: Printer, op: Operation, print_attributes: Callable[[Printer, Operation], None]) -> None:
    p.write(f"({p.names(op.operand_group('dynamic_sizes'))})")
    if copied := op.optional_operand("copy"):
        p.write(f" copy({p.name(copied)})")
    if hint := op.optional_operand("size_hint"):
        p.write(f" size_hint={p.name(hint)}")
    print_attributes(p, op)
    p.write(f" : {p.show(op.result.type)}")


@dialect.parses("bufferization.alloc_tensor")
def parse_with_dictionary(p: OpParser, op: OpState) -> None:
    p.expect("(")
    sizes = p.uses()
    p.expect(")")
    parse_after_sizes(p, op, sizes, lambda p, op: op.attributes.update(p.optional_dictionary()))


@dialect.prints("bufferization.alloc_tensor")
def print_with_dictionary(p: Printer, op: Operation) -> None:
    print_alloc_tensor(p, op, lambda p, op: p.attributes(op, OPERAND_SEGMENTS))


# Rules

_FOREIGN = ir.DialectType | ir.OpaqueType
dialect.class_test("bufferization.TensorLikeType")(lambda type: isinstance(type, ir.TensorType | _FOREIGN))
dialect.class_test("bufferization.BufferLikeType")(lambda type: isinstance(type, ir.MemRefType | _FOREIGN))


@dialect.verifies("bufferization.alloc_tensor")
def has_sizes_or_a_copy(op: Operation) -> Faults:
    type, sizes = op.result.typed(ir.TensorType), op.operand_group("dynamic_sizes")
    if copied := op.optional_operand("copy"):
        if sizes:
            yield plain("dynamic sizes not needed when copying a tensor")
        if copied.typed(ir.TensorType) is not type:
            yield plain("expected that `copy` and return type match")
    elif type.has_rank and len(sizes) != (wanted := type.shape.count(ir.DYNAMIC)):
        if op.kind.release <= 21:
            yield plain(f"expected {wanted} dynamic sizes")
        yield f"incorrect number of dynamic sizes, has {len(sizes)}, expected {wanted}"


@dialect.verifies("bufferization.dealloc")
def has_a_condition_for_each_buffer(op: Operation) -> Faults:
    if len(op.operand_group("memrefs")) != len(op.operand_group("conditions")):
        yield "must have the same number of conditions as memrefs to deallocate"
    if len(op.operand_group("retained")) != len(op.results):
        yield "must have the same number of updated conditions (results) as retained operands"


dialect.implements(Destinations, "bufferization.materialize_in_destination")(lambda op: [1])


@dialect.verifies("bufferization.materialize_in_destination")
def fits_its_destination(op: Operation) -> Faults:
    source, destination = (operand.typed(ir.ShapedType) for operand in op.operands)
    is_buffer = isinstance(destination, ir.MemRefType)
    if isinstance(destination, ir.TensorType):
        if not op.results:
            yield "tensor 'dest' implies exactly one tensor result"
        if op.result.typed(ir.TensorType) is not destination:
            yield "result and 'dest' types must match"
    elif not is_buffer:
        yield "'dest' must be a tensor or a memref"
    elif op.results:
        yield "memref 'dest' implies zero results"
    if "restrict" in op.attributes and not is_buffer:
        yield "'restrict' is valid only for memref destinations"
    if ("writable" in op.attributes) != is_buffer:
        yield "'writable' must be specified if and only if the destination is of memref type"
    if source.has_rank and destination.has_rank and source.rank != destination.rank:
        yield "rank mismatch between source and destination shape"
    if source.has_rank != destination.has_rank or not ir.have_compatible_shapes([source, destination]):
        yield "source/destination shapes are incompatible"


@dialect.verifies("BufferizableOpInterface", since=21)  # so that it comes before the traits on shapes
def converts_to_the_very_shape(op: Operation) -> Faults:
    if op.name in ("bufferization.to_tensor", "bufferization.to_buffer"):
        source, result = (value.typed(ir.ShapedType) for value in (op.operands[0], op.result))
        if (source.dimensions or ()) != (result.dimensions or ()):
            yield plain("shapes do not match")
        if source.element is not result.element:
            yield plain("element types do not match")


@dialect.implements(ArgumentAttributeRule, "bufferization")
def says_how_an_argument_is_bufferized(op: Operation, index: int, name: str, value: Attribute) -> Faults:
    if isinstance(value, ir.OpaqueAttr):
        return
    match name.partition(".")[2]:
        case "writable":
            if value not in (ir.TRUE, ir.FALSE):
                yield plain(f"'{name}' is expected to be a boolean attribute")
            if not op.regions[0].blocks:
                yield plain(f"'{name}' is invalid on external functions")
        case "access":
            if not isinstance(value, ir.StringAttr):
                yield plain(f"'{name}' is expected to be a string attribute")
            elif value.value not in ("none", "read", "write", "read-write"):
                yield plain(f"invalid value for '{name}'")
        case "buffer_layout":
            if op.kind.release <= 20 and not isinstance(value, ir.AffineMapAttr):
                yield plain(f"'{name}' is expected to be a affine map attribute")
            if not isinstance(value, ir.AffineMapAttr | ir.StridedLayoutAttr | ir.DialectAttr):
                yield plain(f"'{name}' is expected to be a memref layout attribute")
        case _:
            yield plain(f"attribute '{name}' not supported as a region arg attribute by the bufferization dialect")


@dialect.verifies_attribute("bufferization.manual_deallocation")
def is_on_an_allocation_or_a_release(op: Operation, value: Attribute) -> Faults:
    traits = op.kind.traits
    states_its_effects = not traits.isdisjoint(("NoMemoryEffect", "MemoryRead", "MemoryWrite"))
    is_known = op.kind.is_registered and (states_its_effects or "MemoryEffectOpInterface" not in traits)
    if is_known and traits.isdisjoint(("MemoryAllocate", "MemoryFree")):
        where = "ops that have an allocation and/or free side effect"
        yield f"attribute 'bufferization.manual_deallocation' can be used only on {where}"


@dialect.verifies_attribute("bufferization")
def has_no_other_attribute(op: Operation, value: Attribute) -> Faults:
    for name in op.attributes:
        if name.startswith("bufferization.") and name != "bufferization.manual_deallocation":
            yield plain(f"attribute '\"{name}\"' not supported as an op attribute by the bufferization dialect")

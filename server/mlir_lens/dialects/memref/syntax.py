"""The memref dialect's hand-written syntax."""

from collections.abc import Sequence
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.common import prefetches
from mlir_lens.dialects.common.index_lists import parse_trailing_uses, spell_subscripted
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.memref.types import dma_parts, metadata_types
from mlir_lens.ir import Attribute, MemRefType, Operation, Type
from mlir_lens.ir.attributes import spell_type_suffix
from mlir_lens.syntax.grammars import affine_grammar
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("memref")

_NAMED_AFTER_THEIR_OP = (
    "alloc", "alloca", "cast", "collapse_shape", "dim", "expand_shape", "reinterpret_cast", "reshape", "subview",
    "transpose", "view",
)  # fmt: skip

dialect.names_results(*(f"memref.{name}" for name in _NAMED_AFTER_THEIR_OP))(lambda op: [op.name.partition(".")[2]])
dialect.names_results("memref.assume_alignment")(lambda op: ["assume_align"])
dialect.names_results("memref.extract_aligned_pointer_as_index")(lambda op: ["intptr"])
dialect.names_results("memref.memory_space_cast")(lambda op: ["memspacecast"])


@dialect.names_results("memref.extract_strided_metadata")
def name_metadata(op: Operation) -> Sequence[str]:
    rank = len(op.result_group("sizes"))
    return ["base_buffer", "offset", *["sizes"] * rank, *["strides"] * rank]


dialect.infers("memref.extract_strided_metadata")(lambda op: metadata_types(op.operands[0].typed(MemRefType)))
dialect.infers("memref.distinct_objects")(lambda op: op.operand_types)


def _subscripted(p: OpParser) -> tuple[Use, list[Use]]:
    return p.use(), p.uses("[")


def _add_subscripted(state: OpState, access: tuple[Use, list[Use]], type: Type) -> None:
    state.add(access[0], type)
    state.add(access[1], ir.INDEX)


def _ranked_memref(p: OpParser) -> MemRefType:
    start = p.pos
    if not (type := p.type_of_class(MemRefType)).has_rank:
        raise p.error(f"invalid kind of type specified: expected builtin.memref, but found {type!r}", start)
    return type


@dialect.parses("memref.alloca_scope")
def parse_alloca_scope(p: OpParser, state: OpState) -> None:
    state.result_types = p.optional_arrow_types()
    state.regions.append(p.region())
    state.attributes.update(p.optional_dictionary())


@dialect.prints("memref.alloca_scope")
def print_alloca_scope(p: Printer, op: Operation) -> None:
    p.write(f" -> ({p.shown(op.result_types)}) " if op.results else " ")
    p.region(op.regions[0], terminators=bool(op.results))
    p.attributes(op)


@dialect.parses("memref.dma_start")
def parse_dma_start(p: OpParser, state: OpState) -> None:
    source = _subscripted(p)
    p.expect(",")
    target = _subscripted(p)
    p.expect(",")
    count = p.use()
    p.expect(",")
    tag = _subscripted(p)
    if len(stride := parse_trailing_uses(p)) not in (0, 2):
        raise p.error("expected two stride related operands", state.start)
    if len(types := p.colon_types()) != 3:
        raise p.error("fewer/more types expected", state.start)
    _add_subscripted(state, source, types[0])
    _add_subscripted(state, target, types[1])
    state.add(count, ir.INDEX)
    _add_subscripted(state, tag, types[2])
    state.add(stride, ir.INDEX)


@dialect.prints("memref.dma_start")
def print_dma_start(p: Printer, op: Operation) -> None:
    parts = dma_parts(op)
    accesses = parts.source, parts.target, parts.tag
    source, target, tag = (spell_subscripted(p, access[0], access[1:]) for access in accesses)
    p.write(" " + ", ".join([source, target, p.name(parts.element_count), tag, *map(p.name, parts.stride)]))
    p.attributes(op)
    p.write(f" : {p.shown(access[0].type for access in accesses)}")


@dialect.parses("memref.generic_atomic_rmw")
def parse_generic_atomic_rmw(p: OpParser, state: OpState) -> None:
    access = _subscripted(p)
    p.expect(":")
    type = p.type_of_class(MemRefType)
    _add_subscripted(state, access, type)
    state.regions.append(p.region())
    state.attributes.update(p.optional_dictionary())
    state.result_types = [type.element]


# Its definition names an implicit terminator, but the custom form never adds one.
dialect.ends_block("memref.generic_atomic_rmw")(lambda op, block: None)


@dialect.prints("memref.generic_atomic_rmw")
def print_generic_atomic_rmw(p: Printer, op: Operation) -> None:
    memref, *indices = op.operands
    p.write(f" {spell_subscripted(p, memref, indices)} : {p.show(memref.type)} ")
    p.region(op.regions[0])
    p.attributes(op)


@dialect.parses("memref.prefetch")
def parse_prefetch(p: OpParser, state: OpState) -> None:
    access = _subscripted(p)
    keywords = prefetches.parse_hints(p, state)
    p.expect(":")
    _add_subscripted(state, access, _ranked_memref(p))
    prefetches.set_keywords(p, state, *keywords)


@dialect.prints("memref.prefetch")
def print_prefetch(p: Printer, op: Operation) -> None:
    memref, *indices = op.operands
    p.write(f" {spell_subscripted(p, memref, indices)}{prefetches.spell_hints(op)}")
    p.attributes(op, *prefetches.HINTS)
    p.write(f" : {p.show(memref.type)}")


@dialect.parses("memref.transpose")
def parse_transpose(p: OpParser, state: OpState) -> None:
    source, start = p.use(), p.pos
    if not isinstance(permutation := affine_grammar.parse_map_or_set(p), ir.AffineMapAttr):
        raise p.plain_error("expected AffineMap, but got IntegerSet", start)
    state.attributes.update(p.optional_dictionary(), permutation=permutation)
    p.expect(":")
    state.add(source, _ranked_memref(p))
    p.expect_keyword("to")
    state.result_types = [p.type()]


@dialect.prints("memref.transpose")
def print_transpose(p: Printer, op: Operation) -> None:
    p.write(f" {p.name(op.operands[0])} {op.attr('permutation', ir.AffineMapAttr).spell()}")
    p.attributes(op, "permutation")
    p.write(f" : {p.show(op.operands[0].type)} to {p.show(op.result.type)}")


@dialect.parses_directive("memref.GlobalMemrefOpTypeAndInitialValue")
def parse_type_and_initial_value(p: OpParser) -> tuple[Any, ...]:
    start, type = p.pos, p.type()
    if not isinstance(type, MemRefType) or not type.has_static_shape:
        raise p.error(f"type should be static shaped memref, but got {type!r}", start)
    if not p.accept("="):
        return ir.TypeAttr(type), None
    if p.accept_keyword("uninitialized"):
        return ir.TypeAttr(type), ir.UNIT
    value = p.attribute(ir.TensorType(type.shape, type.element))
    if not isinstance(value, ir.ElementsAttr | ir.OpaqueAttr):
        raise p.error("initial value should be a unit or elements attribute", start)
    return ir.TypeAttr(type), value


@dialect.prints_directive("memref.GlobalMemrefOpTypeAndInitialValue")
def print_type_and_initial_value(p: Printer, op: Operation, type: ir.TypeAttr, value: Attribute | None) -> None:
    p.type(type.value)
    if value is ir.UNIT:
        p.write(" = uninitialized")
    elif value:
        p.write(" = " + p.show(value).removesuffix(spell_type_suffix(ir.type_of(value) or ir.NONE, p.show)))

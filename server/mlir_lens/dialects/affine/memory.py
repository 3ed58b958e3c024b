"""Affine loads, stores and prefetches."""

from mlir_lens import ir
from mlir_lens.dialects.affine.operands import parse_subscripts, spell_access
from mlir_lens.dialects.affine.validity import Scope, dimensions_then_symbols
from mlir_lens.dialects.common import prefetches
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.interfaces.memory import Access, MemoryAccess, loads, stores
from mlir_lens.interfaces.threads import Varies, Varying
from mlir_lens.ir import AffineMapAttr, Operation, Type
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("affine")

_LOADS = ("affine.load", "affine.vector_load")
_STORES = ("affine.store", "affine.vector_store")
_VECTOR_ACCESSES = ("affine.vector_load", "affine.vector_store")

dialect.implements(Varies, *_LOADS)(Varying.AS_ADDRESS)


def _parse_place(p: OpParser, op: OpState) -> tuple[Use, list[Use]]:
    memref = p.use()
    op.attributes["map"], indices = parse_subscripts(p)
    return memref, indices


def _parse_types(p: OpParser, op: OpState) -> tuple[ir.MemRefType, Type]:
    """Of the memref, and of the value that is moved."""
    op.attributes.update(p.optional_dictionary())
    p.expect(":")
    start = p.pos
    if not isinstance(memref := p.type(), ir.MemRefType) or not memref.has_rank:
        raise p.error(f"invalid kind of type specified: expected builtin.memref, but found {memref!r}", start)
    if op.kind.name not in _VECTOR_ACCESSES:
        return memref, memref.element
    p.expect(",")
    return memref, p.type_of_class(ir.VectorType)


@dialect.parses(*_LOADS)
def parse_load(p: OpParser, op: OpState) -> None:
    memref, indices = _parse_place(p, op)
    memref_type, value_type = _parse_types(p, op)
    op.add(memref, memref_type)
    op.add(indices, ir.INDEX)
    op.result_types = [value_type]


@dialect.parses(*_STORES)
def parse_store(p: OpParser, op: OpState) -> None:
    value = p.use()
    p.expect(",")
    memref, indices = _parse_place(p, op)
    memref_type, value_type = _parse_types(p, op)
    op.add([value, memref], [value_type, memref_type])
    op.add(indices, ir.INDEX)


def _spell_place(p: Printer, op: Operation) -> str:
    return spell_access(p, op.operand("memref"), op.attr("map", AffineMapAttr), op.operand_group("indices"))


def _moved_type(op: Operation) -> Type:
    return (op.result if op.results else op.operand("value")).type


@dialect.prints(*_LOADS, *_STORES)
def print_access(p: Printer, op: Operation) -> None:
    stored = "" if op.results else f"{p.name(op.operand('value'))}, "
    p.write(f" {stored}{_spell_place(p, op)}")
    p.attributes(op, "map")
    p.write(f" : {p.show(op.operand('memref').type)}")
    if op.name in _VECTOR_ACCESSES:
        p.write(f", {p.show(_moved_type(op))}")


def _memref_type(op: Operation) -> ir.MemRefType:
    return op.operand("memref").typed(ir.MemRefType)


@dialect.verifies("affine.load")
def loads_an_element(op: Operation) -> Faults:
    if _moved_type(op) is not _memref_type(op).element:
        yield "result type must match element type of memref"


@dialect.verifies("affine.store")
def stores_an_element(op: Operation) -> Faults:
    if _moved_type(op) is not _memref_type(op).element:
        yield "value to store must have the same type as memref element type"


@dialect.verifies(*_LOADS, *_STORES)
def subscripts_fit_the_memref(op: Operation) -> Faults:
    map, indices = op.attr("map", AffineMapAttr), op.operand_group("indices")
    if len(map.results) != _memref_type(op).rank:
        yield "affine map num results must equal memref rank"
    if map.input_count != len(indices):
        yield "expects as many subscripts as affine map inputs"
    yield from dimensions_then_symbols(op, indices, map.dims) if op.kind.release >= 21 else _index_faults(op)


def _index_faults(op: Operation) -> Faults:
    if not all(Scope(op).is_dimension(index) for index in op.operand_group("indices")):
        yield "index must be a valid dimension or symbol identifier"


@dialect.verifies(*_VECTOR_ACCESSES)
def moves_a_vector_of_elements(op: Operation) -> Faults:
    if ir.element_of(_moved_type(op)) is not _memref_type(op).element:
        yield "requires memref and vector types of the same elemental type"


@dialect.parses("affine.prefetch")
def parse_prefetch(p: OpParser, op: OpState) -> None:
    memref, indices = _parse_place(p, op)
    keywords = prefetches.parse_hints(p, op)
    op.add(memref, _parse_types(p, op)[0])
    op.add(indices, ir.INDEX)
    prefetches.set_keywords(p, op, *keywords)


@dialect.prints("affine.prefetch")
def print_prefetch(p: Printer, op: Operation) -> None:
    p.write(f" {_spell_place(p, op)}{prefetches.spell_hints(op)}")
    p.attributes(op, "map", *prefetches.HINTS)
    p.write(f" : {p.show(_memref_type(op))}")


@dialect.verifies("affine.prefetch")
def prefetches_one_element(op: Operation) -> Faults:
    map, indices = op.attr("map", AffineMapAttr), op.operand_group("indices")
    if len(map.results) != _memref_type(op).rank:
        yield "affine.prefetch affine map num results must equal memref rank"
    if map.input_count != len(indices):
        yield "too few operands"
    yield from _index_faults(op)


@dialect.implements(MemoryAccess, *_LOADS, *_STORES)
def elements(op: Operation) -> list[Access]:
    (access,) = (loads("memref") if op.name in _LOADS else stores("value", "memref"))(op)
    span = (access.stored or op.result).typed(ir.VectorType).shape if op.name in _VECTOR_ACCESSES else ()
    return [access._replace(map=op.attr("map", AffineMapAttr), span=span, inside="first")]

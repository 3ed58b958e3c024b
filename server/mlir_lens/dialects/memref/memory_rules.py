"""The rules of the ops that allocate, read and write memory."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.dialects.common.region_branches import runs_one_region
from mlir_lens.dialects.common.shapes import dynamic_size_faults, element_faults
from mlir_lens.dialects.dialect import Dialect, Faults, plain
from mlir_lens.dialects.memref.types import has_identity_layout, symbol_count
from mlir_lens.interfaces.branches import RegionEdges
from mlir_lens.interfaces.memory import (
    EFFECTS,
    Allocation,
    GlobalAddress,
    GlobalVariable,
    MemoryAccess,
    MemoryEffects,
    ShapeQuery,
    Storage,
    View,
    copies,
    loads,
    stores,
    updates,
)
from mlir_lens.ir import DYNAMIC, MemRefType, Operation, Region, symbols

dialect = Dialect("memref")

_FLOAT_KINDS = {"addf", "maximumf", "minimumf", "mulf"}
_INTEGER_KINDS = {"addi", "andi", "maxs", "maxu", "mins", "minu", "muli", "ori", "xori"}
_DECLARES_EFFECTS = {"MemoryEffectOpInterface", "HasRecursiveMemoryEffects"}

dialect.implements(RegionEdges, "memref.alloca_scope")(runs_one_region)
dialect.implements(Allocation, "memref.alloc")(Storage.HEAP)
dialect.implements(Allocation, "memref.alloca")(Storage.STACK)
dialect.implements(MemoryAccess, "memref.load")(loads("memref"))
dialect.implements(MemoryAccess, "memref.store")(stores("value", "memref"))
dialect.implements(MemoryAccess, "memref.atomic_rmw", "memref.generic_atomic_rmw")(updates("memref"))
dialect.implements(MemoryEffects, "memref.copy")(copies("source", "target"))
dialect.implements(View, "memref.transpose", "memref.distinct_objects")(lambda op, at: op.operands[at])
dialect.implements(ShapeQuery, "memref.dim", "memref.rank")(True)
dialect.implements(GlobalAddress, "memref.get_global")("name")
dialect.implements(GlobalVariable, "memref.global")(lambda op: op.type_attr("type", MemRefType))


# Allocation


@dialect.verifies("memref.alloca")
def is_in_an_allocation_scope(op: Operation) -> Faults:
    if not any(each.has_trait("AutomaticAllocationScope") or not each.kind.is_registered for each in op.ancestors()):
        yield "requires an ancestor op with AutomaticAllocationScope trait"


@dialect.verifies("memref.alloc", "memref.alloca")
def has_an_operand_for_each_unknown(op: Operation) -> Faults:
    type = op.result.typed(MemRefType)
    for fault in dynamic_size_faults(type, len(op.operand_group("dynamicSizes"))):
        yield (
            fault if op.kind.release >= 22 else "dimension operand count does not equal memref dynamic dimension count"
        )
    if (wanted := symbol_count(type)) != (given := len(op.operand_group("symbolOperands"))):
        yield f"symbol operand count does not equal memref symbol count: expected {wanted}, got {given}"


@dialect.verifies("memref.realloc")
def changes_only_the_size(op: Operation) -> Faults:
    source, result = op.operands[0].typed(MemRefType), op.result.typed(MemRefType)
    for name, type in (("source", source), ("result", result)):
        if not has_identity_layout(type):
            yield plain(f"unsupported layout for {name} memref type {type!r}")
    both = f"source memref type {source!r} and result memref type {result!r}"
    if source.memory_space is not result.memory_space:
        yield plain(f"different memory spaces specified for {both}")
    if op.kind.release >= 23:
        yield from element_faults("source", source, "result", result)
    if source.element is not result.element:
        yield plain(f"different element types specified for {both}")
    has_size = op.optional_operand("dynamicResultSize") is not None
    if has_size != (DYNAMIC in result.shape):
        yield plain(f"{'unnecessary' if has_size else 'missing'} dimension operand for result type {result!r}")


@dialect.verifies("memref.assume_alignment")
def alignment_is_a_power_of_two(op: Operation) -> Faults:
    if op.integer("alignment").bit_count() != 1:
        yield "alignment must be power of 2"


@dialect.verifies("memref.distinct_objects")
def returns_its_operands(op: Operation) -> Faults:
    if op.operand_types != op.result_types:
        yield "operand types and result types must match"
    if not op.operands:
        yield "expected at least one operand"


# Globals


@dialect.verifies("memref.global")
def initial_value_fits_its_type(op: Operation) -> Faults:
    type, value = op.type_attr("type", MemRefType), op.attributes.get("initial_value")
    if not type.has_static_shape:
        yield f"type should be static shaped memref, but got {type!r}"
    if isinstance(value, ir.ElementsAttr):
        given = value.type
        if op.kind.release <= 20 and given is not (tensor := ir.TensorType(type.shape, type.element)):
            yield f"initial value expected to be of type {tensor!r}, but was of type {given!r}"
        if given.element is not type.element:
            yield f"initial value element expected to be of type {type.element!r}, but was of type {given.element!r}"
        if given.shape != type.shape:
            wanted, found = (", ".join(map(str, each.shape)) for each in (type, given))
            yield f"initial value shape expected to be {wanted} but was {found}"
    elif value and not isinstance(value, ir.UnitAttr | ir.OpaqueAttr):
        yield f"initial value should be a unit or elements attribute, but got {value}"


@dialect.verifies("memref.global", until=21)
def global_is_aligned_to_a_power_of_two(op: Operation) -> Faults:
    if "alignment" in op.attributes and (alignment := op.integer("alignment") % 2**64).bit_count() != 1:
        yield plain(f"alignment attribute value {alignment} is not a power of 2")


@dialect.verifies_last("memref.get_global")
def names_a_global_of_its_type(op: Operation) -> Faults:
    reference = op.attr("name", ir.SymbolRefAttr)
    found, name = symbols.resolve(op, reference), reference.path[0]
    if found is None or found.name != "memref.global":
        yield f"'{name}' does not reference a valid global memref"
    elif (type := found.type_attr("type", MemRefType)) is not op.result.type:
        yield f"result type {op.result.type!r} does not match type {type!r} of the global memref @{name}"


# Access

_WRONG_INDEX_COUNT = {
    "memref.atomic_rmw": "expects the number of subscripts to be equal to memref rank",
    "memref.dma_wait": "expected tagIndices to have the same number of elements as the tagMemRef rank,"
    " expected {rank}, but got {count}",
    "memref.load": "incorrect number of indices for load, expected {rank} but got {count}",
    "memref.prefetch": "too few indices",
    "memref.store": "store index operand count not equal to memref rank",
}


@dialect.verifies(*_WRONG_INDEX_COUNT)
@dialect.verifies("memref.generic_atomic_rmw", since=23)
def has_an_index_for_each_dimension(op: Operation) -> Faults:
    memref, indices = ("tagMemRef", "tagIndices") if op.name == "memref.dma_wait" else ("memref", "indices")
    rank, count = op.operand(memref).typed(MemRefType).rank, len(op.operand_group(indices))
    if rank != count and op.has_trait("IndexedAccessOpInterface"):
        yield f"invalid number of indices for accessed memref, expected {rank} but got {count}"
    elif rank != count:
        yield _WRONG_INDEX_COUNT[op.name].format(rank=rank, count=count)


@dialect.verifies("memref.atomic_rmw")
def kind_suits_the_value(op: Operation) -> Faults:
    kind, type = op.enum("kind"), op.result.type
    if kind in _FLOAT_KINDS and not isinstance(type, ir.FloatType):
        yield f"with kind '{kind}' expects a floating-point type"
    if kind in _INTEGER_KINDS and not isinstance(type, ir.IntegerType):
        yield f"with kind '{kind}' expects an integer type"


def _ops_with_effects(region: Region) -> Iterator[Operation]:
    """Inner ops first. Effects that only C++ states are not known."""
    for block in region.blocks:
        for op in block.ops:
            for inner in op.regions:
                yield from _ops_with_effects(inner)
            if op.kind.is_registered and (op.kind.traits & EFFECTS or not op.kind.traits & _DECLARES_EFFECTS):
                yield op


@dialect.verifies("memref.generic_atomic_rmw")
def body_is_a_pure_function_of_the_old_value(op: Operation) -> Faults:
    body = op.regions[0]
    if not body.blocks or len(body.entry.arguments) != 1:
        yield "expected single number of entry block arguments"
    if body.entry.argument_types != op.result_types:
        yield "expected block argument of the same type result type"
    for inner in _ops_with_effects(body):
        yield plain("body of 'memref.generic_atomic_rmw' should contain only operations with no side effects", inner)


@dialect.verifies("memref.atomic_yield")
def yields_the_type_of_its_parent(op: Operation) -> Faults:
    parent = op.parent
    assert parent
    if len(parent.results) == 1 and (given := op.operands[0].type) is not parent.result.type:
        yield f"types mismatch between yield op: {given!r} and its parent: {parent.result.type!r}"


# Direct memory access


@dialect.verifies("memref.dma_start")
def operands_follow_the_ranks(op: Operation) -> Faults:
    types, least, at = op.operand_types, 4, 0
    if len(types) < least:
        yield f"expected at least {least} operands"
    for name in ("source", "destination", "tag"):
        if name == "tag":
            if types[at] is not ir.INDEX:
                yield "expected num elements to be of index type"
            at += 1
        memref = types[at]
        if not isinstance(memref, MemRefType) or not memref.has_rank:
            yield f"expected {name} to be of memref type"
            return
        least += memref.rank
        if len(types) < least:
            yield f"expected at least {least} operands"
        if any(index is not ir.INDEX for index in types[at + 1 : at + 1 + memref.rank]):
            yield f"expected {name} indices to be of index type"
        at += 1 + memref.rank
    if len(types) - least not in (0, 2):
        yield "incorrect number of operands"
    if any(type is not ir.INDEX for type in types[least:]):
        yield "expected stride and num elements per stride to be of type index"

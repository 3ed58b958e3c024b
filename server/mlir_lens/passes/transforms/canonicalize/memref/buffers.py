"""Buffers that nothing reads or whose size is constant, and needless copies and scopes."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.effects import own_effects
from mlir_lens.dialects.common.index_lists import mixed
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.folds.memref import statics_of, values_among
from mlir_lens.passes.patterns import Kept, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns
from mlir_lens.passes.transforms.canonicalize.shaped import cast_to, with_constants

dialect = Dialect("memref")


@dialect.implements(patterns, "memref.alloc", "memref.alloca", "memref.realloc")
def buffer_that_is_never_read(op: Operation, build: Rewriter) -> Sequence[Value]:
    buffer = op.result
    for user in buffer.raw_users:
        is_store = user.name == "memref.store" and not user.is_opaque and user.operands[0] is not buffer
        if not is_store and user.name != "memref.dealloc":
            raise Refusal
    for user in buffer.users:
        build.erase(user)
    return op.results


@dialect.implements(patterns, "memref.alloc", "memref.alloca")
def allocation_of_constant_size(op: Operation, build: Rewriter) -> Value:
    type = op.result.typed(MemRefType)
    sizes = with_constants(mixed(type.shape, op.operand_group("dynamicSizes")))
    if (known := type.with_shape(statics_of(sizes))) is type or isinstance(type.layout, ir.AffineMapAttr):
        raise Refusal
    operands = {"dynamicSizes": values_among(sizes), "symbolOperands": op.operand_group("symbolOperands")}
    new = build.op(op.name, operands, [known], attributes=op.attributes)
    return cast_to(build, new.result, type)


@dialect.implements(patterns, "memref.copy")
def copy_that_changes_nothing(op: Operation, build: Rewriter) -> None:
    source, target = op.operands
    if source is not target and not any(0 in (each.typed(MemRefType).dimensions or ()) for each in op.operands):
        raise Refusal


def _may_allocate_on_the_stack(op: Operation) -> bool:
    if op.name == "memref.alloca":
        return True
    if op.has_trait("AutomaticAllocationScope"):
        return False
    return own_effects(op) is None or any(map(_may_allocate_on_the_stack, op.children()))


def _ends_its_region(op: Operation) -> bool:
    block = op.block
    return bool(block and block.region and len(block.region.blocks) == 1 and op.next and op.next is block.last)


@dialect.implements(patterns, "memref.alloca_scope")
def needless_scope(op: Operation, build: Rewriter) -> Sequence[Value]:
    ends_a_scope = op.parent and op.parent.has_trait("AutomaticAllocationScope") and _ends_its_region(op)
    if not ends_a_scope and any(map(_may_allocate_on_the_stack, op.children())):
        raise Refusal
    return build.splice(op.regions[0].entry, ())


@dialect.implements(patterns, "memref.alloca_scope")
def allocations_that_can_move_out(op: Operation, build: Rewriter) -> Kept:
    """To the scope around it, where that ends at the same time."""
    outer = op
    while _ends_its_region(outer) and outer.parent and not outer.parent.has_trait("AutomaticAllocationScope"):
        outer = outer.parent
    if outer is op or not outer.parent or not _ends_its_region(outer):
        raise Refusal
    allocations = [inner for inner in op.walk() if inner.name == "memref.alloca" and not inner.is_opaque]
    own = [each for each in allocations if each.enclosing("AutomaticAllocationScope") is op]
    movable = [each for each in own if not any(is_defined_in(size, outer) for size in each.operands)]
    if not movable:
        raise Refusal
    assert outer.block
    for allocation in movable:
        outer.block.insert(allocation, outer)
    return Kept.CHANGED

"""What inlining an `llvm.func` needs besides a copy: its stack memory and its `byval` arguments."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.data_layout import MLIR_LAYOUT, Layout
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import Block, Operation, Type, Value, symbols
from mlir_lens.passes.folds.constants import attribute_of, made_by, splat_of
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.inline.alias_scopes import give_own_scopes
from mlir_lens.passes.transforms.inline.builder import Inlining

_FORBIDDING = frozenset(map(ir.StringAttr, ("noduplicate", "presplitcoroutine", "returns_twice", "strictfp")))


def _copied_type(function: Operation, index: int) -> Type | None:
    stated = attributes_at(function, "arg_attrs", index).get("llvm.byval")
    return stated.value if isinstance(stated, ir.TypeAttr) else None


def _layout_of(type: Type) -> Layout | None:
    try:
        return MLIR_LAYOUT.of(type)
    except ir.Unknowable:
        return None


def is_inlinable(call: Operation, callee: Operation) -> bool:
    if "no_inline" in call.attributes or not {"no_inline", "personality"}.isdisjoint(callee.attributes):
        return False
    if not _FORBIDDING.isdisjoint(callee.optional_attr("passthrough", ir.ArrayAttr) or ()):
        return False
    indices = range(len(callee.regions[0].entry.arguments))
    if any("llvm.inalloca" in attributes_at(callee, "arg_attrs", at) for at in indices):
        return False
    has_sizes = all(_layout_of(type) for at in indices if (type := _copied_type(callee, at)))
    return has_sizes and not llvm.is_variadic(callee.type_attr("function_type", Type))


def _i64(build: Rewriter, number: int) -> Value:
    return build.value("llvm.mlir.constant", ir.I64, value=ir.IntegerAttr(number))


def _is_made_aligned(pointer: Value, wanted: int) -> bool:
    """Whether it has that alignment. A slot on the stack is given it."""
    owner = pointer.owner
    if isinstance(owner, Block):
        function = owner.parent if owner.region and owner is owner.region.entry else None
        stated = attributes_at(function, "arg_attrs", pointer.index).get("llvm.align") if function else None
    elif owner.name == "llvm.mlir.addressof":
        variable = symbols.resolve(owner, owner.attr("global_name", ir.SymbolRefAttr))
        stated = variable.attributes.get("alignment") if variable else None
    else:
        stated = owner.attributes.get("alignment") if owner.name == "llvm.alloca" else None
    if isinstance(stated, ir.IntegerAttr) and stated.value >= wanted:
        return True
    if slot := made_by(pointer, "llvm.alloca"):
        slot.set_attribute("alignment", ir.IntegerAttr(wanted))
    return slot is not None


def _by_value(build: Rewriter, callee: Operation, index: int, pointer: Value) -> Value:
    if not ((type := _copied_type(callee, index)) and (layout := _layout_of(type))):
        return pointer
    stated = attributes_at(callee, "arg_attrs", index).get("llvm.align")
    alignment = max(layout.alignment, stated.value if isinstance(stated, ir.IntegerAttr) else 1)
    effects = callee.optional_attr("memory_effects", ir.DialectAttr)
    only_reads = effects is not None and effects["argMem"] in ("none", "read")
    if only_reads and (alignment == layout.alignment or _is_made_aligned(pointer, alignment)):
        return pointer
    with build.excursion():
        assert pointer.block and pointer.block.region
        build.move_to_start(pointer.block.region.entry)
        copy = build.value("llvm.alloca", pointer.type, _i64(build, 1), elem_type=type, alignment=alignment)
    build.op("llvm.intr.memcpy", [copy, pointer, _i64(build, layout.size)], isVolatile=ir.FALSE)
    return copy


def passed_values(build: Inlining, call: Operation, callee: Operation, blocks: Sequence[Block]) -> list[Value]:
    give_own_scopes(build, call, callee, blocks)
    return [_by_value(build, callee, at, value) for at, value in enumerate(arguments_of(call))]


def _has_lifetime(pointer: Value) -> bool:
    return any(
        user.name in ("llvm.intr.lifetime.start", "llvm.intr.lifetime.end")
        or (user.name == "llvm.bitcast" and _has_lifetime(user.result))
        for user in pointer.users
    )


def _frame_of(op: Operation) -> Block | None:
    for inner in (op, *op.ancestors()):
        outer = inner.parent
        if outer and (outer.has_trait("IsIsolatedFromAbove") or outer.has_trait("AutomaticAllocationScope")):
            assert inner.block and inner.block.region
            return inner.block.region.entry
    return None


def move_slots(build: Rewriter, call: Operation, blocks: Sequence[Block]) -> None:
    """A call in a loop must not grow the stack. Slots of a fixed size go to the caller's start; others are freed."""
    slots = [op for block in blocks for op in block.ops if op.name == "llvm.alloca"]
    if not slots or (frame := _frame_of(call)) is None:
        return
    fixed = [op for op in slots if op.block is blocks[0] and splat_of(op.operands[0]) is not None]
    build.move_to_start(blocks[0])
    has_variable_size = any(splat_of(op.operands[0]) is None for op in slots)
    stack = build.value("llvm.intr.stacksave", llvm.pointer()) if has_variable_size else None
    first, started = frame.first, []
    for slot in fixed:
        size = slot.operands[0]
        if splat_of(size) and not _has_lifetime(slot.result):
            build.move_before(slot)
            build.op("llvm.intr.lifetime.start", slot.results)
            started.append(slot.result)
        build.block, build.before = frame, first
        slot.set_operands([build.value("llvm.mlir.constant", size.type, value=attribute_of(size))])
        frame.insert(slot, first)
    for end in (block.terminator for block in blocks if block.terminator.has_trait("ReturnLike")):
        build.move_before(end)
        if stack:
            build.op("llvm.intr.stackrestore", [stack])
        for pointer in started:
            build.op("llvm.intr.lifetime.end", [pointer])

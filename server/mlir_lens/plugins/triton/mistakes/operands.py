"""Layouts that contradict the other operands and the results of their op."""

import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from math import prod

from mlir_lens.api import Finding, Layout, Operation, Refusal, SourceView
from mlir_lens.plugins.triton.layouts import encoding_of, known_layout
from mlir_lens.plugins.triton.layouts.encoding import Distributed, Encoding, Shared
from mlir_lens.plugins.triton.layouts.general import DotOperand, Slice
from mlir_lens.plugins.triton.layouts.nvidia import Mma
from mlir_lens.plugins.triton.layouts.shared import MmaShared, Swizzled
from mlir_lens.plugins.triton.layouts.tiles import Index, flattened
from mlir_lens.plugins.triton.mistakes.comparing import MISMATCH, Types, any_differ, differ, fitting_encoding
from mlir_lens.plugins.triton.mistakes.threads import number_in, numbers_in
from mlir_lens.plugins.triton.notation import ShapedType

_Rule = Callable[[Operation, SourceView, Types, Types], Iterator[str]]
_RULES: dict[str, _Rule] = {}


def mismatches(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[Finding]:
    if rule := _RULES.get(op.name) or _RULES.get(op.name.partition(".")[0]):
        yield from (Finding(MISMATCH, message) for message in rule(op, source, operands, results))


def _rule_of(**names: str) -> Callable[[_Rule], _Rule]:
    def add(rule: _Rule) -> _Rule:
        _RULES.update({f"{dialect}.{name}": rule for dialect, listed in names.items() for name in listed.split()})
        return rule

    return add


@_rule_of(
    tt="addptr approx_divf atomic_cas atomic_rmw bitcast clampf elementwise_inline_asm extern_elementwise fp_to_fp"
    " int_to_ptr load map_elementwise mulhiui precise_divf precise_sqrt ptr_to_int scan store"
)
def _all_in_one_layout(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    if any_differ([*operands, *results]):
        yield f"all tensors of '{op.name}' must have the same layout"


def _keeps_the_layout(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    if operands and results and differ(operands[0], results[0]):
        yield f"the operands and the result of '{op.name}' must have the same layout"


_RULES["arith"] = _keeps_the_layout


@_rule_of(tt="gather")
def _follows_its_indices(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    if any_differ([*operands[1:], *results]):
        yield "the result of 'tt.gather' must have the layout of its indices"


def _is_not_slice(part: ShapedType | None, axis: int | None, whole: ShapedType | None) -> bool:
    found, parent = fitting_encoding(part), fitting_encoding(whole)
    if not found or not parent or axis is None:
        return False
    return not (isinstance(found, Slice) and found.axis == axis and found.parent == parent)


@_rule_of(tt="expand_dims")
def _expands_a_slice(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    axis = number_in(op, "axis", source)
    if any(_is_not_slice(part, axis, whole) for part in operands[:1] for whole in results[:1]):
        yield f"the operand's layout must be a #ttg.slice with dim = {axis}, whose parent is the result's layout"


@_rule_of(tt="reduce")
def _reduces_to_a_slice(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    axis = number_in(op, "axis", source)
    if any_differ(operands):
        yield "all operands of 'tt.reduce' must have the same layout"
    elif any(_is_not_slice(part, axis, whole) for part in results for whole in operands[:1]):
        yield f"the result's layout must be a #ttg.slice with dim = {axis}, whose parent is the operand's layout"


def _is_for_warp_groups(encoding: Encoding) -> bool:
    return isinstance(encoding, Mma) and encoding.version == 3


@_rule_of(tt="dot")
def _multiplies_its_operands(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    if len(operands) != 3 or len(results) != 1:
        return
    if differ(operands[2], results[0]):
        yield "the result of 'tt.dot' must have the layout of its third operand"
    left, right, result = map(fitting_encoding, [*operands[:2], *results])
    if not (left and right and result):
        return
    if _is_for_warp_groups(result):
        if isinstance(right, Distributed):
            yield "version 3 of #ttg.nvidia_mma needs the second operand in workgroup memory"
        return
    for index, (ordinal, operand) in enumerate([("first", left), ("second", right)]):
        if not isinstance(operand, DotOperand) or operand.index != index:
            yield f"the layout of the {ordinal} operand must be a #ttg.dot_op with opIdx = {index}"
        elif operand.parent != result:
            yield f"the parent of the {ordinal} operand's layout must be the result's layout"
    if isinstance(left, DotOperand) and isinstance(right, DotOperand) and left.width != right.width:
        yield f"the operands must have the same kWidth, but have {left.width} and {right.width}"


@_rule_of(ttng="warp_group_dot")
def _runs_on_a_warp_group(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    left = fitting_encoding(operands[0]) if operands else None
    if isinstance(left, Distributed) and not (isinstance(left, DotOperand) and left.index == 0):
        yield "the layout of the first operand must be a #ttg.dot_op with opIdx = 0"
    if not all(map(_is_for_warp_groups, filter(None, map(fitting_encoding, results)))):
        yield "the result's layout must be version 3 of #ttg.nvidia_mma"


@_rule_of(ttg="local_alloc local_load local_store async_copy_global_to_local")
def _moves_one_whole_buffer(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    types = [type for type in (*operands, *results) if type and fitting_encoding(type)]
    ranks = {type.is_tensor: encoding_of(type.encoding).rank for type in types}
    if len(set(ranks.values())) > 1:
        yield f"the buffer's layout has rank {ranks[False]}, but the tensor has rank {ranks[True]}"


@_rule_of(ttg="memdesc_index memdesc_subslice")
def _views_in_one_layout(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    match [*map(fitting_encoding, [*operands[:1], *results])]:
        case [Shared() as whole, Shared() as part] if whole.rank == part.rank and whole != part:
            yield f"the result of '{op.name}' must have the layout of its operand"


@_rule_of(ttg="memdesc_trans")
def _views_transposed(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    match fitting_encoding(operands[0]) if operands and numbers_in(op, "order", source) == [1, 0] else None:
        case Swizzled(cluster=(), rank=2) as before:
            expected: Shared = replace(before, order=before.order[::-1])
        case MmaShared(cluster=(), rank=2) as before:
            expected = replace(before, is_transposed=not before.is_transposed)
        case _:
            return
    for layout in (known_layout(type) for type in results if type):
        with suppress(Refusal):
            if layout and len(layout.shape) == 2 and expected.over(layout.shape).as_layout() != layout:
                yield _must_not_move(op)


def _layouts(*types: ShapedType | None) -> list[Layout]:
    """Of all, or of none."""
    layouts = [layout for type in types if type and type.is_tensor and (layout := known_layout(type))]
    return layouts if len(layouts) == len(types) else []


def _holds_others(before: Layout, after: Layout, moved: Callable[[Index], Index], *, any_order: bool = False) -> bool:
    """Whether some element would have to go to another place, if the op gives it the index `moved`."""
    registers = [*filter(any, map(moved, before.register))], [*filter(any, after.register)]
    if (sorted(registers[0]) != sorted(registers[1])) if any_order else (registers[0] != registers[1]):
        return True
    threads = [(before.lane, after.lane), (before.warp, after.warp), (before.block, after.block)]
    return any(len(old) == len(new) and tuple(map(moved, old)) != new for old, new in threads)


def _must_not_move(op: Operation) -> str:
    return f"'{op.name}' moves no element, so its result's layout must follow from its operand's"


@_rule_of(tt="trans")
def _only_renames_axes(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    order = numbers_in(op, "order", source)
    match _layouts(*operands, *results):
        case [before, after] if sorted(order) == list(range(len(before.shape))):

            def moved(index: Index) -> Index:
                return tuple(index[axis] for axis in order)

            if moved(before.shape) == after.shape and _holds_others(before, after, moved):
                yield _must_not_move(op)


@_rule_of(tt="reshape")
def _only_renumbers(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    may_reorder = "allow_reorder" in source.stated(op).text or source.attribute(op, "allow_reorder")
    match _layouts(*operands, *results):
        case [before, after] if not may_reorder and prod(before.shape) == prod(after.shape):
            strides = [(prod(after.shape[axis + 1 :]), size) for axis, size in enumerate(after.shape)]

            def moved(index: Index) -> Index:
                [number] = flattened([index], before.shape)
                return tuple(number // stride % size for stride, size in strides)

            if _holds_others(before, after, moved):
                yield _must_not_move(op)


@_rule_of(tt="broadcast")
def _only_repeats(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    match _layouts(*operands, *results):
        case [part, whole] if len(part.shape) == len(whole.shape):
            if _holds_others(whole, part, lambda index: tuple(map(operator.mod, index, part.shape)), any_order=True):
                yield _must_not_move(op)


@_rule_of(tt="join split")
def _pairs_within_threads(op: Operation, source: SourceView, operands: Types, results: Types) -> Iterator[str]:
    halves, pairs = (operands, results) if op.name == "tt.join" else (results, operands)
    if any_differ(halves):
        yield f"both halves of '{op.name}' must have the same layout"
    match _layouts(*halves[:1], *pairs):
        case [half, whole] if whole.shape == (*half.shape, 2):
            if any(basis[-1] for basis in whole.lane + whole.warp + whole.block):
                yield f"for '{op.name}', each thread must hold both elements along the last axis"
            elif _holds_others(whole, half, lambda index: index[:-1]):
                yield _must_not_move(op)

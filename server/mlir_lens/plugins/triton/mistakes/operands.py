"""Layouts that contradict the definition of their value, or the other operands and the results of their op."""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from math import prod

from mlir_lens.api import Finding, Layout, Operation, Refusal, SourceView
from mlir_lens.plugins.triton.layouts import encoding_of, known_layout, layout_of_shaped
from mlir_lens.plugins.triton.layouts.encoding import Distributed, Encoding
from mlir_lens.plugins.triton.layouts.general import DotOperand, Slice
from mlir_lens.plugins.triton.layouts.nvidia import Mma
from mlir_lens.plugins.triton.layouts.parameters import Mistake
from mlir_lens.plugins.triton.layouts.tiles import Index, flattened
from mlir_lens.plugins.triton.mistakes.threads import number_in, numbers_in
from mlir_lens.plugins.triton.notation import ShapedType, as_shaped, shaped_type

_CODE = "layout-mismatch"

_Types = Sequence[ShapedType | None]
_Rule = Callable[[Operation, SourceView, _Types, _Types], Iterator[str]]
_RULES: dict[str, _Rule] = {}


def mismatches(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[Finding]:
    for value, stated in zip(op.operands, operands, strict=True):
        if stated and _differ(stated, as_shaped(source.type(value))):
            message = f"'{op.name}' takes {value.name} in another layout than it has"
            yield Finding(_CODE, message, notes=((value, "its layout is stated here"),))
    if rule := _RULES.get(op.name) or _RULES.get(op.name.partition(".")[0]):
        yield from (Finding(_CODE, message) for message in rule(op, source, operands, results))


def _rule_of(**names: str) -> Callable[[_Rule], _Rule]:
    def add(rule: _Rule) -> _Rule:
        _RULES.update({f"{dialect}.{name}": rule for dialect, listed in names.items() for name in listed.split()})
        return rule

    return add


def _encoding(type: ShapedType | None) -> Encoding | None:
    """Only where it fits the type, so that no mistake is reported a second time."""
    return encoding_of(type.encoding) if type and known_layout(type) else None


def _differ(first: ShapedType | None, second: ShapedType | None) -> bool:
    if not first or not second or first.encoding == second.encoding or first.is_tensor != second.is_tensor:
        return False
    try:
        return _plain_encoding(first) != _plain_encoding(second)
    except Refusal:
        return False


def _plain_encoding(type: ShapedType) -> Encoding | None:
    """Whether it fits the type or not. Raises `Refusal` if we do not know all of it."""
    if not type.encoding:
        return None
    with suppress(Mistake):
        layout_of_shaped(type)
    return encoding_of(type.encoding)


def _any_differ(types: _Types) -> bool:
    tensors = [type for type in types if type and type.is_tensor and type.encoding]
    return any(_differ(tensors[0], other) for other in tensors[1:])


@_rule_of(
    tt="addptr atomic_cas atomic_rmw bitcast clampf elementwise_inline_asm extern_elementwise fp_to_fp"
    " int_to_ptr load map_elementwise mulhiui precise_divf precise_sqrt ptr_to_int scan store"
)
def _all_in_one_layout(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    if _any_differ([*operands, *results]):
        yield f"all tensors of '{op.name}' must have the same layout"


def _keeps_the_layout(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    if operands and results and _differ(operands[0], results[0]):
        yield f"the operands and the result of '{op.name}' must have the same layout"


_RULES["arith"] = _keeps_the_layout


@_rule_of(tt="gather")
def _follows_its_indices(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    if _any_differ([*operands[1:], *results]):
        yield "the result of 'tt.gather' must have the layout of its indices"


def _is_not_slice(part: ShapedType | None, axis: int | None, whole: ShapedType | None) -> bool:
    found, parent = _encoding(part), _encoding(whole)
    if not found or not parent or axis is None:
        return False
    return not (isinstance(found, Slice) and found.axis == axis and found.parent == parent)


@_rule_of(tt="expand_dims")
def _expands_a_slice(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    axis = number_in(op, "axis", source)
    if any(_is_not_slice(part, axis, whole) for part in operands[:1] for whole in results[:1]):
        yield f"the operand's layout must be a #ttg.slice with dim = {axis}, whose parent is the result's layout"


@_rule_of(tt="reduce")
def _reduces_to_a_slice(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    axis = number_in(op, "axis", source)
    if _any_differ(operands):
        yield "all operands of 'tt.reduce' must have the same layout"
    elif any(_is_not_slice(part, axis, whole) for part in results for whole in operands[:1]):
        yield f"the result's layout must be a #ttg.slice with dim = {axis}, whose parent is the operand's layout"


@_rule_of(tt="dot")
def _multiplies_its_operands(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    if len(operands) != 3 or len(results) != 1:
        return
    if _differ(operands[2], results[0]):
        yield "the result of 'tt.dot' must have the layout of its third operand"
    left, right, result = map(_encoding, [*operands[:2], *results])
    if not (left and right and result) or (isinstance(result, Mma) and result.version == 3):
        return
    for index, (ordinal, operand) in enumerate([("first", left), ("second", right)]):
        if not isinstance(operand, DotOperand) or operand.index != index:
            yield f"the layout of the {ordinal} operand must be a #ttg.dot_op with opIdx = {index}"
        elif operand.parent != result:
            yield f"the parent of the {ordinal} operand's layout must be the result's layout"
    if isinstance(left, DotOperand) and isinstance(right, DotOperand) and left.width != right.width:
        yield f"the operands must have the same kWidth, but have {left.width} and {right.width}"


@_rule_of(ttng="warp_group_dot")
def _takes_a_left_operand(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    left = _encoding(operands[0]) if operands else None
    if isinstance(left, Distributed) and not (isinstance(left, DotOperand) and left.index == 0):
        yield "the layout of the first operand must be a #ttg.dot_op with opIdx = 0"


@_rule_of(tt="return", ttg="warp_yield", scf="yield")
def _gives_what_is_declared(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    parent = op.parent
    if parent is None or parent.name not in ("tt.func", "ttg.warp_specialize", "scf.for", "scf.if"):
        return
    if parent.name == "tt.func":
        declared = [*map(shaped_type, source.stated(parent).results or ())]
    else:
        declared = [*map(as_shaped, source.result_types(parent))]
    if len(declared) == len(operands) and any(map(_differ, operands, declared)):
        yield f"the layouts of the operands must be those of the results of '{parent.name}'"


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
def _only_renames_axes(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    order = numbers_in(op, "order", source)
    match _layouts(*operands, *results):
        case [before, after] if sorted(order) == list(range(len(before.shape))):

            def moved(index: Index) -> Index:
                return tuple(index[axis] for axis in order)

            if moved(before.shape) == after.shape and _holds_others(before, after, moved):
                yield _must_not_move(op)


@_rule_of(tt="reshape")
def _only_renumbers(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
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
def _only_repeats(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    match _layouts(*operands, *results):
        case [part, whole] if len(part.shape) == len(whole.shape):
            if _holds_others(whole, part, lambda index: tuple(map(operator.mod, index, part.shape)), any_order=True):
                yield _must_not_move(op)


@_rule_of(tt="join split")
def _pairs_within_threads(op: Operation, source: SourceView, operands: _Types, results: _Types) -> Iterator[str]:
    halves, pairs = (operands, results) if op.name == "tt.join" else (results, operands)
    if _any_differ(halves):
        yield f"both halves of '{op.name}' must have the same layout"
    match _layouts(*halves[:1], *pairs):
        case [half, whole] if whole.shape == (*half.shape, 2):
            if any(basis[-1] for basis in whole.lane + whole.warp + whole.block):
                yield f"for '{op.name}', each thread must hold both elements along the last axis"
            elif _holds_others(whole, half, lambda index: index[:-1]):
                yield _must_not_move(op)

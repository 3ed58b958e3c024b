"""Whether two buffers may share memory. They may, unless something proves that they do not."""

from collections.abc import Callable, Iterator, Sequence

from mlir_lens import ir
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.effects import accesses_of, effects_of
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.interfaces.branches import RegionEdges, SuccessorOperands
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.interfaces.kernels import launches_its_body
from mlir_lens.interfaces.memory import Allocation, GlobalAddress, GlobalVariable, ShapeQuery, View
from mlir_lens.ir import Block, MemRefType, Operation, Value, symbols

Callers = Callable[[Operation], Sequence[Operation]]
"""As `calls_of`, which needs the whole program."""

_DISTINCT = "DistinctObjectsTrait"
_DEEPEST_CALL = 4
PLACING_MEMORY = frozenset({"gpu.host_register", "gpu.alloc"})
"""A program with one of these has chosen where its buffers are."""


def _maker(value: Value) -> Operation | None:
    op = value.raw_owner
    return op if isinstance(op, Operation) and not op.is_opaque else None


def is_buffer(value: Value) -> bool:
    return isinstance(value.type, MemRefType) or ir.is_dialect_type(value.type, "llvm.ptr")


def is_allocated(value: Value) -> bool:
    op = _maker(value)
    return op is not None and value.index == 0 and Allocation.of(op.kind) is not None


def is_global(value: Value) -> bool:
    op = _maker(value)
    return op is not None and GlobalAddress.of(op.kind) is not None


def _source_of(view: Value) -> Value | None:
    if (op := _maker(view)) and (source := View.of(op.kind)):
        return source(op, view.index)
    return op.operands[0] if op and view.index == 0 and op.has_trait("ViewLikeOpInterface") else None


def views_of(buffer: Value, user: Operation) -> list[Value]:
    """The results of one of its users that are the same memory."""
    return [result for result in user.results if _source_of(result) is buffer]


def with_views(buffer: Value) -> Iterator[Value]:
    """Itself, its views, theirs, and so on."""
    yield buffer
    yield from (each for user in buffer.users for view in views_of(buffer, user) for each in with_views(view))


def _viewed(buffer: Value) -> Iterator[Value]:
    """Itself, what it is a view of, and so on."""
    seen = set()
    while (buffer := buffer.defined) not in seen:
        seen.add(buffer)
        yield buffer
        buffer = _source_of(buffer) or buffer


def base_of(buffer: Value) -> Value:
    """The memref that it is a view of."""
    return list(_viewed(buffer))[-1]


def _choices(value: Value) -> list[Value] | None:
    """The values of which it is one, or more than those. None where it is no such choice."""
    owner = value.raw_owner
    if (select := _maker(value)) and select.has_trait("SelectLikeOpInterface"):
        return list(select.operands[1:])
    if isinstance(owner, Block) and owner.region and owner is not owner.region.entry:
        ends = (block.last for block in owner.region.blocks)
        edges = [(end, at) for end in ends if end for at, target in enumerate(end.successors) if target is owner]
        passed = [
            rule(end, at) if (rule := SuccessorOperands.of(end.kind)) and not end.is_opaque else () for end, at in edges
        ]
        return [each[value.index] for each in passed] if all(value.index < len(each) for each in passed) else None
    op = owner.parent if isinstance(owner, Block) else owner
    if op is None or op.is_opaque or not RegionEdges.of(op.kind):
        return None
    givers = [op, *(block.last for region in op.regions for block in region.blocks if block.last)]
    if any(giver.is_opaque for giver in givers):
        return None
    return [operand for giver in givers for operand in giver.operands if operand.type is value.type]


def _origins(buffer: Value) -> list[Value]:
    """Where its memory may come from, past views, selects, branches and loops."""
    found, seen, pending = [], set(), [buffer]
    while pending:
        if (base := base_of(pending.pop())) not in seen:
            seen.add(base)
            if choices := _choices(base):
                pending += choices
            else:
                found.append(base)
    return found


def _entered(value: Value) -> Operation | None:
    block = value.raw_owner
    owner = block.parent if isinstance(block, Block) else None
    return owner if owner and not owner.is_opaque and block is owner.regions[0].entry else None


def _is_attribution(value: Value) -> bool:
    owner = _entered(value)
    if owner and owner.name == "gpu.func":
        return value.index >= len(signature_of(owner).inputs)
    return owner is not None and launches_its_body(owner)


def function_taking(value: Value) -> Operation | None:
    """The one whose callers pass it."""
    owner = _entered(value)
    return owner if owner and owner.has_trait("FunctionOpInterface") and not _is_attribution(value) else None


def _is_exclusive(value: Value) -> bool:
    """Whether its function can reach its memory only through it."""
    if function := function_taking(value):
        return "llvm.noalias" in attributes_at(function, "arg_attrs", value.index)
    return is_allocated(value) or _is_attribution(value)


def passes_on(buffer: Value, user: Operation) -> bool:
    """Whether, through this user, a value that is no view of it may come to stand for its memory."""
    if views_of(buffer, user) or ShapeQuery.of(user.kind):
        return False
    if accesses := accesses_of(user):
        return user.operands.count(buffer) > sum(each.buffer is buffer for each in accesses)
    return not effects_of(user) or any(map(is_buffer, user.results)) or user.has_trait("IsTerminator")


def _may_escape(buffer: Value) -> bool:
    return any(passes_on(each, user) for each in with_views(buffer) for user in each.users)


def _global_behind(value: Value) -> Operation | None:
    """Two SPIR-V variables may be bound to one buffer."""
    op = _maker(value) if is_buffer(value) else None
    name = op and GlobalAddress.of(op.kind)
    found = symbols.resolve(op, op.attr(name, ir.SymbolRefAttr)) if op and name else None
    return found if found and GlobalVariable.of(found.kind) else None


def _runs_once(op: Operation, within: Operation | None) -> bool:
    """For all that is asked about. What it said in one iteration of a loop does not hold against the next."""
    if within and within not in op.ancestors():
        return True
    while (owner := op.parent) and op.block and op.block.region and op.block is op.block.region.entry:
        if owner.has_trait("FunctionOpInterface") or launches_its_body(owner):
            return True
        if not RegionEdges.of(owner.kind) or owner.has_trait("LoopLikeOpInterface"):
            break
        op = owner
    return False


def _are_said_to_differ(first: Value, second: Value, within: Operation | None) -> bool:
    makers = ((_maker(each), each) for each in _viewed(first))
    stated = {op: each for op, each in makers if op and op.has_trait(_DISTINCT) and _runs_once(op, within)}
    return any(each.defining_op in stated and each not in stated.values() for each in _viewed(second))


def _is_out_of_reach(first: Value, second: Value) -> bool:
    """Whether the first origin is memory that the second cannot be."""
    if _is_exclusive(first):
        is_named = _is_exclusive(second) or is_global(second) or function_taking(second)
        return bool(is_named) or not _may_escape(first)
    function = function_taking(second)
    is_from_host = function is not None and is_kernel(function)
    return is_from_host and is_global(first) and space_of(first.type) is MemorySpace.WORKGROUP


def _origins_may_alias(first: Value, second: Value, callers: Callers | None, depth: int) -> bool:
    if first is second:
        return True
    if (one := _global_behind(first)) and (other := _global_behind(second)):
        return one is other
    if _is_out_of_reach(first, second) or _is_out_of_reach(second, first):
        return False
    function = function_taking(first) or function_taking(second)
    pair = first, second
    if not (callers and depth and function and all(function_taking(each) or _global_behind(each) for each in pair)):
        return True
    passed = [
        [arguments_of(call)[each.index] if function_taking(each) else each for each in pair]
        for call in callers(function)
    ]
    return not passed or any(_may_alias(one, other, None, callers, depth - 1) for one, other in passed)


def _may_alias(first: Value, second: Value, within: Operation | None, callers: Callers | None, depth: int) -> bool:
    return not _are_said_to_differ(first, second, within) and any(
        _origins_may_alias(one, other, callers, depth) for one in _origins(first) for other in _origins(second)
    )


def may_alias(
    first: Value | None, second: Value | None, *, within: Operation | None = None, callers: Callers | None = None
) -> bool:
    """None stands for any memory. `within` is an op in one run of which both are used."""
    return first is None or second is None or _may_alias(first, second, within, callers, _DEEPEST_CALL)


def how_to_tell_apart(first: Value, second: Value) -> str:
    """The end of a message about two buffers that may alias."""
    if base_of(first) is base_of(second) or (_global_behind(base_of(first)) or first) is _global_behind(
        base_of(second)
    ):
        return ", as they are the same memory"
    marked = next((base for base in map(base_of, (first, second)) if function_taking(base)), None)
    mark = f"mark {marked.name} with llvm.noalias or " if marked else ""
    return f"; if they never do, {mark}use the results of 'memref.distinct_objects'"

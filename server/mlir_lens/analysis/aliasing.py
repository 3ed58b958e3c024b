"""Whether two buffers may share memory. They may, unless something proves that they do not."""

from collections.abc import Callable, Iterator, Sequence

from mlir_lens import ir
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.effects import effects_of
from mlir_lens.analysis.memory_spaces import MemorySpace, space_of
from mlir_lens.interfaces.branches import SuccessorOperands
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.ir import Block, MemRefType, Operation, Value, symbols

Callers = Callable[[Operation], Sequence[Operation]]
"""As `calls_of`, which needs the whole program."""

_ALLOCATIONS = ("memref.alloc", "memref.alloca", "gpu.alloc")
_GLOBAL = "memref.get_global"
_DISTINCT = "memref.distinct_objects"
_PASS_THEIR_VALUES_ON = (
    *("scf.if", "scf.for", "scf.while", "scf.index_switch", "scf.execute_region"),
    *("affine.for", "affine.if", "memref.alloca_scope"),
)
_DEEPEST_CALL = 4


def made_by(value: Value, *names: str) -> Operation | None:
    op = value._owner
    return op if isinstance(op, Operation) and op.name in names and not op.is_opaque else None


def is_view(op: Operation) -> bool:
    """Whether its first result is the memory of its first operand."""
    return not op.is_opaque and (op.has_trait("ViewLikeOpInterface") or op.name == "memref.transpose")


def is_buffer(value: Value) -> bool:
    return isinstance(value.type, MemRefType) or ir.is_dialect_type(value.type, "llvm.ptr")


def views_of(buffer: Value, user: Operation) -> list[Value]:
    """The results of one of its users that are the same memory."""
    if user.name == _DISTINCT and not user.is_opaque:
        return [result for result, operand in zip(user.results, user.operands, strict=False) if operand is buffer]
    return [user.results[0]] if is_view(user) and user.operands[0] is buffer else []


def _viewed(buffer: Value) -> Iterator[Value]:
    """Itself, what it is a view of, and so on."""
    seen = set()
    while (buffer := buffer.defined) not in seen:
        seen.add(buffer)
        yield buffer
        if op := made_by(buffer, _DISTINCT):
            buffer = op.operands[buffer.index]
        elif (op := buffer.defining_op) and is_view(op):
            buffer = op.operands[0]


def base_of(buffer: Value) -> Value:
    """The memref that it is a view of."""
    return list(_viewed(buffer))[-1]


def _choices(value: Value) -> list[Value] | None:
    """The values of which it is one, or more than those. None where it is no such choice."""
    owner = value._owner
    if select := made_by(value, "arith.select"):
        return list(select.operands[1:])
    if isinstance(owner, Block) and owner.region and owner is not owner.region.entry:
        ends = (block.last for block in owner.region.blocks)
        edges = [(end, at) for end in ends if end for at, target in enumerate(end.successors) if target is owner]
        passed = [
            rule(end, at) if (rule := SuccessorOperands.of(end.kind)) and not end.is_opaque else () for end, at in edges
        ]
        return [each[value.index] for each in passed] if all(value.index < len(each) for each in passed) else None
    op = owner.parent if isinstance(owner, Block) else owner
    if op is None or op.is_opaque or op.name not in _PASS_THEIR_VALUES_ON:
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
    block = value._owner
    owner = block.parent if isinstance(block, Block) else None
    return owner if owner and not owner.is_opaque and block is owner.regions[0].entry else None


def _is_attribution(value: Value) -> bool:
    owner = _entered(value)
    if owner and owner.name == "gpu.func":
        return value.index >= len(signature_of(owner).inputs)
    return owner is not None and owner.name == "gpu.launch"


def function_taking(value: Value) -> Operation | None:
    """The one whose callers pass it."""
    owner = _entered(value)
    return owner if owner and owner.has_trait("FunctionOpInterface") and not _is_attribution(value) else None


def _is_exclusive(value: Value) -> bool:
    """Whether its function can reach its memory only through it."""
    if function := function_taking(value):
        return "llvm.noalias" in attributes_at(function, "arg_attrs", value.index)
    return made_by(value, *_ALLOCATIONS) is not None or _is_attribution(value)


def _may_escape(buffer: Value) -> bool:
    """Whether a value that is no view of it may come to stand for its memory."""
    for user in buffer.users:
        if views := views_of(buffer, user):
            escapes = any(map(_may_escape, views))
        elif user.name in ("memref.store", "affine.store") and not user.is_opaque:
            escapes = user.operands[0] is buffer
        else:
            effects = effects_of(user)
            converts = not effects and user.name not in ("memref.dim", "memref.rank")
            escapes = converts or any(map(is_buffer, user.results)) or user.has_trait("IsTerminator")
        if escapes:
            return True
    return False


def _global_behind(value: Value) -> Operation | None:
    op = made_by(value, _GLOBAL)
    return op and symbols.resolve(op, op.attr("name", ir.SymbolRefAttr))


def _runs_once(op: Operation, within: Operation | None) -> bool:
    """For all that is asked about. What it said in one iteration of a loop does not hold against the next."""
    if within and within not in op.ancestors():
        return True
    while (owner := op.parent) and op.block and op.block.region and op.block is op.block.region.entry:
        if owner.has_trait("FunctionOpInterface") or owner.name == "gpu.launch":
            return True
        if owner.name not in ("scf.if", "affine.if", "memref.alloca_scope"):
            break
        op = owner
    return False


def _are_said_to_differ(first: Value, second: Value, within: Operation | None) -> bool:
    stated = {op: each for each in _viewed(first) if (op := made_by(each, _DISTINCT)) and _runs_once(op, within)}
    return any(each.defining_op in stated and each not in stated.values() for each in _viewed(second))


def _is_out_of_reach(first: Value, second: Value) -> bool:
    """Whether the first origin is memory that the second cannot be."""
    if _is_exclusive(first):
        is_named = _is_exclusive(second) or made_by(second, _GLOBAL) or function_taking(second)
        return bool(is_named) or not _may_escape(first)
    function, type = function_taking(second), first.type
    is_from_host = function is not None and "gpu.kernel" in function.attributes
    return is_from_host and made_by(first, _GLOBAL) is not None and space_of(type) is MemorySpace.WORKGROUP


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
    return f"; if they never do, {mark}use the results of '{_DISTINCT}'"

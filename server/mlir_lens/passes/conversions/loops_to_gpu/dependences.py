"""Whether the iterations of an `affine.for` are independent."""

from collections import defaultdict
from collections.abc import Hashable

from mlir_lens.analysis.aliasing import Callers, base_of, how_to_tell_apart, is_global, may_alias
from mlir_lens.analysis.effects import accesses_of, own_effects
from mlir_lens.interfaces.memory import ALLOCATE, READ
from mlir_lens.ir import DYNAMIC, AffineMapAttr, MemRefType, Operation, Value
from mlir_lens.ir.affine import Binary, Constant, Dim, Expr, Symbol
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.passes.captures import inside_out, is_defined_in
from mlir_lens.passes.patterns import PassError


def _is_one_to_one(expr: Expr) -> bool:
    match expr:
        case Binary("+" | "*", term, Constant()):
            return _is_one_to_one(term)
    return isinstance(expr, Dim | Symbol)


def _separating_subscripts(op: Operation, counter: Value) -> set[Hashable]:
    """Those of an access that are different in each iteration."""
    accesses = accesses_of(op)
    if len(accesses) != 1 or accesses[0].span or accesses[0].is_atomic:
        return set()
    indices = accesses[0].indices
    map = accesses[0].map or AffineMapAttr.identity(len(indices))
    inputs = [Dim(0) if index is counter else Symbol(at) for at, index in enumerate(indices)]
    subscripts = (each.substitute(inputs[: map.dims], inputs[map.dims :]) for each in map.results)
    return {(at, each) for at, each in enumerate(subscripts) if _is_one_to_one(each) and not each.is_symbolic}


def _overlaps_itself(type: MemRefType) -> bool:
    """MLIR forbids such a layout without checking it, so only what the type shows counts."""
    if (layout := strides_and_offset(type)) is None:
        return True
    extent = 1
    stated = [(abs(stride), size) for stride, size in zip(layout[0], type.shape, strict=True) if stride != DYNAMIC]
    for stride, size in sorted(each for each in stated if each[1] not in (0, 1)):
        if stride < extent:
            return True
        extent += stride * (1 if size == DYNAMIC else size - 1)
    return False


def _users_by_buffer(loop: Operation) -> tuple[dict[Value, list[Operation]], dict[Value, Operation]]:
    """Also the first op that writes each. What an iteration allocates is its own."""
    users: defaultdict[Value, list[Operation]] = defaultdict(list)
    written: dict[Value, Operation] = {}
    for op in inside_out(loop):
        effects = own_effects(op)
        if effects is None or any(effect.buffer is None for effect in effects):
            raise PassError(op, f"it is not known whether '{op.name}' may run in parallel")
        for effect, buffer in effects:
            assert buffer
            base = base_of(buffer)
            if not (is_defined_in(base, loop) and (made := base.defining_op) and made.has_trait(ALLOCATE)):
                users[buffer.defined].append(op)
                if effect != READ:
                    written.setdefault(buffer.defined, op)
    return users, written


def require_independence(loop: Operation, callers: Callers) -> None:
    """Each buffer that the loop writes must overlap no other, and have a subscript that tells the iterations apart."""
    counter = loop.regions[0].entry.arguments[0]
    users, written = _users_by_buffer(loop)
    for buffer, writer in written.items():
        is_fixed = not is_defined_in(buffer, loop) or is_global(buffer)
        subscripts = set.intersection(*(_separating_subscripts(op, counter) for op in users[buffer]))
        if not (is_fixed and subscripts) or _overlaps_itself(buffer.typed(MemRefType)):
            reason = f"iterations of {counter.name} may use the same element of {buffer.name}, which the loop writes"
            raise PassError(writer, reason)
        for other in users:
            if other is not buffer and may_alias(buffer, other, within=loop, callers=callers):
                reason = f"the loop writes {buffer.name} and uses {other.name}, which may overlap"
                raise PassError(writer, reason + how_to_tell_apart(buffer, other))

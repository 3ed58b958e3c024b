"""Whether the iterations of an `affine.for` are independent. Different memrefs are taken not to overlap."""

from collections import defaultdict
from collections.abc import Hashable

from mlir_lens.ir import AffineMapAttr, Operation, Value
from mlir_lens.ir.affine import Binary, Constant, Dim, Expr, Symbol
from mlir_lens.passes.aliasing import base_of
from mlir_lens.passes.captures import inside_out, is_defined_in
from mlir_lens.passes.effects import ALLOCATE, READ, own_accesses
from mlir_lens.passes.patterns import PassError

_AFFINE_ACCESSES = ("affine.load", "affine.store")
_PLAIN_ACCESSES = ("memref.load", "memref.store")


def _is_one_to_one(expr: Expr) -> bool:
    match expr:
        case Binary("+" | "*", term, Constant()):
            return _is_one_to_one(term)
    return isinstance(expr, Dim | Symbol)


def _separating_subscripts(op: Operation, counter: Value) -> set[Hashable]:
    """Those of an access that are different in each iteration."""
    if op.name not in (*_AFFINE_ACCESSES, *_PLAIN_ACCESSES):
        return set()
    indices = op.operand_group("indices")
    map = op.attr("map", AffineMapAttr) if op.name in _AFFINE_ACCESSES else AffineMapAttr.identity(len(indices))
    inputs = [Dim(0) if index is counter else Symbol(at) for at, index in enumerate(indices)]
    subscripts = (each.substitute(inputs[: map.dims], inputs[map.dims :]) for each in map.results)
    memref = op.operand("memref")
    return {(memref, at, each) for at, each in enumerate(subscripts) if _is_one_to_one(each) and not each.is_symbolic}


def require_independence(loop: Operation) -> None:
    """Each buffer that the loop writes must have a subscript that all its accesses share, and iterations do not."""
    counter = loop.regions[0].entry.arguments[0]
    users: defaultdict[Value, list[Operation]] = defaultdict(list)
    written: dict[Value, Operation] = {}
    for op in inside_out(loop):
        accesses = own_accesses(op)
        if accesses is None or any(access.buffer is None for access in accesses):
            raise PassError(op, f"it is not known whether '{op.name}' may run in parallel")
        for effect, buffer in accesses:
            base = buffer and base_of(buffer)
            if base and not (is_defined_in(base, loop) and (made := base.defining_op) and made.has_trait(ALLOCATE)):
                users[base].append(op)
                if effect != READ:
                    written.setdefault(base, op)
    for buffer, writer in written.items():
        if not set.intersection(*(_separating_subscripts(op, counter) for op in users[buffer])):
            reason = f"iterations of {counter.name} may use the same element of {buffer.name}, which the loop writes"
            raise PassError(writer, reason)

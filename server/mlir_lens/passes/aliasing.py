"""Whether two memrefs may share memory."""

from mlir_lens.dialects.common.functions import attributes_at
from mlir_lens.ir import Block, MemRefType, Operation, Value
from mlir_lens.passes.effects import effects_of
from mlir_lens.passes.folds.constants import made_by

_ALLOCATIONS = ("memref.alloc", "memref.alloca")
_GLOBAL = "memref.get_global"


def is_view(op: Operation) -> bool:
    """Whether its first result is the memory of its first operand."""
    return not op.is_opaque and (op.has_trait("ViewLikeOpInterface") or op.name == "memref.transpose")


def base_of(buffer: Value) -> Value:
    """The memref that it is a view of."""
    while (op := buffer.defining_op) and is_view(op):
        buffer = op.operands[0]
    return buffer.defined


def _function_taking(value: Value) -> Operation | None:
    block = value._owner
    function = block.parent if isinstance(block, Block) else None
    is_parameter = function and function.has_trait("FunctionOpInterface") and block is function.regions[0].entry
    return function if is_parameter else None


def _is_marked_distinct(value: Value) -> bool:
    function = _function_taking(value)
    return function is not None and "llvm.noalias" in attributes_at(function, "arg_attrs", value.index)


def _may_escape(buffer: Value) -> bool:
    """Whether a value that is no view of it may come to stand for its memory."""
    for user in buffer.users:
        if is_view(user):
            escapes = _may_escape(user.result)
        elif user.name in ("memref.store", "affine.store") and not user.is_opaque:
            escapes = user.operands[0] is buffer
        else:
            gives_buffer = any(isinstance(type, MemRefType) for type in user.result_types)
            escapes = gives_buffer or user.has_trait("IsTerminator") or effects_of(user) is None
        if escapes:
            return True
    return False


def may_alias(first: Value | None, second: Value | None) -> bool:
    """None stands for any memory."""
    if first is None or second is None or (first := base_of(first)) is (second := base_of(second)):
        return True
    if (one := made_by(first, _GLOBAL)) and (other := made_by(second, _GLOBAL)):
        return one.attributes["name"] is other.attributes["name"]
    if _is_marked_distinct(first) and _is_marked_distinct(second):
        return False
    return not any(
        made_by(fresh, *_ALLOCATIONS)
        and (made_by(rest, *_ALLOCATIONS, _GLOBAL) or _function_taking(rest) or not _may_escape(fresh))
        for fresh, rest in ((first, second), (second, first))
    )

"""The functions of a module: the order to take them in, and what their callers need to know."""

from collections import defaultdict
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.calls import callee_of
from mlir_lens.interfaces.functions import attributes_at, signature_of
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.interfaces.loops import is_return
from mlir_lens.ir import Attribute, Operation, TensorType
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.transforms.bufferize.flow import Summary
from mlir_lens.passes.transforms.bufferize.in_place import Decisions
from mlir_lens.passes.transforms.bufferize.model import Use, is_on_tensors, is_tensor

ACCESS, LAYOUT, WRITABLE = "bufferization.access", "bufferization.buffer_layout", "bufferization.writable"


def callees_first(functions: Sequence[Operation]) -> tuple[list[Operation], list[Operation]]:
    """The second list has those that take part in a recursion on tensors, or lead to one."""
    callers: dict[Operation, list[Operation]] = defaultdict(list)
    waiting: dict[Operation, int] = dict.fromkeys(functions, 0)
    for function in functions:
        for callee in {callee_of(op) for op in function.walk() if is_call(op) and is_on_tensors(op)}:
            if callee in waiting:
                callers[callee].append(function)
                waiting[function] += 1
    ready, ordered = [function for function in functions if not waiting[function]], []
    while ready:
        ordered.append(function := ready.pop())
        for caller in callers[function]:
            waiting[caller] -= 1
            if not waiting[caller]:
                ready.append(caller)
    return ordered, [function for function in functions if waiting[function]]


def returns_of(function: Operation) -> list[Operation]:
    return [block.terminator for block in function.regions[0].blocks if is_return(block.terminator)]


def set_argument_attribute(function: Operation, at: int, name: str, value: Attribute | None) -> None:
    """None removes it."""
    listed = [dict(attributes_at(function, "arg_attrs", each)) for each in range(len(signature_of(function).inputs))]
    listed[at].pop(name, None)
    listed[at].update({name: value} if value else {})
    function.set_attribute("arg_attrs", ir.ArrayAttr(tuple(map(ir.DictionaryAttr.of, listed))) if any(listed) else None)


def summarize(function: Operation, decisions: Decisions) -> Summary:
    signature, blocks, flow = signature_of(function), function.regions[0].blocks, decisions.flow
    inputs, results = (
        [at for at, type in enumerate(types) if isinstance(type, TensorType)]
        for types in (signature.inputs, signature.results)
    )
    arguments = blocks[0].arguments if blocks else ()

    def has_access(at: int, kind: str) -> bool:
        if isinstance(stated := attributes_at(function, "arg_attrs", at).get(ACCESS), ir.StringAttr):
            return kind in stated.value
        return not blocks or (flow.is_read if kind == "read" else decisions.is_written)(arguments[at])

    read, written = (frozenset(at for at in inputs if has_access(at, kind)) for kind in ("read", "write"))
    if not blocks:
        return Summary(read, written, [results] * len(signature.inputs), {})
    returned = [op.operands for op in returns_of(function)]
    share, equal = decisions.sharing.are_together, flow.equivalents.are_together
    aliased = [[at for at in results if any(share(each[at], argument) for each in returned)] for argument in arguments]
    equivalent = {
        at: source
        for at in results
        for source in reversed(inputs)
        if returned and all(equal(each[at], arguments[source]) for each in returned)
    }
    read_only = frozenset(
        at
        for at in results
        for each in returned
        if not decisions.is_writable(each[at]) or any(other != at and share(each[at], each[other]) for other in results)
    )
    return Summary(read, written, aliased, equivalent, read_only)


def infer_result_layouts(function: Operation) -> None:
    """Return buffers as they are, where they were only cast to fit the signature."""
    if not (returns := returns_of(function)):
        return
    signature = signature_of(function)
    for at in range(len(signature.results)):
        uses = [Use(op, at) for op in returns]
        plain = [cast.operands[0] if (cast := made_by(use.value, "memref.cast")) else use.value for use in uses]
        if len({value.type for value in plain}) == 1 and not any(map(is_tensor, plain)):
            for use, value in zip(uses, plain, strict=True):
                use.set(value)
    function.set_attribute("function_type", ir.TypeAttr(ir.FunctionType(signature.inputs, returns[0].operand_types)))

"""Which functions call or launch which."""

from collections.abc import Iterator, Sequence
from itertools import islice

from mlir_lens import ir
from mlir_lens.analysis.control_flow import closure
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import Program, is_function, is_unit, ops_in
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.interfaces.kernels import Call, Launch, is_call, launches_its_body
from mlir_lens.ir import Operation, Value, symbols


def _is_site(op: Operation) -> bool:
    return Call.of(op.kind) is not None


def arguments_of(call: Operation) -> Sequence[Value]:
    return calling.arguments(call) if (calling := Call.of(call.kind)) else call.operands


def callee_of(op: Operation) -> Operation | None:
    """The function that it calls or launches by name, if it does."""
    return None if op.is_opaque else Program().called(op)


def run_by(function: Operation) -> list[Operation]:
    """The function, and those that it calls, directly or not."""
    return closure([function], lambda caller: filter(None, map(callee_of, filter(is_call, caller.walk()))))


def kernels_launched_by(function: Operation) -> Iterator[Operation]:
    """Through calls too. A kernel launches itself, and a `gpu.launch` counts as a kernel."""
    if is_kernel(function):
        yield function
        return
    for op in (op for host in run_by(function) for op in host.walk()):
        if kernel := op if launches_its_body(op) else Launch.of(op.kind) and callee_of(op):
            yield kernel


def functions_in(module: Operation | None, program: Program, most_ops: int | None = None) -> list[Operation]:
    """The valid ones directly in it; none if it has more than `most_ops` at its top level."""
    if module is None or not is_unit(module):
        return []
    program.reads.add(module)
    ops = list(islice(ops_in(module), most_ops and most_ops + 1))
    functions = [] if most_ops and len(ops) > most_ops else list(filter(is_function, ops))
    program.reads.update(functions)
    return list(filter(program.is_valid, functions))


def sites_in(
    module: Operation | None, program: Program, most_ops: int | None = None
) -> dict[Operation, list[Operation]]:
    """The calls and launches that its own code has, by function. There may be others, so these are only evidence."""
    found: dict[Operation, list[Operation]] = {}
    functions = functions_in(module, program, most_ops)
    for caller in (*functions, module) if module and not most_ops else functions:
        for op in program.ops_that(caller, _is_site):
            if callee := program.called(op):
                found.setdefault(callee, []).append(op)
    return found


def calls_of(function: Operation) -> list[Operation]:
    """All of them, or none where there may be others. A kernel that its file launches is not launched elsewhere."""
    if function.attributes.get("sym_visibility") is not ir.StringAttr("private") and not is_kernel(function):
        return []
    calls, count = [], len(signature_of(function).inputs)
    for op in [function, *function.ancestors()][-1].walk():
        if op.is_opaque:
            return []  # it may name the function
        if function in symbols.referred_to(op):
            if callee_of(op) is not function or len(arguments_of(op)) != count:
                return []
            calls.append(op)
    return calls


def launches_of(kernel: Operation, program: Program) -> list[Operation]:
    """Those in the module around its own, as far as they are valid."""
    host = kernel.raw_parent and kernel.raw_parent.raw_parent
    if host is None:
        return []
    callers = [host, *functions_in(host, program)]
    launches = (op for caller in callers for op in program.ops_that(caller, _is_site) if Launch.of(op.kind))
    return [op for op in launches if program.called(op) is kernel]

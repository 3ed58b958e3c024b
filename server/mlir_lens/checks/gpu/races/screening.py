"""Spares the analysis the many kernels in which each thread plainly keeps to its own elements."""

from collections.abc import Hashable, Sequence

from mlir_lens.analysis.aliasing import function_taking, is_buffer
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.intervals import OPERATIONS
from mlir_lens.analysis.kernels import stated_sizes
from mlir_lens.analysis.program import Program
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.interfaces.kernels import is_call, launched_sizes, launches_its_body
from mlir_lens.interfaces.memory import Access, MemoryAccess, PartialAccess
from mlir_lens.interfaces.threads import Id, Known, Register, ThreadId, register_read_by
from mlir_lens.ir import MemRefType, Operation, Value

_MOST_LANES = 64
MOST_ACCESSES = 2000
"""A kernel with more gets no verdict."""
_LEVELS = {"block": Id.THREAD, "grid": Id.BLOCK}


def bears_on_races(op: Operation) -> bool:
    """It goes by the op's kind alone."""
    return bool(MemoryAccess.of(op.kind) or PartialAccess.of(op.kind) or ThreadId.of(op.kind) or is_call(op))


def launch_facts(launch: Operation) -> Hashable:
    """Equal for two launches of a kernel that differ only in which buffers they pass."""
    numbers: dict[Value, int] = {}
    return tuple(
        (numbers.setdefault(each, len(numbers)), constant_integer(each) if not is_buffer(each) else _maker_of(each))
        for each in launch.operands
    )


def _maker_of(buffer: Value) -> Operation | None:
    """None for a buffer of static shape that is no view."""
    op = buffer.raw_owner
    return op if isinstance(op, Operation) and op.operands else None


def _parts(register: Register) -> set[Register]:
    if register.id is Id.GLOBAL:
        return {Register(Id.THREAD, register.axis), Register(Id.BLOCK, register.axis)}
    return {register} if register.id in _LEVELS.values() else set()


def _told_apart_by(index: Value, registers: dict[Value, Register], program: Program) -> set[Register]:
    """By an id, or by `block * size + thread`."""

    def operands(value: Value, operation: str) -> Sequence[Value]:
        op = program.definition(value)
        return op.operands if op and OPERATIONS.get(op.name) == operation else ()

    if index in registers:
        return _parts(registers[index])
    terms = operands(index, "add")
    for thread, start in (terms, terms[::-1]) if terms else ():
        if (register := registers.get(thread)) and register.id is Id.THREAD:
            factors = {registers.get(each) for each in operands(start, "mul")}
            if factors == {Register(Id.BLOCK, register.axis), Register(Id.BLOCK_SIZE, register.axis)}:
                return _parts(Register(Id.GLOBAL, register.axis))
    return set()


def _axes_with_several(kernel: Operation, launch: Operation | None, program: Program) -> set[Register]:
    found = set()
    for level, id in _LEVELS.items():
        stated = stated_sizes(kernel, level, program)
        sizes = stated[1] if stated else map(constant_integer, launched_sizes(launch, level)) if launch else ()
        found |= {Register(id, axis) for axis, size in enumerate(sizes) if size != 1}
    return found


def _is_plain(access: Access, kernel: Operation) -> bool:
    type = access.buffer.type
    return isinstance(type, MemRefType) and type.layout is None and function_taking(access.buffer) is kernel


def _may_pass_a_buffer_twice(launch: Operation) -> bool:
    buffers = list(filter(is_buffer, arguments_of(launch)))
    makers = filter(None, map(_maker_of, buffers))
    return len(set(buffers)) < len(buffers) or any(is_buffer(each) for op in makers for each in op.operands)


def may_race(kernel: Operation, launch: Operation | None, program: Program) -> bool:
    known = Known(program.definition, program.symbol, constant_integer, _MOST_LANES)
    registers, accesses = dict[Value, Register](), list[Access]()
    if len(ops := program.ops_that(kernel, bears_on_races)) > MOST_ACCESSES:
        return False
    for op in ops:
        if made := PartialAccess.of(op.kind) or MemoryAccess.of(op.kind):
            accesses += made(op) or ()
        elif register := register_read_by(op, known):
            registers[op.results[0]] = register
        elif is_call(op) and program.callee(op):
            return True
    if not (written := {each.buffer for each in accesses if each.writes}):
        return False
    if launches_its_body(kernel) or (launch and _may_pass_a_buffer_twice(launch)):
        return True
    if not all(_is_plain(each, kernel) for each in {each.buffer: each for each in accesses}.values()):
        return True
    places = {(each.buffer, tuple(each.indices)) for each in accesses if each.buffer in written}
    if len(places) > len(written) or any(each.span or each.map for each in accesses if each.buffer in written):
        return True
    axes = _axes_with_several(kernel, launch, program).union(*map(_parts, registers.values()))
    return not axes or any(
        axes.difference(*(_told_apart_by(index, registers, program) for index in indices)) for _, indices in places
    )

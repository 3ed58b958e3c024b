"""`gpu.printf` and `cf.assert`. How a kernel prints depends on its runtime."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common.messages import (
    branch_on_failure,
    first_character,
    promoted,
    string_variable,
)
from mlir_lens.passes.conversions.gpu_to_rocdl.converter import RocdlConverter, Runtime
from mlir_lens.passes.conversions.to_llvm.converter import require_room_for_blocks
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[RocdlConverter]()

_CONSTANT_SPACE = 4
_ARGUMENTS_PER_CALL = 7


@patterns.lowers("gpu.printf")
def printf(op: Operation, build: RocdlConverter) -> None:
    if build.target.runtime is Runtime.UNKNOWN:
        raise Refusal("how to print depends on the runtime; pass runtime=HIP or runtime=OpenCL")
    (_print_on_hip if build.target.runtime is Runtime.HIP else _print_on_opencl)(op, build)


def _print_on_opencl(op: Operation, build: RocdlConverter) -> None:
    arguments = build.all_converted(op.operands)
    function = build.declare_function("printf", llvm.function(ir.I32, [llvm.pointer(_CONSTANT_SPACE)], True))
    variable = string_variable(build, "printfFormat", op.string("format"), space=_CONSTANT_SPACE)
    build.call(function, [first_character(build, variable, hint="format"), *arguments], hint="printed")


def _as_i64(build: RocdlConverter, argument: Value) -> Value:
    value = argument if argument.type is ir.F64 else promoted(build, argument)
    if value.type is ir.F64:
        return build.bitcast(value, ir.I64, hint="bits")
    return build.resize(value, ir.I64, is_signed=False, hint="i64")


def _print_on_hip(op: Operation, build: RocdlConverter) -> None:
    """A message is sent in pieces, the last of which says that it is."""

    def declare(name: str, *inputs: Type) -> Operation:
        return build.declare_function(f"__ockl_printf_{name}", llvm.function(ir.I64, inputs))

    def send(function: Operation, *arguments: Value) -> Value:
        return build.call(function, arguments, hint="message").result

    pending = build.all_converted(op.operands)
    for type in (argument.type for argument in pending):
        if not isinstance(type, ir.IntegerType | ir.FloatType) or type.width > ir.I64.width:
            raise Refusal(f"HIP prints only numbers of at most 64 bits, not {type!r}")
    begin = declare("begin", ir.I64)
    append = declare("append_args", ir.I64, ir.I32, *[ir.I64] * _ARGUMENTS_PER_CALL, ir.I32) if pending else None
    append_text = declare("append_string_n", ir.I64, llvm.pointer(), ir.I64, ir.I32)
    variable = string_variable(build, "printfFormat", op.string("format"))

    zero = build.constant(ir.I64, 0)
    message, text = send(begin, zero), first_character(build, variable, hint="format")
    length = build.constant(ir.I64, llvm.length_of(variable.type_attr("global_type", Type)), hint="length")
    is_last = build.i32(1, hint="is_last")
    is_not_last = build.i32(0, hint="is_not_last") if pending or not build.policy.is_for_reading else is_last
    message = send(append_text, message, text, length, is_not_last if pending else is_last)
    while append and pending:
        piece, pending = pending[:_ARGUMENTS_PER_CALL], pending[_ARGUMENTS_PER_CALL:]
        count, padding = build.i32(len(piece), hint="count"), [zero] * (_ARGUMENTS_PER_CALL - len(piece))
        words = [_as_i64(build, argument) for argument in piece]
        message = send(append, message, count, *words, *padding, is_not_last if pending else is_last)


@patterns.lowers("cf.assert")
def assertion(op: Operation, build: RocdlConverter) -> None:
    """A failure prints the message, where the runtime is known, and stops the kernel."""
    require_room_for_blocks(op)
    branch_on_failure(op, build)
    if build.target.runtime is not Runtime.UNKNOWN:
        build.op("gpu.printf", format=op.string("msg").replace("%", "%%") + "\n")
    build.op("llvm.intr.trap")
    build.op("llvm.unreachable")

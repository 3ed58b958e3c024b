"""`gpu.printf` and `cf.assert`, through the functions that CUDA's driver provides."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Value
from mlir_lens.ir.locations import CallSiteLoc, FileLoc, NameLoc
from mlir_lens.passes.conversions.gpu_common.messages import (
    branch_on_failure,
    first_character,
    promoted,
    string_variable,
)
from mlir_lens.passes.conversions.gpu_to_nvvm.converter import NvvmConverter
from mlir_lens.passes.conversions.to_llvm.converter import require_room_for_blocks
from mlir_lens.passes.origins import location_of
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[NvvmConverter]()

_POINTER = llvm.pointer()
_UNKNOWN = "(unknown)"


@patterns.lowers("gpu.printf")
def printf(op: Operation, build: NvvmConverter) -> None:
    """The arguments are passed in a struct on the stack."""
    given = build.all_converted(op.operands)
    vprintf = build.declare_function("vprintf", llvm.function(ir.I32, [_POINTER, _POINTER]))
    text = first_character(build, string_variable(build, "printfFormat", op.string("format")), hint="format")
    arguments = [_whole_word(build, promoted(build, argument)) for argument in given]
    type = llvm.struct(*(argument.type for argument in arguments))
    slot = build.alloca(type, build.constant(ir.I64, ir.IntegerAttr(1, ir.INDEX), hint="c1"))
    for at, argument in enumerate(arguments):
        build.store(argument, build.gep(slot, type, 0, at, hint=f"field{at}"))
    build.call(vprintf, [text, slot], hint="printed")


def _whole_word(build: NvvmConverter, value: Value) -> Value:
    """vprintf reads at least four bytes for each argument."""
    is_narrow = isinstance(value.type, ir.IntegerType) and value.type.width < ir.I32.width
    return build.resize(value, ir.I32, is_signed=False, hint="i32") if is_narrow else value


def _place(op: Operation) -> tuple[str, int, str]:
    """The file, line and function that its location names."""
    location, function = location_of(op), _UNKNOWN
    while isinstance(location, CallSiteLoc):
        location = location.callee
    if isinstance(location, NameLoc):
        function, location = location.name, location.child
    return (location.file, location.line, function) if isinstance(location, FileLoc) else (_UNKNOWN, 0, function)


@patterns.lowers("cf.assert")
def assertion(op: Operation, build: NvvmConverter) -> None:
    require_room_for_blocks(op)
    file, line, function = _place(op)
    type = llvm.function(llvm.VOID, [_POINTER, _POINTER, ir.I32, _POINTER, ir.I64])
    fail = build.declare_function("__assertfail", type, passthrough=ir.ArrayAttr((ir.StringAttr("noreturn"),)))

    rest = branch_on_failure(op, build)
    message, file_name, function_name = (
        first_character(build, string_variable(build, f"assert_{what}", text), hint=what)
        for what, text in (("message", op.string("msg")), ("file", file), ("func", function))
    )
    line_number, character_size = build.i32(line, hint="line"), build.constant(ir.I64, 1, hint="char_size")
    build.call(fail, [message, file_name, line_number, function_name, character_size])
    build.op("llvm.br", successors=[rest])

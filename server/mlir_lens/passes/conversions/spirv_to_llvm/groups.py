"""Barriers and group reductions, as calls of the functions that LLVM's SPIR-V tools know by name."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv.definitions import enum
from mlir_lens.dialects.spirv.groups import NON_UNIFORM_REDUCTIONS, UNIFORM_REDUCTIONS
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_BARRIERS = {
    "spirv.ControlBarrier": "ControlBarrier",
    "spirv.INTEL.ControlBarrierArrive": "ControlBarrierArriveINTEL",
    "spirv.INTEL.ControlBarrierWait": "ControlBarrierWaitINTEL",
}
_REDUCTIONS = (*(name for name in UNIFORM_REDUCTIONS if ".KHR." not in name), *NON_UNIFORM_REDUCTIONS)
_MANGLED: dict[ir.Type, str] = {
    ir.I1: "b",
    ir.I8: "c",
    ir.I16: "t",
    ir.I32: "j",
    ir.I64: "m",
    ir.F16: "Dh",
    ir.F32: "f",
    ir.F64: "d",
}
_MANGLED_ENUM = "i"
_CONVENTION = {"CConv": "spir_funccc", "convergent": True, "no_unwind": True, "will_return": True}


def _call(op: Operation, build: LlvmConverter, name: str, enums: Sequence[tuple[str, str]]) -> Operation:
    """`enums` are the attributes that go before the operands, each with the name of its enum."""
    operands = build.all_converted(op.operands)
    if unnamed := [operand.type for operand in operands if operand.type not in _MANGLED]:
        raise Refusal(f"there is no built-in function for a {unnamed[0]!r}")
    symbol = f"__spirv_{name}"
    parameters = _MANGLED_ENUM * len(enums) + "".join(_MANGLED[operand.type] for operand in operands)
    arguments: list[Value] = [
        *(build.i32(enum(kind).number(op.enum(attribute) or "") or 0, hint=attribute) for attribute, kind in enums),
        *operands,
    ]
    type = llvm.function(build.result_type(op) if op.results else llvm.VOID, (each.type for each in arguments))
    function = build.declare_function(f"_Z{len(symbol)}{symbol}{parameters}", type, attributes=_CONVENTION)
    return build.call(function, arguments, attributes=_CONVENTION)


@patterns.lowers(*_BARRIERS)
def barrier(op: Operation, build: LlvmConverter) -> Operation:
    enums = [("execution_scope", "Scope"), ("memory_scope", "Scope"), ("memory_semantics", "MemorySemantics")]
    return _call(op, build, _BARRIERS[op.name], enums)


@patterns.lowers(*_REDUCTIONS)
def reduction(op: Operation, build: LlvmConverter) -> Operation:
    enums = [("execution_scope", "Scope"), ("group_operation", "GroupOperation")]
    return _call(op, build, op.name.removeprefix("spirv."), enums)

"""Variables, addresses, loads and stores."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv import types
from mlir_lens.dialects.spirv.attributes import flags
from mlir_lens.dialects.spirv.types import PointerType
from mlir_lens.dialects.spirv.values import literal_integer
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_READ_ONLY = ("Input", "UniformConstant")
_GLOBAL_CLASSES = (*_READ_ONLY, "Output", "Private", "StorageBuffer")


@patterns.lowers("spirv.GlobalVariable")
def global_variable(op: Operation, build: LlvmConverter) -> None:
    type = op.type_attr("type", PointerType)
    if "initializer" in op.attributes:
        raise Refusal("its initializer is a specialization constant, which LLVM does not have")
    if type.storage_class not in _GLOBAL_CLASSES:
        raise Refusal(f"the lowered module is code for a CPU, which has no {type.storage_class} variables")
    build.op(
        "llvm.mlir.global",
        sym_name=op.symbol_name,
        global_type=build.convert_type(type.pointee),
        addr_space=llvm.address_space(build.convert_type(type)),
        constant=type.storage_class in _READ_ONLY,
        linkage="private" if type.storage_class == "Private" else "external",
        attributes={"location": op.attributes.get("location")},
    )


@patterns.lowers("spirv.mlir.addressof")
def address(op: Operation, build: LlvmConverter) -> Value:
    return build.value("llvm.mlir.addressof", build.result_type(op), global_name=op.attributes["variable"])


@patterns.lowers("spirv.Variable")
def variable(op: Operation, build: LlvmConverter) -> Value:
    slot = build.alloca(build.convert_type(op.result.typed(PointerType).pointee), build.i32(1))
    for initializer in build.all_converted(op.operands):
        build.store(initializer, slot)
    return slot


@patterns.lowers("spirv.AccessChain")
def access_chain(op: Operation, build: LlvmConverter) -> Value:
    part = whole = op.operand("base_ptr").typed(PointerType).pointee
    indices: list[Value | int] = []
    for index in op.operand_group("indices"):
        member = literal_integer(index) if isinstance(part, types.StructType) else None
        indices.append(build.converted(index) if member is None else member)
        part = types.part_type(part, member or 0)
    zero = build.constant(build.convert_type(op.operand_group("indices")[0].type), 0)
    return build.gep(build.operand(op, "base_ptr"), build.convert_type(whole), zero, *indices)


def _access(op: Operation) -> dict[str, Any]:
    access, alignment = flags(op, "memory_access"), op.optional_attr("alignment", ir.IntegerAttr)
    if others := access - {"Aligned", "Nontemporal", "Volatile"}:
        raise Refusal(f"LLVM has no counterpart of the memory access {min(others)}")
    return {
        "alignment": (alignment and alignment.value) or None,
        "nontemporal": "Nontemporal" in access,
        "volatile_": "Volatile" in access,
    }


@patterns.lowers("spirv.Load")
def load(op: Operation, build: LlvmConverter) -> Value:
    return build.load(build.result_type(op), build.operand(op, "ptr"), **_access(op))


@patterns.lowers("spirv.Store")
def store(op: Operation, build: LlvmConverter) -> None:
    build.store(build.operand(op, "value"), build.operand(op, "ptr"), **_access(op))

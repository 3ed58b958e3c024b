"""Global buffers, which become nested arrays."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Attribute, MemRefType, Operation, Type, Value, symbols
from mlir_lens.passes.conversions.memref_to_llvm.allocations import Contiguous, alignment_of
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.folds.constants import scalar_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_NEVER_FREED = 0xDEADBEEF
"""The allocated pointer of a global, so that freeing it fails noticeably."""


def _array_type(build: LlvmConverter, type: MemRefType) -> Type:
    if type.layout is not None:
        raise Refusal(f"a global must have the identity layout, unlike {type!r}")
    array = build.convert_type(type.element)
    for size in reversed(type.shape):
        array = llvm.array(size, array)
    return array


def _scalar(elements: ir.DenseElementsAttr) -> Attribute:
    type, value = elements.type.element, elements.stored[0]
    if isinstance(type, ir.ComplexType):
        return ir.ArrayAttr(tuple(scalar_of(type.element, part) for part in value))
    return scalar_of(type, value)


@patterns.lowers("memref.global")
def define(op: Operation, build: LlvmConverter) -> None:
    type, initial = op.type_attr("type", MemRefType), op.attributes.get("initial_value")
    array, is_uninitialized = _array_type(build, type), initial is ir.UNIT
    if type.rank == 0 and isinstance(initial, ir.DenseElementsAttr):
        initial = _scalar(initial)
    is_public = "sym_visibility" not in op.attributes or op.string("sym_visibility") == "public"
    variable = build.op(
        "llvm.mlir.global",
        sym_name=op.symbol_name,
        global_type=array,
        constant="constant" in op.attributes,
        linkage="external" if is_public else "private",
        value=None if is_uninitialized else initial,
        alignment=alignment_of(op),
        addr_space=build.types.address_space(type),
    )
    if is_uninitialized:
        build.move_to_end(build.new_block(variable.regions[0]))
        build.op("llvm.return", [build.undef(array)])


@patterns.lowers("memref.get_global")
def address(op: Operation, build: LlvmConverter) -> Value:
    name = op.attr("name", ir.SymbolRefAttr)
    if build.policy.lowers_single_ops and (variable := symbols.resolve(op, name)) and variable.name == "memref.global":
        raise Refusal(f"it must be lowered together with {name}")
    extent = Contiguous.of(build, type := op.result.typed(MemRefType))
    build.leave_unused(lambda: build.size_in_bytes(build.convert_type(type.element), extent.element_count))
    pointer = build.types.pointer_into(type)
    array = build.value("llvm.mlir.addressof", pointer, hint="address", global_name=name)
    first = build.gep(array, _array_type(build, type), *[0] * (type.rank + 1))
    marker = build.constant(ir.I64, ir.IntegerAttr(_NEVER_FREED, ir.INDEX), hint="marker")
    allocated = build.value("llvm.inttoptr", pointer, marker, hint="allocated")
    return extent.descriptor(build, allocated, first)

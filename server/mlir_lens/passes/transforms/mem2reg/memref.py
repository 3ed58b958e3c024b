"""A `memref.alloca` of one element is a slot."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import MemRefType, Operation
from mlir_lens.passes.conversions.vector_to_llvm.building import poison
from mlir_lens.passes.transforms.mem2reg.slots import Slot, SlotOf, Use, UseOf

dialect = Dialect("memref")


@dialect.implements(SlotOf, "memref.alloca")
def one_element(op: Operation) -> Slot | None:
    type = op.result.typed(MemRefType)
    if not type.has_static_shape or type.element_count != 1:
        return None
    return Slot(op.result, type.element, lambda build: poison(build, type.element))


@dialect.implements(UseOf, "memref.load")
def load(op: Operation, slot: Slot) -> Use:
    return Use(read=lambda build, held: build.replace_value(op.result, held()))


@dialect.implements(UseOf, "memref.store")
def store(op: Operation, slot: Slot) -> Use | None:
    return None if op.operand("value") is slot.address else Use(write=lambda build, held: op.operand("value"))

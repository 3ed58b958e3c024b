"""Calls, returns and the addresses of functions.

The ranked descriptor behind an unranked memref is on the stack. A returned one is copied to the heap, and the
caller moves it to its own stack.
"""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import MemRefType, Operation, Type, Value, symbols
from mlir_lens.passes.conversions.func_to_llvm.attributes import argument_attributes, is_variadic, takes_bare_pointers
from mlir_lens.passes.conversions.to_llvm import Descriptor, LlvmConverter, UnrankedDescriptor, signatures
from mlir_lens.passes.conversions.to_llvm.descriptors import has_static_layout
from mlir_lens.passes.conversions.to_llvm.elementwise import discardable_attributes
from mlir_lens.passes.conversions.to_llvm.heap import Heap
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()


@patterns.lowers("func.constant")
def address(op: Operation, build: LlvmConverter) -> Value:
    attributes = discardable_attributes(op)
    return build.value("llvm.mlir.addressof", llvm.pointer(), attributes=attributes, global_name=op.attributes["value"])


def _variadic_type(build: LlvmConverter, callee: Operation | None, *, bare: bool) -> Type | None:
    if callee and callee.name == "llvm.func":
        type = callee.type_attr("function_type", Type)
        return type if llvm.is_variadic(type) else None
    if callee and is_variadic(callee):
        return signatures.function_type(build, signature_of(callee), bare=bare, is_variadic=True)
    return None


@patterns.lowers("func.call", "func.call_indirect")
def call(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    is_direct = op.name == "func.call"
    callee = symbols.resolve(op, op.attr("callee", ir.SymbolRefAttr)) if is_direct else None
    bare, inputs = takes_bare_pointers(build, callee), op.operand_types[not is_direct :]
    new = build.raw_call(
        signatures.result_type(build, op.result_types, bare=bare),
        signatures.call_arguments(build, op.operands, bare=bare),
        attributes=op.attributes,
        var_callee_type=_variadic_type(build, callee, bare=bare),
        arg_attrs=argument_attributes(build, op, inputs, bare=bare),
        res_attrs=op.attributes.get("res_attrs") if len(op.results) == 1 else None,
    )
    results = signatures.unpacked_results(build, new.results, len(op.results))
    return [_received(build, type, value, bare=bare) for type, value in zip(op.result_types, results, strict=True)]


def _received(build: LlvmConverter, type: Type, value: Value, *, bare: bool) -> Value:
    if not isinstance(type, MemRefType):
        return value
    if type.has_rank:
        return Descriptor.from_static_shape(build, type, value).value if bare else value
    returned = UnrankedDescriptor(build, type, value)
    size = returned.ranked_size()
    on_stack, on_heap = build.alloca(ir.I8, size), returned.ranked
    build.memcpy(on_stack, on_heap, size)
    Heap().free(build, on_heap)
    return returned.moved_to(on_stack)


def _returned(build: LlvmConverter, value: Value, *, bare: bool) -> Value:
    type = value.type
    if isinstance(type, MemRefType) and bare and has_static_layout(type):
        return Descriptor.of(build, value).allocated()
    if not isinstance(type, MemRefType) or type.has_rank:
        return build.converted(value)
    if bare:
        raise Refusal(f"{type!r} cannot be returned as a bare pointer: it has no rank")
    local = UnrankedDescriptor.of(build, value)
    size = local.ranked_size()
    on_heap = Heap().allocate(build, size)
    build.memcpy(on_heap, local.ranked, size)
    return local.moved_to(on_heap)


@patterns.lowers("func.return")
def give_back(op: Operation, build: LlvmConverter) -> Operation:
    if build.policy.is_last_pass and op.parent and op.parent.name != "llvm.func":
        raise Refusal("it must be lowered together with its function")
    bare = takes_bare_pointers(build, op.enclosing("llvm.func"))
    values = [_returned(build, operand, bare=bare) for operand in op.operands]
    return build.op("llvm.return", signatures.packed_results(build, values), attributes=op.attributes)

"""Passes numbers and memrefs to a kernel in the form that its level takes them."""

from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv import types as spirv
from mlir_lens.ir import MemRefType, Operation, Type
from mlir_lens.simulator import accesses, layout, numbers
from mlir_lens.simulator.faults import Fault
from mlir_lens.simulator.grid import Launch
from mlir_lens.simulator.launching import launch_kernel
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.values import Datum, Lanes, MemRef, derived, reshaped

Typed = tuple[Type, Datum]


def bound_variables(kernel: Operation) -> list[Operation]:
    """The buffers of a SPIR-V entry point that has no parameters, in the order of their bindings."""
    if kernel.name != "spirv.func" or kernel.regions[0].entry.arguments or not kernel.block:
        return []
    users = [kernel, *(op for op in kernel.block.ops if op.name == "spirv.func" and _is_called(op))]
    used = {op.attributes["variable"] for user in users for op in user.walk() if op.name == "spirv.mlir.addressof"}
    variables = [
        op
        for op in kernel.block.ops
        if op.name == "spirv.GlobalVariable" and {"binding", "descriptor_set"} <= op.attributes.keys()
        if ir.symbol(op.symbol_name or "") in used or (op.symbol_name or "").startswith(f"{kernel.symbol_name}_arg_")
    ]
    return sorted(variables, key=lambda op: (op.integer("descriptor_set"), op.integer("binding")))


def _is_called(function: Operation) -> bool:
    reference = ir.symbol(function.symbol_name or "")
    return bool(function.parent) and any(
        op.attributes.get("callee") is reference for op in (function.parent or function).walk()
    )


def word_of(pointee: Type) -> tuple[Type, int]:
    """The element of a SPIR-V buffer, and its stride."""
    if fields := layout.fields_of(pointee):
        return word_of(fields[0][0])
    if array := layout.array_of(pointee):
        return word_of(array[0]) if layout.array_of(array[0]) or layout.fields_of(array[0]) else array[:2]
    return pointee, layout.size_of(pointee)


def _converted(value: Lanes, type: Type, new_type: Type) -> Lanes:
    """An index may have become narrower, and a narrow number wider."""
    if type is new_type or numbers.is_float(type) != numbers.is_float(new_type):
        return value
    return derived(numbers.fit(numbers.widened(value.data, type, signed=type is not ir.I1), new_type), value)


def _for_llvm(arguments: Sequence[Typed], count: int) -> list[Typed]:
    """A memref is the fields of its descriptor, or else a bare pointer."""
    passed: list[Typed] = []
    for type, value in arguments:
        if not isinstance(value, MemRef):
            passed.append((type, value))
        elif count == len(arguments):
            passed.append((llvm.pointer(), value.base))
        else:
            passed += [(llvm.pointer(), value.base)] * 2
            passed += [(ir.INDEX, each) for each in (value.offset, *value.sizes, *value.strides)]
    return passed


def _spirv_buffer(
    host: Machine, type: MemRefType, memref: MemRef, pointee: Type, after: list[Callable[[], None]]
) -> Lanes:
    """Where SPIR-V lays the elements out in another way, the kernel works on a copy."""
    element, size = type.element, layout.size_of(type.element)
    word, stride = word_of(pointee)
    original = host.run.memory.at(host.uniform(memref.base, "the buffer"))
    if stride == size or original is None:
        return memref.base
    count = original.size // size
    is_packed = stride > size and isinstance(element, ir.IntegerType)
    held, step = (element, size) if is_packed else (word, stride)
    copy = host.allocate_on_stack(original.name, -(-count * step // stride) * stride)
    old, new = accesses.spread(host, memref.base, (count,), size), accesses.spread(host, copy, (count,), step)
    accesses.store(host, held, new, _converted(accesses.load(host, element, old), element, held))
    after.append(lambda: accesses.store(host, element, old, _converted(accesses.load(host, held, new), held, element)))
    return copy


def _for_spirv(
    host: Machine, arguments: Sequence[Typed], types: Sequence[Type], after: list[Callable[[], None]]
) -> list[Typed]:
    """A buffer has no sizes, so the dynamic ones may follow the other arguments."""
    sizes = [
        (ir.INDEX, size)
        for type, value in arguments
        if isinstance(type, MemRefType) and len(types) > len(arguments)
        for stated, size in zip(type.shape, value.sizes, strict=True)
        if stated == ir.DYNAMIC
    ]
    passed: list[Typed] = [*arguments, *sizes]
    for at, ((type, value), wanted) in enumerate(zip(passed, types, strict=False)):
        if isinstance(wanted, spirv.PointerType) and isinstance(type, MemRefType):
            passed[at] = wanted, _spirv_buffer(host, type, value, wanted.pointee, after)
        elif isinstance(wanted, spirv.PointerType):
            word, size = word_of(wanted.pointee)
            passed[at] = wanted, host.allocate_on_stack(f"argument {at}", size)
            accesses.store(host, word, passed[at][1], _converted(value, type, word))
    return passed


def launch_function(host: Machine, kernel: Operation, launch: Launch, arguments: Sequence[Typed]) -> None:
    kernel = host.run.replacements.get(kernel, kernel)
    if kernel.name not in ("llvm.func", "spirv.func"):
        launch_kernel(host, kernel, launch, [value for _, value in arguments])
        return
    variables, after = bound_variables(kernel), list[Callable[[], None]]()
    types = [op.type_attr("type", Type) for op in variables] or kernel.regions[0].entry.argument_types
    passed = (
        _for_llvm(arguments, len(types)) if kernel.name == "llvm.func" else _for_spirv(host, arguments, types, after)
    )
    if len(passed) != len(types):
        raise Fault(host.op, f"@{kernel.symbol_name} takes {len(types)} values, and these arguments make {len(passed)}")
    values = [
        reshaped(_converted(value, type, wanted), wanted) if isinstance(value, Lanes) else value
        for (type, value), wanted in zip(passed, types, strict=True)
    ]
    if variables:
        addresses = [host.uniform(value, "the buffer") for value in values]
        launch_kernel(host, kernel, launch, [], dict(zip(variables, addresses, strict=True)))
    else:
        launch_kernel(host, kernel, launch, values)
    for copy_back in after:
        copy_back()

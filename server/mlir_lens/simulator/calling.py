"""Passes numbers and memrefs to a kernel in the form that its level takes them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from mlir_lens import ir
from mlir_lens.analysis.calls import sites_in
from mlir_lens.analysis.data_layout import rounded_up
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import Program
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv import types as spirv
from mlir_lens.ir import MemRefType, Operation, Type
from mlir_lens.simulator import accesses, layout, numbers
from mlir_lens.simulator.faults import Fault, Unsupported
from mlir_lens.simulator.grid import Launch
from mlir_lens.simulator.launching import check_launch, launch_kernel
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.offloading import offload
from mlir_lens.simulator.values import Datum, Lanes, MemRef, derived, reshaped

Typed = tuple[Type, Datum]


def bound_variables(kernel: Operation) -> list[Operation]:
    """The buffers of a SPIR-V entry point that has no parameters, in the order of their bindings."""
    if kernel.name != "spirv.func" or not is_kernel(kernel) or kernel.regions[0].entry.arguments or not kernel.block:
        return []
    users = [kernel, *sites_in(kernel.parent, Program())]
    used = {op.attributes["variable"] for user in users for op in user.walk() if op.name == "spirv.mlir.addressof"}
    variables = [
        op
        for op in kernel.block.ops
        if op.name == "spirv.GlobalVariable" and {"binding", "descriptor_set"} <= op.attributes.keys()
        if ir.symbol(op.symbol_name or "") in used or (op.symbol_name or "").startswith(f"{kernel.symbol_name}_arg_")
    ]
    return sorted(variables, key=lambda op: (op.integer("descriptor_set"), op.integer("binding")))


def word_of(pointee: Type) -> tuple[Type, int]:
    """The element of a SPIR-V buffer, and its stride."""
    if fields := layout.fields_of(pointee):
        return word_of(fields[0][0])
    if array := layout.array_of(pointee):
        return word_of(array[0]) if layout.array_of(array[0]) or layout.fields_of(array[0]) else array[:2]
    return pointee, layout.size_of(pointee)


def _converted(value: Lanes, type: Type, new_type: Type) -> Lanes:
    """An index may have become narrower, and a narrow number wider."""
    if type is new_type or isinstance(type, ir.DialectType) or numbers.is_float(type) != numbers.is_float(new_type):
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
    if isinstance(element, ir.IntegerType) and 1 < element.width < 8:
        raise Unsupported(f"it cannot pack a buffer of {element!r} as SPIR-V does")
    if stride == size or original is None:
        return memref.base
    count = original.size // size
    is_packed = stride > size and isinstance(element, ir.IntegerType)
    held, step = (element, size) if is_packed else (ir.same_shape_as(element, numbers.scalar_of(word)), stride)
    copy = host.allocate_on_stack(original.name, rounded_up(count * step, stride))
    old = accesses.element_addresses(host, memref.base, (count,), size)
    new = accesses.element_addresses(host, copy, (count,), step)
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


def _types_taken_by(function: Operation) -> Sequence[Type]:
    return [op.type_attr("type", Type) for op in bound_variables(function)] or function.regions[0].entry.argument_types


@contextmanager
def _passing(host: Machine, function: Operation, arguments: Sequence[Typed]) -> Iterator[list[Datum]]:
    """Gives a value for each of its parameters, or for each of its bound variables."""
    if function.name not in ("llvm.func", "spirv.func"):
        pointers = {each.index for each in function.regions[0].entry.arguments if llvm.is_pointer(each.type)}
        values = enumerate(value for _, value in arguments)
        yield [value.base if at in pointers and isinstance(value, MemRef) else value for at, value in values]
        return
    after = list[Callable[[], None]]()
    types = _types_taken_by(function)
    is_llvm = function.name == "llvm.func"
    passed = _for_llvm(arguments, len(types)) if is_llvm else _for_spirv(host, arguments, types, after)
    if len(passed) != len(types):
        raise Fault(host.op, f"@{function.symbol_name} takes {len(types)} values, and is given {len(passed)}")
    yield [
        reshaped(_converted(value, type, wanted), wanted) if isinstance(value, Lanes) else value
        for (type, value), wanted in zip(passed, types, strict=True)
    ]
    for copy_back in after:
        copy_back()


def launch_function(host: Machine, kernel: Operation, launch: Launch, arguments: Sequence[Typed]) -> None:
    if device := host.run.device:
        check_launch(host, kernel, launch)
        shader = device.prepared(kernel, launch)
        with _passing(host, shader, arguments) as values:
            offload(host, device, shader, launch, list(zip(_types_taken_by(shader), values, strict=True)))
        return
    kernel = host.run.replacements.get(kernel, kernel)
    with _passing(host, kernel, arguments) as values:
        variables = bound_variables(kernel)
        host.run.globals.update(zip(variables, (host.uniform(each, "the buffer") for each in values), strict=False))
        launch_kernel(host, kernel, launch, [] if variables else values)


def call_function(host: Machine, function: Operation, arguments: Sequence[Typed]) -> list[Typed]:
    with _passing(host, function, arguments) as values:
        returned = host.call(function.regions[0], values)
    type = function.type_attr("function_type", Type)
    types = type.results if isinstance(type, ir.FunctionType) else [llvm.result_of(type)]
    return list(zip(types, returned, strict=False))

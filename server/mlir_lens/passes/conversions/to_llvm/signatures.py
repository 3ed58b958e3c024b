"""The calling convention: a memref is passed as its descriptor's fields, and several results as one struct.

With `bare`, a memref is only its aligned pointer, which needs a static shape and layout.
"""

from collections.abc import Iterable, Sequence
from functools import partial

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Block, MemRefType, Type, Value
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.descriptors import Descriptor, UnrankedDescriptor, has_static_layout
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import is_named


def passed_type(build: LlvmConverter, type: Type, *, bare: bool) -> Type:
    """Of a value that crosses a call in one piece, as results do."""
    converted = build.convert_type(type)
    if not bare or not isinstance(type, MemRefType):
        return converted
    if not has_static_layout(type):
        raise Refusal(f"{type!r} cannot be passed as a bare pointer: its shape or layout is not static")
    return build.types.pointer_into(type)


def argument_types(build: LlvmConverter, type: Type, *, bare: bool) -> list[Type]:
    """What one argument expands to."""
    passed = passed_type(build, type, bare=bare)
    if bare or not isinstance(type, MemRefType):
        return [passed]
    if not type.has_rank:
        return list(llvm.members_of(passed))
    return [*llvm.members_of(passed)[:3], *[build.types.index] * (2 * type.rank)]


def result_type(build: LlvmConverter, types: Sequence[Type], *, bare: bool) -> Type:
    """Void, the one result, or a struct of them."""
    passed = [passed_type(build, type, bare=bare) for type in types]
    return llvm.struct(*passed) if len(passed) > 1 else passed[0] if passed else llvm.VOID


def function_type(build: LlvmConverter, type: ir.FunctionType, *, bare: bool, is_variadic: bool = False) -> Type:
    inputs = [part for input in type.inputs for part in argument_types(build, input, bare=bare)]
    return llvm.function(result_type(build, type.results, bare=bare), inputs, is_variadic)


def descriptor_from(build: LlvmConverter, type: MemRefType, parts: Sequence[Value], *, bare: bool) -> Value:
    """From what a memref argument expands to."""
    if bare:
        return Descriptor.from_static_shape(build, type, parts[0]).value
    return (Descriptor if type.has_rank else UnrankedDescriptor).packed(build, type, parts).value


def fields_of(build: LlvmConverter, type: MemRefType, descriptor: Value) -> list[Value]:
    return (Descriptor if type.has_rank else UnrankedDescriptor)(build, type, descriptor).unpacked()


def convert_entry_block(build: LlvmConverter, block: Block, input_count: int, *, bare: bool) -> None:
    """Expand the first `input_count` arguments, and build the memrefs' descriptors at the block's start.

    Further arguments are dropped: give them replacements. Call `function_type` first, so that nothing here refuses.
    """
    old = block.arguments[:input_count]
    expanded = [_expanded(build, argument, bare=bare) for argument in old]
    block.set_arguments(part for parts in expanded for part in parts)
    with build.excursion():
        build.move_to_start(block)
        for argument, parts in zip(old, expanded, strict=True):
            if not isinstance(argument.type, MemRefType):
                build.replace_value(argument, parts[0])
                continue
            describe = partial(descriptor_from, build, argument.type, parts, bare=bare)
            if not build.policy.is_for_reading:
                build.replace_on_demand(argument, block, describe)
            elif argument.is_used:
                build.replace_value(argument, describe())


def _expanded(build: LlvmConverter, argument: Value, *, bare: bool) -> list[Value]:
    type = argument.type
    types = argument_types(build, type, bare=bare)
    if not isinstance(type, MemRefType):
        return [argument if types[0] is type else Value(types[0])]
    if not is_named(argument):
        return [Value(each) for each in types]
    stem = f"%arg{argument.name[1:]}" if argument.name[1].isdigit() else argument.name
    return [Value(each, f"{stem}_{field}") for each, field in zip(types, _field_names(type, bare=bare), strict=True)]


def _field_names(type: MemRefType, *, bare: bool) -> list[str]:
    if bare:
        return ["ptr"]
    if not type.has_rank:
        return ["rank", "ranked"]
    numbered = (f"{what}{at}" for what in ("size", "stride") for at in range(type.rank))
    return ["allocated", "aligned", "offset", *numbered]


def call_arguments(build: LlvmConverter, operands: Iterable[Value], *, bare: bool) -> list[Value]:
    """`operands` are values of the source program."""
    arguments = []
    for operand in operands:
        if not isinstance(operand.type, MemRefType):
            arguments.append(build.converted(operand))
        elif not bare:
            arguments += fields_of(build, operand.type, build.converted(operand))
        elif operand.type.has_rank:
            arguments.append(Descriptor.of(build, operand).aligned())
        else:
            raise Refusal(f"{operand.type!r} cannot be passed as a bare pointer: it has no rank")
    return arguments


def packed_results(build: LlvmConverter, values: Sequence[Value]) -> Sequence[Value]:
    """The operands of the `llvm.return` that gives these converted values."""
    return values if len(values) < 2 else [build.pack(llvm.struct(*(value.type for value in values)), values)]


def unpacked_results(build: LlvmConverter, results: Sequence[Value], count: int) -> Sequence[Value]:
    """The `count` values that an llvm op's results hold."""
    return results if count < 2 else [build.extract_value(results[0], at) for at in range(count)]

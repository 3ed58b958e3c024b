"""`_mlir_ciface_NAME`, the twin of a function that C can call or define: memrefs and struct results go by pointer."""

from itertools import islice

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.interfaces.functions import attributes_at
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.passes.conversions.func_to_llvm.attributes import attribute_list, kept_attributes
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, signatures


def add_c_interface(build: LlvmConverter, source: Operation, function: Operation, signature: ir.FunctionType) -> None:
    """`function` is the lowering of `source`. Whichever of it and its twin has no body calls the other."""
    result = signatures.result_type(build, signature.results, bare=False)
    has_result_slot = llvm.is_struct(result)
    inputs = [llvm.pointer() if isinstance(type, MemRefType) else build.convert_type(type) for type in signature.inputs]
    input_attributes = [attributes_at(source, "arg_attrs", at) for at in range(len(inputs))]
    if has_result_slot:
        inputs, input_attributes = [llvm.pointer(), *inputs], [{}, *input_attributes]
    twin = build.op(
        "llvm.func",
        attributes=kept_attributes(source),
        sym_name=f"_mlir_ciface_{source.symbol_name}",
        function_type=llvm.function(llvm.VOID if has_result_slot else result, inputs),
        arg_attrs=attribute_list(input_attributes),
        res_attrs=None if has_result_slot else source.attributes.get("res_attrs"),
    )
    with build.excursion():
        if function.regions[0].blocks:
            _call_from_c(build, twin, function, signature, result)
        else:
            function.set_attribute("linkage", build.context.make("#llvm.linkage", ["private"]))
            _call_into_c(build, function, twin, signature, result)


def _start_body(build: LlvmConverter, function: Operation) -> tuple[Value, ...]:
    entry = build.new_block(function.regions[0], llvm.inputs_of(function.type_attr("function_type", Type)))
    build.move_to_end(entry)
    return entry.arguments


def _call_from_c(
    build: LlvmConverter, twin: Operation, function: Operation, signature: ir.FunctionType, result: Type
) -> None:
    given, has_result_slot = _start_body(build, twin), llvm.is_struct(result)
    arguments = []
    for type, argument in zip(signature.inputs, given[has_result_slot:], strict=True):
        if isinstance(type, MemRefType):
            arguments += signatures.fields_of(
                build, type, build.load(build.convert_type(type), argument, hint="memref")
            )
        else:
            arguments.append(argument)
    call = build.call(function, arguments)
    if has_result_slot:
        build.store(call.result, given[0])
    build.op("llvm.return", () if has_result_slot else call.results)


def _call_into_c(
    build: LlvmConverter, function: Operation, twin: Operation, signature: ir.FunctionType, result: Type
) -> None:
    given = iter(_start_body(build, function))
    slots = [build.alloca(result, build.index_constant(1))] if llvm.is_struct(result) else []
    arguments = []
    for type in signature.inputs:
        if isinstance(type, MemRefType):
            fields = list(islice(given, len(signatures.argument_types(build, type, bare=False))))
            arguments.append(build.spill(signatures.descriptor_from(build, type, fields, bare=False)))
        else:
            arguments.append(next(given))
    call = build.call(twin, [*slots, *arguments])
    build.op("llvm.return", [build.load(result, slots[0])] if slots else call.results)

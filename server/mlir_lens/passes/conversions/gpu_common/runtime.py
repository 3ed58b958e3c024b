"""Calls from the host to MLIR's wrappers of the GPU's runtime."""

from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value, symbols
from mlir_lens.passes.conversions.to_llvm import LlvmConverter


def call_runtime(build: LlvmConverter, name: str, *arguments: Value, result: Type = llvm.VOID) -> Operation:
    """Of `mgpu<name>`, which is declared at the end of the module. `arguments` are converted."""
    table, symbol = build.symbol_table(), f"mgpu{name}"
    is_new = symbols.lookup_in(table, symbol) is None
    function = build.declare_function(symbol, llvm.function(result, (argument.type for argument in arguments)))
    if is_new:
        table.regions[0].entry.insert(function)
    return build.call(function, arguments)


def new_handle(build: LlvmConverter, name: str, *arguments: Value) -> Value:
    """The pointer that such a call gives."""
    return call_runtime(build, name, *arguments, result=llvm.pointer()).result

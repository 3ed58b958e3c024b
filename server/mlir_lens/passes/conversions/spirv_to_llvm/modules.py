"""Modules, and what they say about their entry points."""

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.dialects.spirv.definitions import enum
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()


@patterns.lowers("spirv.module")
def module(op: Operation, build: LlvmConverter) -> None:
    build.move_blocks(op.regions[0], build.op("builtin.module", sym_name=op.symbol_name).regions[0])


@patterns.lowers("spirv.EntryPoint")
def entry_point(op: Operation, build: LlvmConverter) -> None:
    """Any function can be called."""


@patterns.lowers("spirv.ExecutionMode")
def execution_mode(op: Operation, build: LlvmConverter) -> None:
    """A constant for a runtime to read: the mode's number, then its values."""
    table, function = build.symbol_table(), op.attr("fn", ir.SymbolRefAttr).path[0]
    mode, values = enum("ExecutionMode").cases[op.enum("execution_mode") or ""], integer_items(op.attributes["values"])
    owner = "" if table.symbol_name is None else f"_{table.symbol_name}"
    type = llvm.struct(ir.I32, *([llvm.array(len(values), ir.I32)] if values else []))
    name = f"__spv_{owner}_{function}_execution_mode_info_{mode}"
    record = build.declare_global(name, type, constant=True, linkage="external")
    if record.regions[0].blocks:
        return
    build.move_to_end(build.new_block(record.regions[0]))
    content = build.insert_value(build.poison(type), build.i32(mode), 0)
    for at, value in enumerate(values):
        content = build.insert_value(content, build.i32(value), 1, at)
    build.op("llvm.return", [content])

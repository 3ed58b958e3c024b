"""What printing and assertions share on all targets."""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Block, Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter, variables


def string_variable(build: GpuConverter, prefix: str, text: str, *, space: int = 0) -> Operation:
    """A constant that holds the text and a closing zero. Equal texts share one."""
    value = ir.StringAttr(f"{text}\0")
    for known in variables(build):
        is_plain = "constant" in known.attributes and "alignment" not in known.attributes
        if is_plain and known.attributes.get("value") is value and known.integer("addr_space") == space:
            return known
    name = build.numbered_symbol(f"{prefix}_")
    type = llvm.array(len(value.value.encode("utf-8", "surrogateescape")), ir.I8)
    return build.declare_global(name, type, linkage="internal", constant=True, value=value, addr_space=space)


def first_character(build: GpuConverter, variable: Operation, *, hint: str) -> Value:
    return build.gep(build.address_of(variable), variable.type_attr("global_type", Type), 0, 0, hint=hint)


def promoted(build: GpuConverter, value: Value) -> Value:
    """C passes every float to a variadic function as a double."""
    fits = isinstance(value.type, ir.FloatType) and value.type.width <= ir.F64.width
    return build.value("llvm.fpext", ir.F64, value, hint="f64") if fits else value


def branch_on_failure(op: Operation, build: GpuConverter) -> Block:
    """For a `cf.assert`. New ops then go where it has failed; the block returned goes on where it holds."""
    block, holds = build.block, build.operand(op, "arg")
    rest = build.split_block(op, hint="passed")
    failure = build.block_before(rest, hint="failed")
    build.move_to_end(block)
    build.op("llvm.cond_br", {"condition": holds}, successors=(rest, failure))
    build.move_to_end(failure)
    return rest

"""convert-cf-to-llvm"""

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.to_llvm.converter import LlvmConverter, llvm_converter, require_room_for_blocks
from mlir_lens.passes.conversions.to_llvm.elementwise import discardable_attributes
from mlir_lens.passes.conversions.to_llvm.types import IndexOptions, LlvmTypes
from mlir_lens.passes.patterns import Patterns, Refusal
from mlir_lens.passes.registry import defines_pass

patterns = Patterns[LlvmConverter]()


@patterns.lowers("cf.br", "cf.cond_br", "cf.switch")
def branch(op: Operation, build: LlvmConverter) -> Operation:
    """The twins have the same operands and attributes. The blocks that they lead to take converted arguments."""
    operands = build.all_converted(op.operands)
    changing = [
        block for block in op.successors if list(block.argument_types) != build.convert_types(block.argument_types)
    ]
    if changing and build.policy.lowers_single_ops:
        raise Refusal("the types of a block's arguments would change, so the whole function must be lowered")
    for block in changing:
        build.convert_block(block)
    dropped = discardable_attributes(op) if op.name == "cf.switch" else {}
    attributes = {name: value for name, value in op.attributes.items() if name not in dropped}
    return build.op(op.name.replace("cf.", "llvm."), operands, successors=op.successors, attributes=attributes)


@patterns.lowers("cf.assert")
def assertion(op: Operation, build: LlvmConverter) -> None:
    """A failure prints the message and aborts."""
    require_room_for_blocks(op)
    block, holds = build.block, build.operand(op, "arg")
    message = build.declare_text("assert_msg", op.string("msg"))
    puts = build.declare_function("puts", llvm.function(llvm.VOID, [llvm.pointer()]))
    abort = build.declare_function("abort", llvm.function(llvm.VOID, []))

    assert block.region
    rest, failure = build.split_block(op, hint="passed"), build.new_block(block.region, hint="failed")
    build.move_to_end(block)
    build.op("llvm.cond_br", {"condition": holds}, successors=(rest, failure))
    build.move_to_end(failure)
    build.call(
        puts, [build.gep(build.address_of(message), message.type_attr("global_type", ir.Type), 0, hint="message")]
    )
    build.call(abort)
    build.op("llvm.unreachable")


@defines_pass("convert-cf-to-llvm", anchor="builtin.module", options=IndexOptions)
def convert_cf_to_llvm(root: Operation, options: IndexOptions) -> None:
    """Lower branches and assertions to the llvm dialect."""
    build = llvm_converter(root, LlvmTypes(options.index_bitwidth))
    build.convert(root.walk(), patterns, legal=lambda op: op.kind.dialect != "cf")

"""Functions, calls, branches, selections and loops."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.conversions.to_llvm.converter import require_room_for_blocks
from mlir_lens.passes.conversions.to_llvm.signatures import function_type
from mlir_lens.passes.conversions.ub_to_llvm import unreachable
from mlir_lens.passes.patterns import Patterns

patterns = Patterns[LlvmConverter]()
patterns.lowers("spirv.Unreachable")(unreachable)

_MEMORY_PROMISES = {"Pure": "readonly", "Const": "readnone"}


@patterns.lowers("spirv.func")
def function(op: Operation, build: LlvmConverter) -> None:
    control, type = op.enum("function_control") or "None", function_type(build, signature_of(op), bare=False)
    promise = _MEMORY_PROMISES.get(control)
    for block in op.regions[0].blocks:
        build.convert_block(block)
    made = build.op(
        "llvm.func",
        sym_name=op.symbol_name,
        function_type=type,
        always_inline=control == "Inline",
        no_inline=control == "DontInline",
        passthrough=promise and ir.ArrayAttr((ir.StringAttr(promise),)),
    )
    build.move_blocks(op.regions[0], made.regions[0])


@patterns.lowers("spirv.FunctionCall")
def call(op: Operation, build: LlvmConverter) -> Operation:
    result = build.result_type(op) if op.results else llvm.VOID
    return build.raw_call(result, build.all_converted(op.operands), attributes=op.attributes)


@patterns.lowers("spirv.Return", "spirv.ReturnValue")
def return_(op: Operation, build: LlvmConverter) -> Operation:
    return build.op("llvm.return", build.all_converted(op.operands))


@patterns.lowers("spirv.Branch")
def branch(op: Operation, build: LlvmConverter) -> Operation:
    operands = build.all_converted(op.operands)
    build.convert_block(op.successors[0])
    return build.op("llvm.br", operands, successors=op.successors)


@patterns.lowers("spirv.BranchConditional")
def conditional_branch(op: Operation, build: LlvmConverter) -> Operation:
    operands: dict[str, Sequence[Value]] = {
        "condition": build.all_converted(op.operands[:1]),
        "trueDestOperands": build.all_converted(op.operand_group("trueTargetOperands")),
        "falseDestOperands": build.all_converted(op.operand_group("falseTargetOperands")),
    }
    for block in op.successors:
        build.convert_block(block)
    weights = integer_items(op.attributes["branch_weights"]) if "branch_weights" in op.attributes else None
    return build.op("llvm.cond_br", operands, successors=op.successors, branch_weights=weights)


@patterns.lowers("spirv.mlir.loop", "spirv.mlir.selection")
def construct(op: Operation, build: LlvmConverter) -> Sequence[Value]:
    """Its blocks join those around it. Hints such as `Unroll` and `Flatten` are dropped."""
    if not (blocks := op.regions[0].blocks):
        return ()
    first, merge = blocks[0], blocks[-1].terminator
    if len(blocks) == 2 and len(first.ops) == 1 and first.terminator.successors and not op.results:
        return ()
    require_room_for_blocks(op)
    before, results = build.block, merge.operands
    after = build.split_block(op, hint="after")
    build.move_before(merge)
    build.op("llvm.br", successors=[after])
    build.erase(merge)
    build.move_to_end(before)
    build.inline_block(first, ())
    build.inline_region(op.regions[0], after)
    return results

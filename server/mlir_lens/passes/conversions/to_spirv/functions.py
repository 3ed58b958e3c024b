"""The func dialect."""

from collections.abc import Mapping

from mlir_lens import ir
from mlir_lens.dialects.spirv.attributes import attribute
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()


def converted_signature(op: Operation, build: SpirvConverter) -> ir.FunctionType:
    signature = signature_of(op)
    if len(signature.results) > 1:
        raise Refusal(
            f"a SPIR-V function returns one value at most, and @{op.symbol_name} has {len(signature.results)}"
        )
    return ir.FunctionType(tuple(build.convert_types(signature.inputs)), tuple(build.convert_types(signature.results)))


def move_into_function(
    op: Operation, type: ir.FunctionType, attributes: Mapping[str, Attribute | None], build: SpirvConverter
) -> Operation:
    """A new `spirv.func` with the body of `op`, and with its attributes unless `attributes` say otherwise."""
    for block in op.regions[0].blocks[1:]:
        build.convert_types(block.argument_types)
    function = build.op(
        "spirv.func", attributes={**op.attributes, **attributes}, function_type=type, function_control="None"
    )
    build.move_blocks(op.regions[0], function.regions[0])
    return function


@patterns.lowers("func.func")
def function(op: Operation, build: SpirvConverter) -> None:
    attributes = {}
    if not op.regions[0].blocks and op.parent and op.parent.name == "spirv.module":
        imported = attribute("linkage_type", "Import")
        attributes["linkage_attributes"] = attribute("linkage_attributes", op.attributes["sym_name"], imported)
    for block in move_into_function(op, converted_signature(op, build), attributes, build).regions[0].blocks:
        build.convert_block(block)


@patterns.lowers("func.return")
def leave(op: Operation, build: SpirvConverter) -> Operation:
    if len(op.operands) > 1:
        raise Refusal("a SPIR-V function returns one value at most")
    return build.op("spirv.ReturnValue" if op.operands else "spirv.Return", build.all_converted(op.operands))


@patterns.lowers("func.call")
def call(op: Operation, build: SpirvConverter) -> Operation:
    if len(op.results) > 1:
        raise Refusal("a SPIR-V function returns one value at most")
    arguments, results = [*map(build.passed, op.operands)], build.convert_types(op.result_types)
    return build.op("spirv.FunctionCall", arguments, results, attributes=op.attributes)

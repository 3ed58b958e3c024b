"""Ops that stay what they are in a conversion, while the types that they pass along change."""

from collections.abc import Iterable

from mlir_lens.ir import Operation, Type
from mlir_lens.passes.conversion import Converter
from mlir_lens.passes.patterns import Refusal


def are_converted(build: Converter, types: Iterable[Type]) -> bool:
    try:
        return all(build.convert_type(type) is type for type in types)
    except Refusal:
        return False


def with_converted_types(op: Operation, build: Converter) -> Operation:
    """A pattern."""
    operands, results = build.all_converted(op.operands), build.convert_types(op.result_types)
    blocks = [block for region in op.regions for block in region.blocks]
    for block in blocks:
        build.convert_types(block.argument_types)  # refuses before anything has changed
    twin = build.op(op.name, operands, results, regions=build.take_regions(op), attributes=op.attributes)
    for block in blocks:
        build.convert_block(block)
    return twin

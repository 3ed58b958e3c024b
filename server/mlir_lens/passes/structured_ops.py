"""Makes a `linalg.generic`."""

from collections.abc import Callable, Mapping, Sequence

from mlir_lens import ir
from mlir_lens.dialects.linalg.bodies import element_or_self
from mlir_lens.interfaces.structured import IteratorKind
from mlir_lens.ir import AffineMapAttr, Attribute, Block, Operation, Region, Value
from mlir_lens.passes.builder import Builder

Body = Region | Callable[[Sequence[Value]], Sequence[Value]]
"""A whole region, or a function that builds ops on an element of each operand and returns what to yield."""


def build_generic(
    build: Builder,
    inputs: Sequence[Value],
    inits: Sequence[Value],
    maps: Sequence[AffineMapAttr],
    iterators: Sequence[IteratorKind],
    body: Body,
    attributes: Mapping[str, Attribute] | None = None,
) -> Operation:
    """It has a result for each init that is a tensor."""
    elements = [element_or_self(operand.type) for operand in (*inputs, *inits)]
    op = build.op(
        "linalg.generic",
        {"inputs": inputs, "outputs": inits},
        [init.type for init in inits if isinstance(init.type, ir.TensorType)],
        regions=[body if isinstance(body, Region) else Region([Block(elements)])],
        attributes=attributes,
        indexing_maps=ir.ArrayAttr(tuple(maps)),
        iterator_types=iterator_types(build, iterators),
    )
    if not isinstance(body, Region):
        with build.excursion():
            build.move_to_end(block := op.regions[0].entry)
            build.op("linalg.yield", body(block.arguments))
    return op


def iterator_types(build: Builder, iterators: Sequence[IteratorKind]) -> ir.ArrayAttr:
    return ir.ArrayAttr(tuple(build.context.make("#linalg.iterator_type", [kind.value]) for kind in iterators))

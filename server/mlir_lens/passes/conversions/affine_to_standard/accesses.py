"""The ops that address memory."""

from mlir_lens.dialects.affine.dma import split_operands
from mlir_lens.ir import AffineMapAttr, Operation
from mlir_lens.passes.conversions.affine_to_standard.expressions import expand_map
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.rewriter import Rewriter

patterns = Patterns[Rewriter]()

_TWINS = {
    "affine.load": "memref.load",
    "affine.store": "memref.store",
    "affine.prefetch": "memref.prefetch",
    "affine.vector_load": "vector.load",
    "affine.vector_store": "vector.store",
}


@patterns.lowers(*_TWINS)
def access(op: Operation, build: Rewriter) -> Operation:
    inputs = op.operand_group("indices")
    leading = op.operands[: len(op.operands) - len(inputs)]
    indices = expand_map(build, op.attr("map", AffineMapAttr), inputs)
    hints = {name: op.attributes[name] for name in op.kind.inherent if name != "map" and name in op.attributes}
    return build.op(_TWINS[op.name], [*leading, *indices], op.result_types, attributes=hints)


@patterns.lowers("affine.dma_start", "affine.dma_wait")
def transfer(op: Operation, build: Rewriter) -> Operation:
    accesses, (count, *stride) = split_operands(op)
    *ends, tag = ([each.memref, *expand_map(build, each.map, each.indices)] for each in accesses)
    if op.name == "affine.dma_wait":
        return build.op("memref.dma_wait", [*tag, count])
    return build.op("memref.dma_start", [*ends[0], *ends[1], count, *tag, *stride])

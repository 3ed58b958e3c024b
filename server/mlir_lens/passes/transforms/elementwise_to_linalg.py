"""convert-elementwise-to-linalg"""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.interfaces.structured import IteratorKind
from mlir_lens.ir import AffineMapAttr, Operation, TensorType, Value
from mlir_lens.passes.folding import fold
from mlir_lens.passes.registry import NoOptions, defines_pass
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import dynamic_sizes
from mlir_lens.passes.structured_ops import build_generic
from mlir_lens.syntax.context import context_of

_MAPPABLE = frozenset({"Elementwise", "Scalarizable", "Vectorizable", "Tensorizable"})


@defines_pass("convert-elementwise-to-linalg")
def convert_elementwise_to_linalg(root: Operation, options: NoOptions) -> None:
    """Turn each elementwise op on tensors, such as `arith.addf`, into a `linalg.generic`."""
    build = Rewriter(context_of(root))
    for op in list(root.walk()):
        if _is_on_ranked_tensors(op) and not (fold(op, build) and op.block is None):
            build.start(op)
            build.replace(op, _as_generic(op, build).results)


def _is_on_ranked_tensors(op: Operation) -> bool:
    if op.is_opaque or not op.kind.traits >= _MAPPABLE:
        return False
    shaped = [type for type in op.operand_types if isinstance(type, ir.ShapedType)]
    return bool(shaped) and all(isinstance(type, TensorType) and type.has_rank for type in shaped)


def _as_generic(op: Operation, build: Rewriter) -> Operation:
    tensors = [operand for operand in op.operands if isinstance(operand.type, TensorType)]
    rank = tensors[0].typed(TensorType).rank

    def init(result: Value) -> Value:
        same = next((tensor for tensor in tensors if tensor.type is result.type), None)
        return same or build.value(
            "tensor.empty", result.type, *dynamic_sizes(build, tensors[0], result.typed(TensorType))
        )

    def body(elements: Sequence[Value]) -> Sequence[Value]:
        types = [ir.element_of(type) for type in op.result_types]
        return build.insert(Operation(op.kind, elements[: len(op.operands)], types, op.attributes)).results

    inits = [init(result) for result in op.results]
    maps = [
        AffineMapAttr.identity(rank) if isinstance(operand.type, TensorType) else AffineMapAttr(rank, 0, ())
        for operand in (*op.operands, *inits)
    ]
    return build_generic(build, op.operands, inits, maps, [IteratorKind.PARALLEL] * rank, body)

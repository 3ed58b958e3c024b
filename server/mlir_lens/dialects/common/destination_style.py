"""DestinationStyleOpInterface: ops whose results are new versions of some of their operands."""

from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.ir import Operation
from mlir_lens.ir.hooks import Hook

dialect = Dialect("builtin")

Destinations: Hook[Callable[[Operation], Sequence[int]]] = Hook()
"""The positions of the operands that an op writes into."""


@dialect.verifies_last("DestinationStyleOpInterface")
def has_a_result_for_each_tensor_destination(op: Operation) -> Faults:
    if (destinations := Destinations.of(op.kind)) is None:
        return
    positions, types = destinations(op), op.operand_types
    for at in positions:
        if not isinstance(types[at], ir.TensorType | ir.MemRefType):
            yield f"expected that operand #{at} is a tensor or a memref"
    tensors = [at for at in positions if isinstance(types[at], ir.TensorType)]
    if (count := sum(isinstance(type, ir.TensorType) for type in op.result_types)) != len(tensors):
        wanted = f"the number of output tensors ({len(tensors)})"
        yield f"expected the number of tensor results ({count}) to be equal to {wanted}"
    for at, result in zip(positions, op.result_types, strict=False):
        if at in tensors and result is not types[at]:
            yield f"expected type of operand #{at} ({types[at]!r}) to match type of corresponding result ({result!r})"

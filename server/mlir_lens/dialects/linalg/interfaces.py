"""What may be asked of linalg's ops without knowing their names."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.linalg.named import NAMED
from mlir_lens.dialects.linalg.structured import (
    indexing_maps,
    inputs_of,
    layout_maps,
    loop_count,
    outputs_of,
    shape_of,
)
from mlir_lens.interfaces.structured import IteratorKind, LoopIndex, Structure, Structured
from mlir_lens.ir import Operation
from mlir_lens.ir.affine import Dim

dialect = Dialect("linalg")

dialect.implements(LoopIndex, "linalg.index")(lambda op: op.integer("dim"))


def _iterators(op: Operation) -> tuple[IteratorKind, ...]:
    if op.name == "linalg.generic":
        stated = op.attr("iterator_types", ir.ArrayAttr)
        return tuple(IteratorKind(op.kind.enum_case("iterator_types", each)) for each in stated)
    if op.name == "linalg.elementwise":
        return (IteratorKind.PARALLEL,) * loop_count(op)
    # A matmul's own maps do not change what its loops are.
    maps = layout_maps(op.name) if op.name in NAMED and NAMED[op.name].layouts else indexing_maps(op)
    written = maps[-1].results
    return tuple(
        IteratorKind.PARALLEL if Dim(loop) in written else IteratorKind.REDUCTION for loop in range(loop_count(op))
    )


@dialect.implements(Structured, "LinalgOp")
def structure(op: Operation) -> Structure:
    return Structure(
        inputs_of(op),
        outputs_of(op),
        tuple(indexing_maps(op)),
        tuple(map(shape_of, op.operand_types)),
        _iterators(op),
        op.regions[0].entry,
        NAMED[op.name].loop_names if op.name in NAMED else (),
    )

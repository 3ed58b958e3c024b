"""Trunk wants the result of a reinterpreting cast to state all that is static."""

from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.migrations.instances import carried
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.releases import TRUNK

dialect = Migrations()


@dialect.upgrades("memref.reinterpret_cast", to=TRUNK)
def static_then_cast(op: Operation, step: Step) -> Sequence[Value] | None:
    type = op.result.typed(ir.MemRefType)
    layout = type.layout
    if isinstance(layout, ir.StridedLayoutAttr):
        offset = op.integers("static_offsets")[0]
        layout = ir.StridedLayoutAttr(
            _known(layout.strides, op.integers("static_strides")), *_known([layout.offset], [offset])
        )
    exact = ir.MemRefType(_known(type.shape, op.integers("static_sizes")), type.element, layout, type.memory_space)
    if exact is type:
        return None
    attributes = {name: carried(each, step.context) for name, each in op.attributes.items()}
    view = step.value(op.name, carried(exact, step.context), *op.operands, hint="static", attributes=attributes)
    return [step.value("memref.cast", carried(type, step.context), view)]


def _known(stated: Sequence[int], given: Sequence[int]) -> tuple[int, ...]:
    return tuple(other if each == ir.DYNAMIC else each for each, other in zip(stated, given, strict=True))

"""Instructions that older releases have no op or no syntax for."""

from collections.abc import Sequence

from mlir_lens.ir import Operation, Value
from mlir_lens.passes.folds.constants import number_attribute
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()


@dialect.downgrades("spirv.IsFinite", to=21)
def neither_nan_nor_infinite(op: Operation, step: Step) -> Sequence[Value]:
    tests = [step.value(f"spirv.Is{name}", op.result.type, *op.operands, hint=name.lower()) for name in ("Nan", "Inf")]
    return [step.like("spirv.LogicalNot", step.like("spirv.LogicalOr", *tests, hint="either"))]


@dialect.downgrades("spirv.GL.Exp2", to=20)
def power_of_two(op: Operation, step: Step) -> Sequence[Value]:
    """GLSL defines `Pow` by `Exp2`."""
    two = step.value("spirv.Constant", op.result.type, value=number_attribute(op.result.type, 2), hint="two")
    return [step.like("spirv.GL.Pow", two, *op.operands)]


@dialect.downgrades("spirv.CL.printf", to=19)
def prints_a_value(op: Operation, step: Step) -> None:
    if len(op.operands) == 1:
        raise step.lacks(f"syntax for a '{op.name}' without arguments")

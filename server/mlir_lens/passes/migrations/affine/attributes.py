"""Attributes that MLIR 19 lacks, or does not declare."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step

dialect = Migrations()
dialect.renames_attribute("affine.if", old="condition", new="condition", at=20)


@dialect.upgrades("affine.delinearize_index", to=20)
def basis_has_gaps(op: Operation, step: Step) -> None:
    step.new_attributes["static_basis"] = (ir.DYNAMIC,) * len(op.operand_group("dynamic_basis"))


@dialect.downgrades("affine.delinearize_index", to=19)
def basis_in_operands(op: Operation, step: Step) -> None:
    """The outermost size, which it must have, is not read."""
    given, sizes = iter(op.operand_group("dynamic_basis")), op.integers("static_basis")
    del step.attributes["static_basis"]
    step.operands["dynamic_basis"] = tuple(
        next(given)
        if size == ir.DYNAMIC
        else step.value("arith.constant", ir.INDEX, value=ir.IntegerAttr(size, ir.INDEX), hint="size")
        for size in (1,) * (len(op.results) - len(sizes)) + sizes
    )

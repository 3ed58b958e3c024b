"""Attributes that MLIR 19 lacks, or does not declare."""

from mlir_lens import ir
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.steps import Migrations, Step
from mlir_lens.syntax.context import context_of

dialect = Migrations()
dialect.hints("affine.load", "affine.store", "affine.vector_load", "affine.vector_store", attributes="alignment")
dialect.renames_attribute("affine.if", old="condition", new="condition", at=20)
for _map in ("src_map", "dst_map", "tag_map"):
    dialect.renames_attribute("affine.dma_start", "affine.dma_wait", old=_map, new=_map, at=23)


@dialect.upgrades("affine.dma_start", "affine.dma_wait", to=23)
@dialect.downgrades("affine.dma_start", "affine.dma_wait", to=22)
def one_group(op: Operation, step: Step) -> None:
    step.operands = dict.fromkeys(step.context.kind(op.name).operands.index, op.operands)


@dialect.upgrades("affine.parallel", to=22)
@dialect.downgrades("affine.parallel", to=21)
def reductions_by_keyword(op: Operation, step: Step) -> None:
    """They are the bare numbers of an enum, which MLIR 22 has put in another order."""
    old, new = (each.definition("memref.atomic_rmw") for each in (context_of(op), step.context))
    assert old
    assert new
    keywords = [old.enum_case("kind", each) for each in op.attr("reductions", ir.ArrayAttr)]
    try:
        step.new_attributes["reductions"] = list(map(new.constraints["kind"].attribute_from, keywords))
    except ValueError:
        raise step.lacks(f"'{op.name}' that reduces by {', '.join(keywords)}") from None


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

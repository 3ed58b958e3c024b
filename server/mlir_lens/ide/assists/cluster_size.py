"""Gives a clustered reduction a size, or a stride, that is a constant power of two."""

from collections.abc import Iterator
from functools import partial

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.ide.assists.site import Assist, Site
from mlir_lens.ir import Value
from mlir_lens.text.edits import Edit

_USUAL_SIZE = 4
_LARGEST_SUBGROUP = 128


def offer(site: Site) -> Iterator[Assist]:
    op = site.op
    if op.name == "gpu.subgroup_reduce" and site.complains_of("is not a power of two"):
        what = "size" if site.complains_of("cluster size") else "stride"
        for number in _powers_of_two_near(op.integer(f"cluster_{what}")):
            edits = partial(site.changed, attributes={f"cluster_{what}": number})
            yield site.fix(f"Change the cluster {what} to {number}", edits)
    elif op.kind.dialect == "spirv" and site.complains_of("cluster size operand must"):
        operand = op.optional_operand("cluster_size")
        size = constant_integer(operand) if operand else None
        for number in [_USUAL_SIZE] if size is None else _powers_of_two_near(size):
            yield site.fix(f"Use a cluster size of {number}", partial(_with_constant, site, operand, number))
        if operand is None:
            yield site.fix(
                "Reduce over the whole group", partial(site.changed, attributes={"group_operation": "Reduce"})
            )


def _powers_of_two_near(number: int) -> list[int]:
    below = 1 << min(max(number, 1), _LARGEST_SUBGROUP).bit_length() - 1
    return [below, below * 2] if 0 < number < _LARGEST_SUBGROUP else [below]


def _with_constant(site: Site, operand: Value | None, number: int) -> list[Edit]:
    """A new constant, because the old one may have other uses."""
    size = Value(ir.I32, site.fresh_name("%cluster_size"))
    others = site.op.operands[:-1] if operand else site.op.operands
    return [site.line_before(f"{size.name} = spirv.Constant {number} : i32"), *site.changed([*others, size])]

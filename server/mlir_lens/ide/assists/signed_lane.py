"""Casts the signed lane id, mask or delta of a SPIR-V shuffle to a signless integer."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.ide.assists.site import Assist, Site
from mlir_lens.ir import Value
from mlir_lens.text.edits import Edit

_OPS = ("spirv.GroupNonUniformShuffle", "spirv.GroupNonUniformRotateKHR")


def offer(site: Site) -> Iterator[Assist]:
    if not site.op.name.startswith(_OPS) or not site.complains_of("second operand must be", "operand #1 must be"):
        return
    value, lane, *others = site.op.operands
    if not isinstance(lane.type, ir.IntegerType) or lane.type.sign != "s":
        return
    signless = ir.IntegerType(lane.type.width)

    def edits() -> list[Edit]:
        stem = "%lane" if lane.name[1].isdigit() else lane.name.replace("#", "_")
        cast = Value(signless, site.fresh_name(f"{stem}_{signless}"))
        line = f"{cast.name} = spirv.Bitcast {lane.name} : {lane.type} to {signless}"
        return [site.line_before(line), *site.changed([value, cast, *others])]

    yield site.fix(f"Cast {lane.name} to {signless}", edits)

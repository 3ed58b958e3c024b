"""The hints after the place in `memref.prefetch` and `affine.prefetch`: `, read, locality<3>, data`."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import OpParser, OpState
from mlir_lens.ir import Operation

HINTS = ("isWrite", "localityHint", "isDataCache")


def parse_hints(p: OpParser, op: OpState) -> tuple[str, str]:
    """The two keywords are for `set_keywords`, since MLIR checks them only after the type."""
    p.expect(",")
    direction = p.keyword()
    p.expect(",")
    p.expect_keyword("locality")
    p.expect("<")
    op.attributes["localityHint"] = p.attribute_of_class(ir.IntegerAttr, ir.I32)
    p.expect(">")
    p.expect(",")
    return direction, p.keyword()


def set_keywords(p: OpParser, op: OpState, direction: str, cache: str) -> None:
    if direction not in ("read", "write"):
        raise p.error("rw specifier has to be 'read' or 'write'", op.start)
    if cache not in ("data", "instr"):
        raise p.error("cache type has to be 'data' or 'instr'", op.start)
    op.attributes["isWrite"] = ir.IntegerAttr(direction == "write", ir.I1)
    op.attributes["isDataCache"] = ir.IntegerAttr(cache == "data", ir.I1)


def spell_hints(op: Operation) -> str:
    direction = "write" if op.integer("isWrite") else "read"
    cache = "data" if op.integer("isDataCache") else "instr"
    return f", {direction}, locality<{op.integer('localityHint')}>, {cache}"

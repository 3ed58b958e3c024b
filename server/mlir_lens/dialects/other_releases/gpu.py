"""The gpu ops that MLIR 22 has in another form: `gpu.module` of 19, `gpu.rotate` of 21 and `gpu.barrier` of 23."""

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.ir import Operation

dialect = Dialect("gpu")


@dialect.parses("gpu.module", until=19)
def parse_module(p: OpParser, op: OpState) -> None:
    op.attributes["sym_name"] = ir.StringAttr(p.symbol_name())
    if p.accept("<"):
        op.attributes["offloadingHandler"] = p.attribute()
        p.expect(">")
    if p.at("["):
        op.attributes["targets"] = p.attribute()
    op.attributes.update(p.optional_keyword_dictionary())
    op.regions.append(p.region())


@dialect.prints("gpu.module", until=19)
def print_module(p: Printer, op: Operation) -> None:
    p.write(f" {p.symbol(op.string('sym_name'))}")
    if (handler := op.attributes.get("offloadingHandler")) is not None:
        p.write(f" <{p.show(handler)}>")
    if (targets := op.attributes.get("targets")) is not None:
        p.write(f" {p.show(targets)}")
    p.attributes(op, "sym_name", "offloadingHandler", "targets", keyword=True)
    p.write(" ")
    end = op.regions[0].entry.last
    p.region(op.regions[0], entry_arguments=False, terminators=bool(end and end.attributes))


@dialect.verifies("gpu.rotate", until=21)
def rotates_by_constants(op: Operation) -> Faults:
    for name in ("offset", "width"):
        if (source := op.operand(name).defining_op) is None or source.name != "arith.constant":
            yield f"{name} is not a constant value"
    offset, width = constant_integer(op.operand("offset")), constant_integer(op.operand("width"))
    if offset is None or width is None:
        return
    if width <= 0 or width.bit_count() != 1:
        yield "width must be a power of two"
    if not 0 <= offset < width:
        yield f"offset must be in the range [0, {width})"


@dialect.verifies("gpu.barrier", since=23)
def named_barrier_is_a_workgroups(op: Operation) -> Faults:
    if op.operands and op.enum("scope") != "workgroup":
        yield "named barriers require workgroup scope"

"""`gpu.warp_execute_on_lane_0`: a region that one lane runs, on vectors that all lanes share out."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.ir import Operation, Type, Unknowable

dialect = Dialect("gpu")


@dialect.parses("gpu.warp_execute_on_lane_0")
def parse_warp_region(p: OpParser, op: OpState) -> None:
    p.expect("(")
    op.add(p.use(), ir.INDEX)
    p.expect(")")
    p.expect("[")
    op.attributes["warp_size"] = ir.IntegerAttr(p.integer())
    p.expect("]")
    if p.accept_keyword("args"):
        p.expect("(")
        op.add(p.uses(), p.colon_types())
        p.expect(")")
    op.result_types = p.optional_arrow_types()
    op.regions.append(p.region())
    op.attributes.update(p.optional_dictionary())


@dialect.prints("gpu.warp_execute_on_lane_0")
def print_warp_region(p: Printer, op: Operation) -> None:
    p.write(f"({p.name(op.operand('laneid'))})[{op.integer('warp_size')}]")
    if arguments := op.operand_group("args"):
        p.write(f" args({p.names(arguments)} : {p.shown(argument.type for argument in arguments)})")
    if op.results:
        p.write(f" -> ({p.shown(op.result_types)})")
    p.write(" ")
    p.region(op.regions[0], terminators=bool(op.results))
    p.attributes(op, "warp_size")


def _distribution_faults(whole: Type, share: Type, warp_size: int) -> Faults:
    if whole is share or whole is ir.UNKNOWN:
        return
    if not isinstance(whole, ir.VectorType) or not isinstance(share, ir.VectorType):
        yield "expected vector type for distributed operands."
        return
    if whole.rank != share.rank or whole.element is not share.element:
        yield "expected distributed vectors to have same rank and element type."
    for at, (size, part) in enumerate(zip(whole.shape, share.shape, strict=True)):
        if size % part:
            multiple = f"a multipler of the distributed vector dimension ({part})"
            yield f"expected expanded vector dimension #{at} ({size}) to be {multiple}"
    if whole.element_count != share.element_count * warp_size:
        yield f"incompatible distribution dimensions from {whole!r} to {share!r} with warp size = {warp_size}"


@dialect.verifies("gpu.warp_execute_on_lane_0")
def values_are_shared_out_evenly(op: Operation) -> Faults:
    body, arguments = op.regions[0].entry, op.operand_group("args")
    if len(arguments) != len(body.arguments):
        yield "expected same number op arguments and block arguments."
    if (terminator := body.terminator).name != f"{op.kind.dialect}.yield":
        if op.kind.release >= 23:
            yield "expected body to be terminated with 'gpu.yield'"
        raise Unknowable
    if len(terminator.operands) != len(op.results):
        yield "expected same number of yield operands and return values."
    for whole, share in zip(body.arguments + terminator.operands, arguments + op.results, strict=True):
        yield from _distribution_faults(whole.type, share.type, op.integer("warp_size"))

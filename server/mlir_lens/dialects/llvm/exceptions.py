"""Landing pads, and the ops that lead to and from them."""

from collections.abc import Iterator

from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer, plain
from mlir_lens.dialects.llvm import keywords, types
from mlir_lens.ir import UNKNOWN, Operation, Type, Unknowable

dialect = Dialect("llvm")


@dialect.parses("llvm.landingpad")
def _parse(p: OpParser, op: OpState) -> None:
    keywords.parse_flag(p, op, "cleanup")
    while p.accept("(") and p.optional_keyword(("filter", "catch")):
        op.add(p.use(), p.colon_type())
        p.expect(")")
    op.result_types = [p.colon_type()]


@dialect.prints("llvm.landingpad")
def _print(p: Printer, op: Operation) -> None:
    p.write(" cleanup" * ("cleanup" in op.attributes))
    for clause in op.operands:
        p.write(f" ({'filter' if types.is_array(clause.type) else 'catch'} {p.name(clause)} : {p.show(clause.type)})")
    p.attributes(op, "cleanup")
    p.write(f" : {p.show(op.result.type)}")


@dialect.verifies("llvm.invoke")
def unwinds_to_a_landing_pad(op: Operation) -> Faults:
    block = op.successors[1]
    if block.region is None:
        return
    if (first := block.first) is None:
        yield plain("must have at least one operation in unwind destination")
    elif first.name != "llvm.landingpad":
        yield plain("first operation in unwind destination should be a llvm.landingpad operation")


def _exception_type(op: Operation) -> Type:
    type = op.result.type if op.results else op.operands[0].type
    if type is UNKNOWN:
        raise Unknowable
    return type


def _exception_ops(function: Operation) -> Iterator[Operation]:
    """A landing pad starts its block and a resume ends it, so the ops in between are not read."""
    for block in function.regions[0].blocks:
        for op in (block.first, block.last):
            if op and op.name in ("llvm.landingpad", "llvm.resume") and (op.results or op.operands):
                yield op


@dialect.verifies("llvm.landingpad", "llvm.resume")
def has_its_functions_exception_type(op: Operation) -> Faults:
    function = op.enclosing("llvm.func")
    if function and _exception_type(next(_exception_ops(function), op)) is not _exception_type(op):
        what = "result" if op.results else "input"
        yield plain(f"'{op.name}' should have a consistent {what} type inside a function", at=function)


@dialect.verifies("llvm.landingpad")
def catches_constants(op: Operation) -> Faults:
    if (function := op.enclosing("llvm.func")) and "personality" not in function.attributes:
        yield plain("llvm.landingpad needs to be in a function with a personality")
    if not op.operands and "cleanup" not in op.attributes:
        yield plain("landingpad instruction expects at least one clause or cleanup attribute")
    for at, clause in enumerate(op.operands):
        if types.is_array(clause.type):
            continue
        source = clause.defining_op
        if source and source.name == "llvm.bitcast":
            cast = source.operands[0].defining_op if source.operands else None
            if cast is None or cast.name != "llvm.mlir.addressof":
                note = "global addresses expected as operand to bitcast used in clauses for landingpad"
                yield plain("constant clauses expected", notes=((source, note),))
        elif source is None or source.name not in ("llvm.mlir.zero", "llvm.mlir.addressof"):
            yield plain(f"clause #{at} is not a known constant - null, addressof, bitcast")

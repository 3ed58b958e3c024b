"""The bufferization dialect."""

from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.ir import Operation
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.syntax.grammars.op_parser import Use

dialect = Dialect("bufferization")

dialect.infers("bufferization.dealloc")(lambda op: [ir.I1] * len(op.operand_group("retained")))


def parse_after_sizes(
    p: OpParser, op: OpState, sizes: list[Use], parse_attributes: Callable[[OpParser, OpState], None]
) -> None:
    copied = p.exactly(1, "(") if p.accept_keyword("copy") else []
    hint = []
    if p.accept_keyword("size_hint"):
        p.expect("=")
        hint.append(p.use())
    parse_attributes(p, op)
    op.result_types = [type := p.colon_type()]
    op.add(sizes, ir.INDEX)
    op.add(copied, type)
    op.add(hint, ir.INDEX)
    op.set_segments(len(sizes), len(copied), len(hint))


def print_alloc_tensor(p: Printer, op: Operation, print_attributes: Callable[[Printer, Operation], None]) -> None:
    p.write(f"({p.names(op.operand_group('dynamic_sizes'))})")
    if copied := op.optional_operand("copy"):
        p.write(f" copy({p.name(copied)})")
    if hint := op.optional_operand("size_hint"):
        p.write(f" size_hint={p.name(hint)}")
    print_attributes(p, op)
    p.write(f" : {p.show(op.result.type)}")


@dialect.parses("bufferization.alloc_tensor")
def parse_with_dictionary(p: OpParser, op: OpState) -> None:
    p.expect("(")
    sizes = p.uses()
    p.expect(")")
    parse_after_sizes(p, op, sizes, lambda p, op: op.attributes.update(p.optional_dictionary()))


@dialect.prints("bufferization.alloc_tensor")
def print_with_dictionary(p: Printer, op: Operation) -> None:
    print_alloc_tensor(p, op, lambda p, op: p.attributes(op, OPERAND_SEGMENTS))

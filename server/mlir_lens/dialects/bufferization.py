"""The bufferization dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.ir import Operation
from mlir_lens.ir.kinds import OPERAND_SEGMENTS

dialect = Dialect("bufferization")

dialect.infers("bufferization.dealloc")(lambda op: [ir.I1] * len(op.operand_group("retained")))


@dialect.parses("bufferization.alloc_tensor")
def parse_alloc_tensor(p: OpParser, op: OpState) -> None:
    p.expect("(")
    sizes = p.uses()
    p.expect(")")
    copied = p.exactly(1, "(") if p.accept_keyword("copy") else []
    hint = []
    if p.accept_keyword("size_hint"):
        p.expect("=")
        hint.append(p.use())
    op.attributes.update(p.optional_dictionary())
    op.result_types = [type := p.colon_type()]
    op.add(sizes, ir.INDEX)
    op.add(copied, type)
    op.add(hint, ir.INDEX)
    op.set_segments(len(sizes), len(copied), len(hint))


@dialect.prints("bufferization.alloc_tensor")
def print_alloc_tensor(p: Printer, op: Operation) -> None:
    p.write(f"({p.names(op.operand_group('dynamic_sizes'))})")
    if copied := op.optional_operand("copy"):
        p.write(f" copy({p.name(copied)})")
    if hint := op.optional_operand("size_hint"):
        p.write(f" size_hint={p.name(hint)}")
    p.attributes(op, OPERAND_SEGMENTS)
    p.write(f" : {p.show(op.result.type)}")

"""How the bufferization dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK
from mlir_lens.syntax.formats.generic_form import set_properties

dialect = Dialect("bufferization", since=TRUNK)


@dialect.defines("bufferization")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.ops("alloc_tensor").constrain("result", edit.constraint_of("to_tensor", "result"))


@dialect.parses("bufferization.alloc_tensor")
def parse_alloc_tensor(p: OpParser, op: OpState) -> None:
    sizes = p.uses("(")
    copied = p.exactly(1, "(") if p.accept_keyword("copy") else []
    hint = []
    if p.accept_keyword("size_hint"):
        p.expect("=")
        hint.append(p.use())
    if p.accept("<"):
        set_properties(p, op, properties := p.attribute_of_class(ir.DictionaryAttr))
        p.expect(">")
        if unknown := next((name for name, _ in properties.entries if name not in op.kind.inherent), None):
            problem = f"unknown key '\"{unknown}\"' when parsing properties dictionary"
            raise p.plain_error(f"invalid properties {properties} for op {op.kind.name}: {problem}", op.start)
    op.read_attributes(refused=["memory_space"])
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
    if (space := op.attributes.get("memory_space")) is not None:
        p.write(f" <{{memory_space = {p.show(space)}}}>")
    p.attributes(op, *op.kind.inherent)
    p.write(f" : {p.show(op.result.type)}")

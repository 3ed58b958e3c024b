"""How the bufferization dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.bufferization import parse_after_sizes, print_alloc_tensor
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


def _parse_properties(p: OpParser, op: OpState) -> None:
    if p.accept("<"):
        set_properties(p, op, properties := p.attribute_of_class(ir.DictionaryAttr))
        p.expect(">")
        if unknown := next((name for name, _ in properties.entries if name not in op.kind.inherent), None):
            problem = f"unknown key '\"{unknown}\"' when parsing properties dictionary"
            raise p.plain_error(f"invalid properties {properties} for op {op.kind.name}: {problem}", op.start)
    op.read_attributes(refused=["memory_space"])


def _print_properties(p: Printer, op: Operation) -> None:
    if (space := op.attributes.get("memory_space")) is not None:
        p.write(f" <{{memory_space = {p.show(space)}}}>")
    p.attributes(op, *op.kind.inherent)


@dialect.parses("bufferization.alloc_tensor")
def parse_with_properties(p: OpParser, op: OpState) -> None:
    parse_after_sizes(p, op, p.uses("("), _parse_properties)


@dialect.prints("bufferization.alloc_tensor")
def print_with_properties(p: Printer, op: Operation) -> None:
    print_alloc_tensor(p, op, _print_properties)

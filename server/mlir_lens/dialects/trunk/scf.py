"""How the scf dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, OpParser, OpState, Printer
from mlir_lens.dialects.trunk.constraints import (
    FLAG,
)
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.dialects.trunk.wrapping import parse_the_rest, print_the_rest
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK

dialect = Dialect("scf", since=TRUNK)

_UNSIGNED = "unsignedCmp"


@dialect.defines("scf")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.ops("parallel").attribute(_UNSIGNED, FLAG)


@dialect.parses("scf.parallel")
def parse_parallel(p: OpParser, op: OpState) -> None:
    if p.accept_keyword("unsigned"):
        op.attributes[_UNSIGNED] = ir.UNIT
    parse_the_rest(p, op)


@dialect.prints("scf.parallel")
def print_parallel(p: Printer, op: Operation) -> None:
    p.write(" unsigned" * (_UNSIGNED in op.attributes))
    print_the_rest(p, op, _UNSIGNED)

"""How the tensor dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.ir import Operation
from mlir_lens.releases import TRUNK

dialect = Dialect("tensor", since=TRUNK)


@dialect.defines("tensor")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()


@dialect.verifies("tensor.pad")
def only_grows(op: Operation) -> Faults:
    for amount in (*op.integers("static_low"), *op.integers("static_high")):
        if amount < 0 and amount != ir.DYNAMIC:
            yield f"padding must be non-negative, got {amount}"

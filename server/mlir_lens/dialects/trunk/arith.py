"""How the arith dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.editing import Edits, summarize
from mlir_lens.releases import TRUNK

dialect = Dialect("arith", since=TRUNK)


@dialect.defines("arith")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.new("maximumnumf minimumnumf", like="maxnumf")


summarize(
    dialect,
    {
        "maximumnumf": "Gives the larger of two floats. A NaN operand is ignored, and +0 is larger than -0.",
        "minimumnumf": "Gives the smaller of two floats. A NaN operand is ignored, and -0 is smaller than +0.",
    },
)

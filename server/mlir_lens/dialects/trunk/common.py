"""The dialects that differ in trunk only by refusing their ops' own attributes in the dictionary."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.releases import TRUNK

dialect = Dialect("builtin", since=TRUNK)


@dialect.defines("complex", "ub")
def define(facts: DialectFacts) -> None:
    Edits(facts).make_strict()

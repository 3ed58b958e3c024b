"""How the affine dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.constraints import ALIGNMENT
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.releases import TRUNK

dialect = Dialect("affine", since=TRUNK)


@dialect.defines("affine")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.ops("load store vector_load vector_store").attribute("alignment", ALIGNMENT)

"""How the builtin dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.constraints import TARGET_DESCRIPTION
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.releases import TRUNK

dialect = Dialect("builtin", since=TRUNK)


@dialect.defines("builtin")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.ops("module").attribute("dlti", TARGET_DESCRIPTION).write("prop-dict")

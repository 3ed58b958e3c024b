"""How the memref dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.releases import TRUNK

dialect = Dialect("memref", since=TRUNK)


@dialect.defines("memref")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.ops("alloc alloca realloc global").write("(alignment = $alignment^)?")
    hints = "alignment `(` $alignment `)` | nontemporal `(` $nontemporal `)`"
    edit.ops("load").write(f"oilist({hints} | invariant `(` $invariant `)`)")
    edit.ops("store").write(f"oilist({hints})")

"""How the vector dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.constraints import FAST_MATH
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.releases import TRUNK

dialect = Dialect("vector", since=TRUNK)


@dialect.defines("vector")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.add_cases("CombiningKind", minimumnumf=13, maximumnumf=14)
    edit.ops("load store").write("oilist(alignment = $alignment | nontemporal = $nontemporal)")
    edit.ops("compressstore expandload gather maskedload maskedstore scatter").write("(alignment = $alignment^)?")
    edit.ops("extract_strided_slice").write("offsets = $offsets, sizes = $sizes, strides = $strides")
    edit.ops("insert_strided_slice").write("offsets = $offsets, strides = $strides")
    edit.ops("scan").write("reduction_dim = $reduction_dim, inclusive = $inclusive")
    edit.ops("multi_reduction").attribute("fastmath", FAST_MATH, "none").write("(fastmath `` $fastmath^)?")

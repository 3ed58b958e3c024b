"""How the nvgpu dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.releases import TRUNK

dialect = Dialect("nvgpu", since=TRUNK)


@dialect.defines("nvgpu")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.bracket_enums("nvgpu")
    edit.ops("rcp extf truncf").write("prop-dict")
    edit.ops("device_async_copy").write("(bypassL1 $bypassL1^)?")
    edit.ops("device_async_wait").write("(numGroups = $numGroups^)?")
    edit.ops("ldmatrix").write("numTiles = $numTiles transpose = $transpose")
    edit.ops("mma.sync mma.sp.sync").write("mmaShape = $mmaShape")
    edit.ops("mma.sp.sync").write("(sparsitySelector = $sparsitySelector^)?")
    edit.ops("mma.sync mma.sp.sync").write("(tf32Enabled $tf32Enabled^)?")
    edit.ops("warpgroup.mma").write("(waitGroup = $waitGroup^)? (transposeA $transposeA^)? (transposeB $transposeB^)?")

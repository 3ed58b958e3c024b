"""How the amdgpu dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.releases import TRUNK

dialect = Dialect("amdgpu", since=TRUNK)


@dialect.defines("amdgpu")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.bracket_enums("amdgpu")
    edit.ops("sched_barrier").replace("$opts", "enum($opts)")
    edit.ops("dpp").write(_clauses("row_mask bank_mask bound_ctrl"))
    edit.ops("permlane_swap").write(_clauses("fetch_inactive bound_ctrl"))
    edit.ops("permlane_var").write(_clauses("cross fetch_inactive bound_ctrl"))

    buffers = edit.leaving_out("boundsCheck").write("boundsCheck `(` $boundsCheck `)`")
    buffers.replace("(sgprOffset $sgprOffset^)?", _clauses("indexOffset sgprOffset"))

    mfma = edit.ops("mfma").attribute("blgp", edit.constraint_of("mfma", "blgp"), "none")
    mfma.replace("blgp = $blgp", "").write(
        _clauses("abid blgp cbsz", "reducePrecision negateA negateB negateC").replace("$blgp", "enum($blgp)")
    )
    shape = "custom<MNKDimensionList>($m, $n, $k)"
    mfma.replace(shape, f"(blocks `(` $blocks^ `)`)? {shape}")
    edit.ops("sparse_mfma").write(_clauses("abid cbsz"))
    edit.ops("wmma").write(_clauses("subwordOffset", "unsignedA unsignedB clamp"))
    edit.ops("sparse_wmma").write(_clauses("", "unsignedA unsignedB reuseA reuseB clamp wave64"))
    edit.ops("scaled_wmma").write("a_first_scale_lane = $a_first_scale_lane b_first_scale_lane = $b_first_scale_lane")
    edit.ops("dot").write(_clauses("", "unsignedA unsignedB clamp"))


def _clauses(valued: str, flags: str = "") -> str:
    """`name(value)` for each of the first, and `name` for each flag, in any order."""
    clauses = [f"{name} `(` ${name} `)`" for name in valued.split()] + [f"{name} ${name}" for name in flags.split()]
    return f"oilist({' | '.join(clauses)})"

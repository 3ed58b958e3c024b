"""MLIR 21 holds the `boundsCheck` of a buffer cast as a plain boolean property."""

from mlir_lens.catalog.schema import Constraint, DialectFacts, new_slot
from mlir_lens.dialects.dialect import Dialect

dialect = Dialect("amdgpu", since=21, until=21)


@dialect.defines("amdgpu")
def spell_the_boolean(facts: DialectFacts) -> None:
    cast = facts["ops"]["fat_raw_buffer_cast"]
    boolean = Constraint(summary="boolean", test=["isa", "$self", "BoolAttr"], storage="BoolAttr")
    slot = next(slot for slot in cast["attributes"] if slot["name"] == "boundsCheck")
    slot["constraint"] = new_slot(facts, "boundsCheck", boolean)["constraint"]

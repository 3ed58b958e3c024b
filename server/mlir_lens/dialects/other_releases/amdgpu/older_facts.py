"""What the definitions of MLIR 19 and 21 say in ways of their own."""

from mlir_lens import ir
from mlir_lens.catalog.schema import Constraint, DialectFacts, new_slot
from mlir_lens.dialects.dialect import Dialect

dialect = Dialect("amdgpu", until=21)

dialect.term_function("is_float8_e5_m2_fnuz")(lambda type: type is ir.FloatType("f8E5M2FNUZ"))
dialect.term_function("is_float8_e4_m3_fnuz")(lambda type: type is ir.FloatType("f8E4M3FNUZ"))


@dialect.defines("amdgpu", since=21)
def read_the_boolean_property_as_an_attribute(facts: DialectFacts) -> None:
    cast = facts["ops"]["fat_raw_buffer_cast"]
    boolean = Constraint(summary="boolean", test=["isa", "$self", "BoolAttr"], storage="BoolAttr", builds=["i1_type"])
    slot = next(slot for slot in cast["attributes"] if slot["name"] == "boundsCheck")
    slot["constraint"] = new_slot(facts, "boundsCheck", boolean)["constraint"]

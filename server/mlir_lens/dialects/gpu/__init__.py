"""The gpu dialect."""

from mlir_lens.catalog.schema import Constraint, DialectFacts, OpFacts, new_slot
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.gpu import types

dialect = Dialect("gpu")


@dialect.defines("gpu")
def add_types_and_ballot(facts: DialectFacts) -> None:
    """`gpu.ballot` is newer than MLIR 22, so the catalog does not have it."""
    bit = Constraint(summary="1-bit signless integer", test=["is_signless_integer", "$self", 1], builds=["i1_type"])
    mask = Constraint(summary="signless integer", test=["is_signless_integer", "$self"])
    facts["types"].update(types.TYPES)
    facts["ops"]["ballot"] = OpFacts(
        operands=[new_slot(facts, "predicate", bit)],
        results=[new_slot(facts, "result", mask)],
        syntax=["$predicate", ["attr-dict"], ":", ["type", "$result"]],
    )

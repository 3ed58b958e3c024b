"""The gpu dialect."""

from mlir_lens.catalog.schema import Constraint, DialectFacts, OpFacts, ValueSlot
from mlir_lens.dialects.gpu import (
    async_tokens,
    binaries,
    functions,
    group_ops,
    ids,
    launch,
    launch_func,
    memory,
    types,
    warp_regions,
)
from mlir_lens.syntax.hooks import extends

__all__ = [
    "async_tokens",
    "binaries",
    "functions",
    "group_ops",
    "ids",
    "launch",
    "launch_func",
    "memory",
    "types",
    "warp_regions",
]


@extends("gpu")
def add_types_and_ballot(facts: DialectFacts) -> None:
    """`gpu.ballot` is newer than MLIR 22, so the catalog does not have it."""

    def slot(name: str, constraint: Constraint) -> ValueSlot:
        facts["constraints"].append(constraint)
        return ValueSlot(name=name, constraint=len(facts["constraints"]) - 1)

    bit = Constraint(summary="1-bit signless integer", test=["is_signless_integer", "$self", 1], builds=["i1_type"])
    mask = Constraint(summary="signless integer", test=["is_signless_integer", "$self"])
    facts["types"].update(types.TYPES)
    facts["ops"]["ballot"] = OpFacts(
        operands=[slot("predicate", bit)],
        results=[slot("result", mask)],
        syntax=["$predicate", ["attr-dict"], ":", ["type", "$result"]],
    )

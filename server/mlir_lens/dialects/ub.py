"""The ub dialect."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.common.interfaces import declared_only
from mlir_lens.syntax.hooks import extends

declared_only("ub.PoisonAttrInterface")


@extends("ub")
def default_to_plain_poison(facts: DialectFacts) -> None:
    facts["ops"]["poison"]["attributes"][0]["default"] = ["make", "#ub.poison"]

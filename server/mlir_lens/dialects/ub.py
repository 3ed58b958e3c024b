"""The ub dialect."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.catalog.terms import class_test
from mlir_lens.syntax.hooks import extends


@extends("ub")
def default_to_plain_poison(facts: DialectFacts) -> None:
    facts["ops"]["poison"]["attributes"][0]["default"] = ["make", "#ub.poison"]


@class_test("ub.PoisonAttrInterface")
def only_as_declared(attribute: ir.Attribute) -> bool:
    """Asked only of attributes whose definitions do not list the interface."""
    if isinstance(attribute, ir.OpaqueAttr):
        raise ir.Unknowable
    return False

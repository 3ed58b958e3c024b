"""Attribute interfaces that no builtin attribute has."""

from mlir_lens import ir
from mlir_lens.catalog.terms import class_test


def declared_only(*interfaces: str) -> None:
    """An attribute has these only where its definition lists them."""
    for interface in interfaces:
        class_test(interface)(_without_listing_it)


def _without_listing_it(attribute: ir.Attribute) -> bool:
    if isinstance(attribute, ir.OpaqueAttr):
        raise ir.Unknowable
    return False

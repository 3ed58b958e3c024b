"""Attribute interfaces that no builtin attribute has: an attribute has one only where its definition lists it."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect

dialect = Dialect("builtin")

MAPPING, MASKING = "DeviceMappingAttrInterface", "DeviceMaskingAttrInterface"


@dialect.class_test(MAPPING, MASKING, "ub.PoisonAttrInterface")
def without_listing_it(attribute: ir.Attribute) -> bool:
    if isinstance(attribute, ir.OpaqueAttr):
        raise ir.Unknowable
    return False

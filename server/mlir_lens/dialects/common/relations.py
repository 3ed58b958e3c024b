"""For `defines` hooks: the relations between an op's types that TableGen holds only as C++."""

from mlir_lens import ir
from mlir_lens.catalog.schema import OpFacts, Relation, Term
from mlir_lens.dialects.dialect import Dialect

dialect = Dialect("builtin")

MOST_ELEMENTS = 1 << 20
"""A larger type is not spelled out as one value for each element."""


def relation_about(op: OpFacts, words: str) -> Relation:
    """The one whose summary has these words."""
    return next(relation for relation in op["relations"] if words in relation["summary"])


def derive(relation: Relation, source: str, target: str, function: str) -> None:
    """Make it say that the types of `target` are what a term function gives for the type of `source`."""
    test: Term = ["==", [function, f"${source}"], f"${target}"]
    relation.update({"source": source, "target": target, "transform": [function, "$self"], "test": test})


def type_of_each_element(type: ir.ShapedType) -> tuple[ir.Type, ...]:
    if not type.has_static_shape or type.element_count > MOST_ELEMENTS:
        raise ir.Unknowable
    return (type.element,) * type.element_count


dialect.term_function("type_of_each_element")(type_of_each_element)

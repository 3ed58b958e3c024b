"""Takes out of a project's facts what only its C++ could tell.

A function of the project's may share its name with one that an upstream dialect defines for its own terms, so just
the functions on builtin types and attributes count as defined.
"""

from collections.abc import Mapping
from typing import Any

from mlir_lens.catalog.importer.predicates import UNCHECKED
from mlir_lens.catalog.schema import DialectFacts, Term
from mlir_lens.catalog.terms import is_builtin
from mlir_lens.catalog.vocabulary import CLASS_TESTS

_TERM_FIELDS = ("test", "builds", "transform", "default")


def prune(dialects: Mapping[str, DialectFacts]) -> None:
    attrs_and_types = [
        definition
        for facts in dialects.values()
        for definition in (*facts["types"].values(), *facts["attributes"].values())
    ]
    parameters = [parameter for definition in attrs_and_types for parameter in definition.get("parameters", ())]
    getters = {parameter["name"].replace("_", "").lower() for parameter in parameters}

    def pruned(term: Term) -> Term:
        if not isinstance(term, list):
            return term
        is_known = is_builtin(term[0]) or term[0].replace("_", "") in getters
        return [term[0], *map(pruned, term[1:])] if is_known else UNCHECKED

    holders: list[Any] = [constraint for facts in dialects.values() for constraint in facts["constraints"]]
    for op in (op for facts in dialects.values() for op in facts["ops"].values()):
        holders += (*op.get("relations", ()), *op.get("attributes", ()))
    for holder in holders:
        holder.update({key: pruned(holder[key]) for key in _TERM_FIELDS if key in holder})
    for parameter in (each for each in parameters if each["kind"] in ("type", "attribute")):
        class_name = parameter["of"]
        # The importer goes by the name's ending, but such a class may be anything, with a parser of its own.
        if class_name[0] not in "!#" and class_name not in CLASS_TESTS and not class_name.endswith("Interface"):
            parameter["kind"] = "custom"

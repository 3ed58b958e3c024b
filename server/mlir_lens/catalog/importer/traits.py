"""Flattens a definition's list of traits."""

from collections.abc import Iterator

from mlir_lens.catalog.importer.records import Record


def flatten(traits: list[Record]) -> Iterator[Record]:
    """In the order in which they are verified: an interface's bases come before it."""
    for trait in traits:
        if trait.is_a("TraitList"):
            yield from flatten(trait["traits"])
        else:
            yield from flatten(trait["baseInterfaces"] or [])
            yield trait

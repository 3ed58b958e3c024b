"""What upstream's dialects need beyond their definitions: one module or package each, imported on first use."""

import importlib
import importlib.util
from functools import cache

from mlir_lens.catalog import store
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.common import hookless as hookless  # registers its messages
from mlir_lens.syntax.context import Context


def load_facts(name: str) -> DialectFacts:
    if importlib.util.find_spec(f"{__name__}.{name}"):
        importlib.import_module(f"{__name__}.{name}")
    return store.load_dialect(name)


@cache
def upstream() -> Context:
    """The dialects of mlir-opt 22."""
    return Context(store.dialect_names(), load_facts)

"""What upstream's dialects need beyond their definitions: one module or package each, imported on first use."""

from functools import cache

from mlir_lens.catalog import store
from mlir_lens.ir.hooks import Answers, in_package
from mlir_lens.syntax.context import Context, Release

_load = in_package(__name__)


@cache
def _answers(name: str) -> Answers:
    return Answers(*_load("common"), *(_load(name) if name in store.dialect_names() else ()))


MLIR_22 = Release(store.dialect_names(), store.load_dialect, _answers)


def upstream() -> Context:
    """The dialects of mlir-opt 22, and no other."""
    return MLIR_22.context

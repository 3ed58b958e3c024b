"""The pdl dialect."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect

dialect = Dialect("pdl")


@dialect.defines("pdl")
def set_default_dialect(facts: DialectFacts) -> None:
    for name in ("pattern", "rewrite"):
        facts["ops"][name]["default_dialect"] = "pdl"

"""The ub dialect."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.interfaces.loops import Leaves, Leaving

dialect = Dialect("ub")
dialect.implements(Leaves, "ub.unreachable")(Leaving.TRAP)


@dialect.defines("ub")
def default_to_plain_poison(facts: DialectFacts) -> None:
    facts["ops"]["poison"]["attributes"][0]["default"] = ["make", "#ub.poison"]

"""Dialects from outside the package, for tests of what a context may be given."""

from mlir_lens.catalog.schema import Constraint, OpFacts, new_slot
from mlir_lens.dialects import upstream
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.syntax.context import Context

ANY = Constraint(summary="any type", test=True)


def toy_dialect(name="toy", **ops):
    """Each op is a dict of its `operands` and `results` (names, or names with constraints) and other `OpFacts`.

    Unless it has a `syntax`, it is written in the generic form.
    """
    dialect = Dialect(name)

    @dialect.defines(name)
    def define(facts):
        for mnemonic, op in ops.items():
            facts["ops"][mnemonic] = OpFacts(**op)
            for kind in op.keys() & {"operands", "results", "regions"}:
                parts = op[kind] if isinstance(op[kind], dict) else dict.fromkeys(op[kind], ANY)
                facts["ops"][mnemonic][kind] = [new_slot(facts, *part) for part in parts.items()]

    return dialect


def context_with(*dialects):
    return Context(upstream().release, extra=dialects)

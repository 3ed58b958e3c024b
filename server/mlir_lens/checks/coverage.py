"""Whether we would find every error that mlir-opt can find in an op, going by the definitions and the rules."""

from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.ir import Operation
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.verifier.rules import ChildRule, LastRule, Rule


def _has_rules(dialect: LoadedDialect, name: str) -> bool:
    return any(dialect.answers(hook, name) for hook in (Rule, LastRule, ChildRule))


@memoized(256)
def is_dialect_covered(context: Context, name: str) -> bool:
    """The definitions do not say which types, attributes and interfaces have rules in C++, so this goes by the ops."""
    if (dialect := context.load(name)) is None:
        return False
    needy = [f"{name}.{op}" for op, facts in dialect.facts["ops"].items() if facts.get("handwritten_rules")]
    return not needy or any(_has_rules(dialect, each) for each in needy)


def is_fully_checked(op: Operation) -> bool:
    kind = op.kind
    if not isinstance(kind, OpDefinition) or not is_dialect_covered(kind.context, kind.dialect):
        return False
    if (kind.has_custom_form and kind.parser is None) or (
        kind.facts.get("handwritten_rules") and not _has_rules(kind.loaded_dialect, op.name)
    ):
        return False
    tests = [*(each.facts.get("test") for each in kind.constraints.values()), kind.facts.get("relations")]
    return "['unchecked']" not in repr(tests)

"""How much of a dialect's definition is checked, and why the rest is not."""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.schema import Term, attrs_and_types_of
from mlir_lens.catalog.terms import TermFunction, is_builtin
from mlir_lens.syntax.context import Context, OpDefinition


class Coverage(NamedTuple):
    ops: int
    attrs_and_types: int
    constraints: int
    unread_ops: list[str]
    """Their custom form needs C++."""
    unread_attrs_and_types: list[str]
    unchecked_constraints: list[str]
    """Each as `op: summary`. Some part of it needs C++."""
    unverified_ops: list[str]
    """Those of the project that have a verifier in C++."""


def _is_understood(term: Term, getters: set[str], dialect: LoadedDialect) -> bool:
    if not isinstance(term, list):
        return True
    is_known = is_builtin(term[0]) or term[0].replace("_", "") in getters or bool(dialect.hook(TermFunction, term[0]))
    return is_known and all(_is_understood(part, getters, dialect) for part in term[1:])


def _constraints(op: OpDefinition) -> Iterator[tuple[str, Term]]:
    yield from ((name, constraint.facts.get("test", True)) for name, constraint in op.constraints.items())
    yield from ((relation["summary"], relation["test"]) for relation in op.facts.get("relations", ()))


def coverage_of(context: Context, name: str) -> Coverage:
    dialect = context.load(name)
    assert dialect
    ops = [op for each in dialect.op_names if (op := context.definition(each))]
    attrs_and_types = [
        definition for each in attrs_and_types_of(name, dialect.facts) if (definition := context.attr_or_type_def(each))
    ]
    getters = {each.replace("_", "").lower() for definition in attrs_and_types for each in definition.parameter_names}
    constraints = [(f"{op.name}: {what}", test) for op in ops for what, test in _constraints(op)]
    return Coverage(
        len(ops),
        len(attrs_and_types),
        len(constraints),
        [op.name for op in ops if op.has_custom_form and op.parser is None],
        [definition.full_name for definition in attrs_and_types if not definition.is_readable],
        [what for what, test in constraints if not _is_understood(test, getters, dialect)],
        [op.name for op in ops if "handwritten_rules" in op.facts and not op.hook_name],
    )

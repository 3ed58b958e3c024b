"""The builtin dialect."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Fault, Faults
from mlir_lens.ir import Operation
from mlir_lens.text.diagnostics import Severity

dialect = Dialect("builtin")

_SYMBOL_ATTRIBUTES = ("sym_name", "sym_visibility")


@dialect.verifies("builtin.module")
def attributes_belong_to_dialects(op: Operation) -> Faults:
    for name in sorted(op.attributes):
        if "." not in name and name not in _SYMBOL_ATTRIBUTES:
            yield f"can only contain attributes with dialect-prefixed names, found: '{name}'"


@dialect.advises("builtin.module")
def has_one_data_layout(op: Operation) -> Faults:
    layouts = [name for name, value in sorted(op.attributes.items()) if ir.is_dialect_attr(value, "dlti.dl_spec")]
    if len(layouts) > 1:
        notes = tuple((None, f"'{name}' is a data layout attribute") for name in layouts[:2])
        # mlir-opt prints this as an error, and then goes on and succeeds.
        yield Fault(
            "expects at most one data layout attribute", notes=notes, severity=Severity.WARNING, code="two-data-layouts"
        )


@dialect.verifies("builtin.unrealized_conversion_cast")
def gives_a_result(op: Operation) -> Faults:
    if not op.results:
        yield "expected at least one result for cast operation"

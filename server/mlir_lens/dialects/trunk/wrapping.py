"""For hand-written syntax that is the newest release's with something before it."""

from mlir_lens import dialects
from mlir_lens.dialects.dialect import OpParser, OpState, Printer
from mlir_lens.ir import Operation
from mlir_lens.releases import NUMBERED


def parse_the_rest(p: OpParser, op: OpState) -> None:
    definition = dialects.upstream(NUMBERED[-1]).definition(op.kind.name)
    if definition is None or definition.parser is None:
        raise p.unreadable()
    definition.parser(p, op)


def print_the_rest(p: Printer, op: Operation, *written: str) -> None:
    """`written` are the attributes that must not appear again."""
    definition = dialects.upstream(NUMBERED[-1]).definition(op.name)
    assert definition and definition.printer
    attributes = op.attributes
    op.attributes = {name: value for name, value in attributes.items() if name not in written}
    try:
        definition.printer(p, op)
    finally:
        op.attributes = attributes

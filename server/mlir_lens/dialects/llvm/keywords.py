"""The optional keywords before a symbol or a callee, each of which stands for an enum attribute."""

from collections.abc import Mapping

from mlir_lens import ir
from mlir_lens.dialects.dialect import OpParser, OpState, Printer
from mlir_lens.dialects.llvm import pixel_shaders
from mlir_lens.ir import Attribute, Operation
from mlir_lens.syntax.context import OpDefinition

_DEFAULTS = {"linkage": "external", "visibility_": "", "unnamed_addr": "", "CConv": "ccc", "TailCallKind": "none"}


def parse_keywords(p: OpParser, op: OpState, *names: str) -> None:
    """Each attribute is set, to its default where the keyword is absent."""
    assert isinstance(op.kind, OpDefinition)
    for name in names:
        constraint = op.kind.constraints[name]
        assert constraint.enum
        is_unknown = p.context.is_named and p.peek_keyword() == pixel_shaders.CONVENTION
        keyword = None if is_unknown else p.optional_keyword(constraint.enum.cases)
        op.attributes[name] = constraint.attribute_from(keyword or _DEFAULTS[name])


def print_keywords(p: Printer, op: Operation, *names: str) -> None:
    for name in names:
        if (keyword := op.enum(name)) and keyword != _DEFAULTS[name]:
            p.write(f" {keyword}")


def parse_flag(p: OpParser, op: OpState, keyword: str, name: str = "") -> None:
    if p.accept_keyword(keyword):
        op.attributes[name or keyword] = ir.UNIT


def parse_comdat(p: OpParser, op: OpState) -> None:
    if p.accept_keyword("comdat"):
        p.expect("(")
        op.attributes["comdat"] = p.attribute_of_class(ir.SymbolRefAttr)
        p.expect(")")


def print_comdat(p: Printer, op: Operation) -> None:
    if "comdat" in op.attributes:
        p.write(f" comdat({p.show(op.attributes['comdat'])})")


def add_attributes(p: OpParser, op: OpState, written: Mapping[str, Attribute]) -> None:
    """Those of the op's dictionary, which may not repeat what its syntax has set.

    Unlike `OpState.read_attributes`, this leaves their constraints to the verifier.
    """
    if repeated := sorted(written.keys() & op.attributes.keys()):
        raise p.error(f"attribute '{repeated[0]}' occurs more than once in the attribute list", op.start)
    assert isinstance(op.kind, OpDefinition)
    for name, value in written.items():
        # MLIR drops, without a word, an op's own attribute that is of the wrong class.
        if name not in op.kind.attribute_slots or op.kind.constraints[name].is_of_class(value):
            op.attributes[name] = value

"""Types and attributes as formats write them: without the name that the definition already gives."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mlir_lens import ir
from mlir_lens.ir import Attribute, Interned, Show, Type
from mlir_lens.ir.attributes import spell_scalar
from mlir_lens.syntax.grammars.attribute_grammar import parse_array_element

if TYPE_CHECKING:
    from mlir_lens.syntax.grammars.reader import Reader


def parse_dense_array(p: Reader, element: Type) -> ir.DenseArrayAttr:
    """`[1, 2]`"""

    def item() -> int:
        is_integer = isinstance(element, ir.IntegerType) and element is not ir.I1
        if is_integer and not (p.at("-") or p.text[p.pos : p.pos + 1].isdigit()):
            raise p.error("expected integer value")
        return parse_array_element(p, element)

    return ir.DenseArrayAttr(element, tuple(p.bracketed("[", item)))


def spell_stripped(value: Type | Attribute, show: Show) -> str:
    if isinstance(value, ir.DenseArrayAttr):
        return f"[{', '.join(spell_scalar(each, value.element) for each in value.values)}]"
    if isinstance(value, ir.DialectType | ir.DialectAttr) and not _is_aliased(value, show):
        return value.definition.spell_body(value.parameters, show).lstrip(" ") or show(value)
    return show(value)


def _is_aliased(value: Interned, show: Show) -> bool:
    text = show(value)
    return "<" not in text and "." not in text

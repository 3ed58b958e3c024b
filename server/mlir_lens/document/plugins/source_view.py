"""What a plug-in may ask about the text of an op, which is all that is known where its syntax is not."""

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from mlir_lens.document.plugins.answering import answers, plugins_for
from mlir_lens.document.plugins.stated import Stated, stated_in
from mlir_lens.ir import UNKNOWN, Operation, Type, Value
from mlir_lens.ir.hooks import Hook
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, SUFFIX
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.syntax.tree.source import Source

_Answer = TypeVar("_Answer")

TypeTexts = Sequence[str | None]
_Types = tuple[Type | None, ...]

StatedTypes: Hook[Callable[[Operation, Stated], tuple[TypeTexts, TypeTexts] | None]] = Hook()
"""Those of the operands and of the results, for an op that is read tolerantly."""

_LONGEST_OP = 20_000
_MOST_ALIAS_PARTS = 1_000
_LOCATION = rf"\s*\bloc\((?:{STRING_PATTERN}|[^()]|\((?:{STRING_PATTERN}|[^()]|\([^()]*\))*+\))*+\)"
_NOISE = re.compile(rf"({STRING_PATTERN})|(%){SUFFIX}(?:#[0-9]+)?|//[^\r\n]*|{_LOCATION}")
_ALIAS_OR_SPACE = re.compile(rf"{STRING_PATTERN}|([#!]{SUFFIX})(?!<)|(\s+)")


@memoized(4096)
def _type_if_any(context: Context, text: str) -> Type | None:
    from mlir_lens.passes.plugins.plain_values import type_in  # most texts have no plug-in, and start-up time counts

    try:
        return type_in(text, context)
    except ValueError:
        return None


class SourceView:
    """It lasts until the text changes."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._plugins = plugins_for(source.context, source.foreign)
        self._answers: dict[tuple[object, str], list[Any]] = {}
        self._by_text: dict[str, Stated] = {}
        self._by_op: dict[Operation, Stated] = {}
        self._types: dict[Operation, tuple[_Types, _Types]] = {}

    def stated(self, op: Operation) -> Stated:
        """It is empty for an op with no text, or with more than 20,000 characters outside its regions."""
        if op not in self._by_op:
            text = _NOISE.sub(r"\1\2", self._own_text(op.origin)) if isinstance(op.origin, OpItem) else ""
            if text not in self._by_text:
                self._by_text[text] = stated_in(_ALIAS_OR_SPACE.sub(self._written_out, text).strip())
            self._by_op[op] = self._by_text[text]
        return self._by_op[op]

    def attribute(self, op: Operation, name: str) -> str | None:
        """The text of its value."""
        if op.is_opaque or not (op.kind.is_registered or name in op.attributes):  # an unknown op's may be a property
            return self.stated(op).attributes.get(name)
        return str(op.attributes[name]) if name in op.attributes else None

    def operand_types(self, op: Operation) -> _Types:
        """As the op states them. None stands for one that is not known."""
        return self._signature(op)[0]

    def result_types(self, op: Operation) -> _Types:
        return self._signature(op)[1]

    def type(self, value: Value) -> Type | None:
        """As its definition gives it."""
        value = value.defined
        if value.type is UNKNOWN and isinstance(value.raw_owner, Operation):
            return self.result_types(value.raw_owner)[value.index]
        return None if value.type is UNKNOWN else value.type

    def _signature(self, op: Operation) -> tuple[_Types, _Types]:
        if not op.is_opaque:
            return _known(op.operand_types), _known(op.result_types)
        if op not in self._types:
            said = (answer(op, self.stated(op)) for answer in answers_in(self, StatedTypes, op.name))
            operands, results = next(filter(None, said), ((), ()))
            self._types[op] = (
                self._parsed([*operands, *[None] * len(op.operands)][: len(op.operands)]),
                self._parsed(results) if len(results) == len(op.results) else _known(op.result_types),
            )
        return self._types[op]

    def _parsed(self, texts: TypeTexts) -> _Types:
        return tuple([_type_if_any(self._source.context, text) if text else None for text in texts])

    def _own_text(self, item: OpItem) -> str:
        if item.length - sum(body.length for body in item.bodies) > _LONGEST_OP:
            return ""
        name = item.name_span
        start, parts = name.end, []
        for body in item.bodies:
            parts.append(self._source.pieces.slice(start, begin := body.start))
            start = begin + body.length
        return "".join([*parts, self._source.pieces.slice(start, item.span.end)])

    def _written_out(self, found: re.Match[str]) -> str:
        alias = self._source.alias_named(found[1]) if found[1] else None
        if alias and alias.value is not None and alias.parts <= _MOST_ALIAS_PARTS:
            return str(alias.value)
        return " " if found[2] else found[0]


def answers_in(view: SourceView, hook: Hook[_Answer], op_name: str) -> list[_Answer]:
    """Those of the plug-ins that speak of its text."""
    known = view._answers  # noqa: SLF001  # a plug-in has no use for them
    if (hook, op_name) not in known:
        known[hook, op_name] = answers(view._plugins, hook, op_name)  # noqa: SLF001
    return known[hook, op_name]


def _known(types: Sequence[Type]) -> _Types:
    return tuple([None if type is UNKNOWN else type for type in types])

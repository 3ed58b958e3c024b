"""The methods of `Dialect` that give the syntax which TableGen leaves to C++."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from mlir_lens.api.directives import DirectiveParser, DirectivePrinter, Piece
from mlir_lens.api.results import Answering, checked, full_name, full_names
from mlir_lens.catalog.assembly_format import elements_of
from mlir_lens.ir import Operation, Type, Unknowable, Value
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.plugins.plain_values import type_in
from mlir_lens.project.given_formats import Format, GivenFormat
from mlir_lens.syntax import hooks
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.grammars.op_parser import InferenceError, ResultTypes
from mlir_lens.verifier import invariants
from mlir_lens.verifier.rules import Rule

_Parses = TypeVar("_Parses", bound=Callable[..., object])
_Prints = TypeVar("_Prints", bound=Callable[..., Iterable[Piece]])
_Infers = Callable[[Operation], Sequence[Type | str]]


def _inferred(infer: _Infers, op: Operation) -> list[Type]:
    """It sees the op as the parser has it, whoever asks, and only if its operands and attributes are as declared."""
    kind = checked(op.kind, OpDefinition)
    bare = Operation(kind, [Value(type) for type in op.operand_types], (), dict(op.attributes))
    if complaint := next(invariants.attributes(bare, kind), None) or next(invariants.types(bare, kind), None):
        raise Refusal(complaint)
    if isinstance(given := infer(bare), str):
        raise TypeError("it gave str where a list of types is needed")
    types = [type_in(each, kind.context) for each in given]
    least = len(kind.results.all) - kind.results.variable_count
    if len(types) < least or (len(types) > least and not kind.results.variable_count):
        raise ValueError(f"it gave {len(types)} types for the results of {op.name}")
    return types


class SyntaxMethods(Answering):
    def formats(self, name: str, format: str) -> None:
        """An `assemblyFormat` for an op, a `!type` or an `#attribute` of your `.td` files. It is no decorator."""
        full_name(name[1:] if checked(name, str)[:1] in ("!", "#") else name, "toy.thin")
        self._plugin.implements(GivenFormat, name)(Format(elements_of(checked(format, str)), self._plugin))

    def parses(self, directive: str) -> Callable[[_Parses], _Parses]:
        """For `custom<Pattern>` in the dialect `toy`, the name is `toy.Pattern`.

        The function takes a `Parser` and the `ref` arguments, and returns a value for each other argument.
        """
        name = full_name(directive, "toy.Pattern")

        def add(function: _Parses) -> _Parses:
            parser = DirectiveParser(self._plugin, function)
            self._plugin.implements(hooks.FittedDirectiveParser, name)(parser.for_op)
            self._plugin.implements(hooks.FittedParameterParser, name)(parser.for_body)
            return function

        return add

    def prints(self, directive: str) -> Callable[[_Prints], _Prints]:
        """The function takes every argument, and yields texts, types, attributes, values, regions and blocks."""
        name = full_name(directive, "toy.Pattern")

        def add(function: _Prints) -> _Prints:
            printer = DirectivePrinter(self._plugin, function)
            self._plugin.implements(hooks.FittedDirectivePrinter, name)(printer.for_op)
            self._plugin.implements(hooks.ParameterDirectivePrinter, name)(printer.for_body())
            return function

        return add

    def infers_types(self, name: str, /, *names: str) -> Callable[[_Infers], _Infers]:
        """The types of the results, or their texts, from the operands' types and the attributes.

        It may raise `Refusal`, whose reason is the op's error.
        """
        keys = full_names(name, *names)

        def add(function: _Infers) -> _Infers:
            guarded = self._plugin.guarded(_inferred, None, Refusal, theirs=function)

            @self._plugin.implements(ResultTypes, *keys)
            def infer(op: Operation) -> list[Type]:
                try:
                    types = guarded(function, op)
                except Refusal as refusal:
                    raise InferenceError(f"'{op.name}' op {refusal}") from None
                if types is None:
                    raise Unknowable
                return types

            @self._plugin.implements(Rule, *keys)
            def has_result_types(op: Operation) -> Iterator[str]:
                try:
                    guarded(function, op)
                except Refusal as refusal:
                    yield str(refusal)

            return function

        return add

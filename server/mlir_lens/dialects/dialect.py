"""A dialect as a value, and the names that its parsers, printers and rules need.

Each module makes its own value and adds to that alone; those of a package's modules count as one. A `Context` is
built from such values, so importing a module changes nothing.
"""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from mlir_lens.catalog.dialects import Definer
from mlir_lens.catalog.terms import ClassTest, TermFunction
from mlir_lens.ir.hooks import Answers, Hook
from mlir_lens.syntax import hooks
from mlir_lens.syntax.context import NamedAnswers
from mlir_lens.syntax.grammars.definitions import Constructor, ParametersRule
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState, ResultTypes
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.printing.printer import Printer
from mlir_lens.syntax.printing.whole_printer import AliasName, ResultNames
from mlir_lens.verifier import Fault, Faults, plain, rules

__all__ = ["Dialect", "Fault", "Faults", "OpParser", "OpState", "Printer", "Reader", "plain"]

_Answer = TypeVar("_Answer")


class _Implements(Generic[_Answer]):
    def __init__(self, hook: Hook[_Answer]) -> None:
        self._hook = hook

    def __get__(self, dialect: Answers, owner: type) -> Callable[..., Callable[[_Answer], _Answer]]:
        return partial(dialect.implements, self._hook)


class Dialect(NamedAnswers):
    """`@dialect.verifies("func.return")` is short for `@dialect.implements(Rule, "func.return")`, and so on."""

    defines = _Implements(Definer)
    parses = _Implements(hooks.CustomParser)
    prints = _Implements(hooks.CustomPrinter)
    parses_directive = _Implements(hooks.DirectiveParser)
    prints_directive = _Implements(hooks.DirectivePrinter)
    infers = _Implements(ResultTypes)
    completes = _Implements(hooks.ImpliedRegions)
    ends_block = _Implements(hooks.ImpliedTerminator)
    names_results = _Implements(ResultNames)
    parses_parameters = _Implements(hooks.ParametersParser)
    prints_parameters = _Implements(hooks.ParametersPrinter)
    verifies_parameters = _Implements(ParametersRule)
    makes_instance = _Implements(Constructor)
    parses_parameter_directive = _Implements(hooks.ParameterDirectiveParser)
    prints_parameter_directive = _Implements(hooks.ParameterDirectivePrinter)
    parses_custom_parameter = _Implements(hooks.CustomParameterParser)
    prints_custom_parameter = _Implements(hooks.CustomParameterPrinter)
    names_alias = _Implements(AliasName)
    term_function = _Implements(TermFunction)
    class_test = _Implements(ClassTest)
    verifies = _Implements(rules.Rule)
    verifies_last = _Implements(rules.LastRule)
    verifies_child = _Implements(rules.ChildRule)
    verifies_attribute = _Implements(rules.AttributeRule)
    advises = _Implements(rules.Advice)

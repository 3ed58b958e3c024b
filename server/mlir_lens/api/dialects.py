"""What a plug-in is made of. Each function that it gives is guarded, and so is the form of its result."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from mlir_lens.api.meanings import MeaningMethods
from mlir_lens.api.results import Decorator, checked, each_of, full_names, optional
from mlir_lens.api.rewriting import RewritingMethods
from mlir_lens.api.syntax import SyntaxMethods
from mlir_lens.checks.gpu.hazards import Hazard, PatternRepair
from mlir_lens.document.plugins.source_view import SourceView, StatedTypes, TypeTexts
from mlir_lens.document.plugins.stated import Stated
from mlir_lens.document.plugins.warnings import PluginWarning
from mlir_lens.ide.layouts.asking import LayoutOf
from mlir_lens.ide.layouts.layout import Layout
from mlir_lens.ide.plugin_help import AttributeHelp, Hint, OpHelp, OpHint, TypeHelp
from mlir_lens.ir import Attribute, Operation, Type, Unknowable, Value
from mlir_lens.ir.plugins import Plugin
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.plugins.builder import Pattern
from mlir_lens.verifier.rules import Rule

_TypeHelp = Callable[[Type], str | None]
_AttributeHelp = Callable[[Attribute], str | None]
_LayoutOf = Callable[[Type], Layout | None]

_CODE = re.compile(r"[\w-]+")


class Fix(NamedTuple):
    """Its pattern gets the op that the warning is at, and runs only when the fix is wanted."""

    title: str
    pattern: Pattern
    certain: bool = False
    """Whether `check --fix` and Fix All may make it without asking."""


class Finding(NamedTuple):
    """A warning. Users silence it by its code, such as `toy-blend-of-equals`."""

    code: str
    message: str
    at: Operation | None = None
    """By default the op that is being looked at."""
    notes: Sequence[tuple[Operation | Value, str]] = ()
    fixes: Sequence[Fix] = ()


def _hazard(op: Operation, finding: Finding, plugin: Plugin) -> Hazard:
    if not _CODE.fullmatch(finding.code):
        raise ValueError(f"the code {finding.code!r} may have only letters, digits and dashes")
    notes = tuple(
        (place if isinstance(place, Value) else checked(place, Operation), checked(text, str))
        for place, text in finding.notes
    )
    fixes = (checked(each, Fix) for each in finding.fixes)
    repairs = tuple(PatternRepair(checked(title, str), pattern, bool(sure), plugin) for title, pattern, sure in fixes)
    place, message = checked(finding.at or op, Operation), checked(finding.message, str)
    return Hazard(finding.code, place, message, notes, pattern_repairs=repairs)


def _whole_paths(paths: Sequence[str | os.PathLike[str]]) -> list[str]:
    if isinstance(paths, str) or not all(map(os.path.isabs, paths)):
        raise ValueError("`tablegen` and `include` must be lists of whole paths, as from `Path(__file__).parent`")
    return [os.fspath(path) for path in paths]


class Dialect(RewritingMethods, SyntaxMethods, MeaningMethods):
    """A plug-in. Its methods are decorators, and those that take `names` take the full names of ops."""

    def __init__(
        self,
        name: str,
        *,
        tablegen: Sequence[str | os.PathLike[str]] = (),
        include: Sequence[str | os.PathLike[str]] = (),
    ) -> None:
        """Messages call it `name`. `tablegen` and `include` add to the settings of those names."""
        self.name = checked(name, str)
        self._plugin = Plugin(name, _whole_paths(tablegen), _whole_paths(include))

    def verifies(self, name: str, /, *names: str) -> Decorator[Callable[[Operation], Iterable[str]]]:
        """A rule of ops that have a definition. It yields what is wrong, and the first message is the op's error."""

        def adapted(rule: Callable[..., Iterable[str]]) -> Callable[..., Iterator[str]]:
            return lambda op: iter(list(islice(each_of(rule(op), str), 1)))

        return self._answers(Rule, full_names(name, *names), adapted, iter(()), Unknowable)

    def warns(self, *names: str) -> Decorator[Callable[[Operation, SourceView], Iterable[Finding]]]:
        """Here and in the next three, a name may be a dialect's, and with no name it is for every op."""

        def adapted(rule: Callable[..., Iterable[Finding]]) -> Callable[..., list[Hazard]]:
            return lambda op, source: [_hazard(op, each, self._plugin) for each in each_of(rule(op, source), Finding)]

        return self._answers(PluginWarning, names, adapted, ())

    def describes(self, *names: str) -> Decorator[Callable[[Operation, SourceView], str | None]]:
        """Markdown for the hover on an op."""
        return self._answers(OpHelp, names, partial(optional, expected=str))

    def hints(self, *names: str) -> Decorator[Callable[[Operation, SourceView], Hint | None]]:
        """An inlay hint after the op's name."""

        def adapted(hinter: Callable[..., object]) -> Callable[..., Hint | None]:
            def hint(op: Operation, source: SourceView) -> Hint | None:
                found = optional(hinter, Hint)(op, source)
                return found and Hint(checked(found.label, str), checked(found.tooltip, str))

            return hint

        return self._answers(OpHint, names, adapted)

    def states_types(self, *names: str) -> Decorator[Callable[[Operation, Stated], tuple[TypeTexts, TypeTexts] | None]]:
        """For an op whose syntax is not known: the texts of its operands' and results' types. They cause no error."""

        def adapted(reader: Callable[..., Any]) -> Callable[..., tuple[TypeTexts, TypeTexts] | None]:
            def read(op: Operation, stated: Stated) -> tuple[TypeTexts, TypeTexts] | None:
                if (found := reader(op, stated)) is None:
                    return None
                operands, results = ([text and checked(text, str) for text in texts] for texts in found)
                return operands, results

            return read

        return self._answers(StatedTypes, names, adapted)

    def describes_types(self, function: _TypeHelp) -> _TypeHelp:
        """Markdown for the hover on a type, and on a value of it."""
        add: Decorator[_TypeHelp] = self._answers(TypeHelp, (), partial(optional, expected=str))
        return add(function)

    def describes_attributes(self, function: _AttributeHelp) -> _AttributeHelp:
        """Markdown for the hover on an attribute."""
        add: Decorator[_AttributeHelp] = self._answers(AttributeHelp, (), partial(optional, expected=str))
        return add(function)

    def lays_out(self, function: _LayoutOf) -> _LayoutOf:
        """For Show Layout and `mlir-lens layout`. It may raise `Refusal` to say why a type of its own has none."""
        add: Decorator[_LayoutOf] = self._answers(LayoutOf, (), partial(optional, expected=Layout), None, Refusal)
        return add(function)

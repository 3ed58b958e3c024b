"""Answers from code that is not ours. A fault in one costs its own result, and the plug-in is named once."""

import logging
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, ParamSpec, TypeVar

from mlir_lens.ir.hooks import Answers
from mlir_lens.ir.tracking import Unknowable

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_Substitute = TypeVar("_Substitute")

_LONGEST_CAUSE = 300
_PACKAGE = Path(__file__).parent.parent


class PluginFault(NamedTuple):
    plugin: str
    message: str


_collected: ContextVar[list[PluginFault] | None] = ContextVar("plug-in faults", default=None)


@contextmanager
def collecting_faults() -> Iterator[list[PluginFault]]:
    """For a child process. Its parent reports them, so that many children name a plug-in only once."""
    faults: list[PluginFault] = []
    token = _collected.set(faults)
    try:
        yield faults
    finally:
        _collected.reset(token)


def cause_of(error: BaseException) -> str:
    """On one line, with the last place outside our own package."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if _PACKAGE not in Path(each.filename).parents and each.filename[:1] != "<"]
    said = " ".join(traceback.format_exception_only(error)[-1].split())[:_LONGEST_CAUSE]
    if isinstance(error, SyntaxError) and error.filename:
        return f"{said} ({error.filename}:{error.lineno})"
    return f"{said} ({theirs[-1].filename}:{theirs[-1].lineno})" if theirs else said


def _log_fault(fault: PluginFault) -> None:
    logging.getLogger(__name__).error("%s", fault.message)


class Plugin(Answers):
    def __init__(self, name: str, tablegen: Sequence[str] = (), include: Sequence[str] = ()) -> None:
        super().__init__()
        self.name = name
        self.tablegen, self.include = tablegen, include
        """As the settings of these names, with whole paths."""
        self.origin: object = None
        """What another process loads it from."""
        self.on_fault: Callable[[PluginFault], None] = _log_fault
        self._is_named = False

    def report(self, fault: PluginFault) -> None:
        if not self._is_named:
            self._is_named = True
            collected = _collected.get()
            (self.on_fault if collected is None else collected.append)(fault)

    def failed(self, error: BaseException) -> None:
        if not self._is_named:
            message = f"the plug-in '{self.name}' failed, so some of its results are missing: {cause_of(error)}"
            self.report(PluginFault(self.name, message))

    def guarded(
        self, function: Callable[_Parameters, _Result], substitute: _Substitute, *answers: type[Exception]
    ) -> Callable[_Parameters, _Result | _Substitute]:
        """It gives `substitute` where `function` raises, unless the exception is among the `answers`."""

        def call(*arguments: _Parameters.args, **named: _Parameters.kwargs) -> _Result | _Substitute:
            try:
                return function(*arguments, **named)
            except answers:
                raise
            except Unknowable:
                return substitute
            except (Exception, SystemExit) as error:
                self.failed(error)
                return substitute

        return call

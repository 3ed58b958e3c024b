"""Answers from code that is not ours. A fault in one costs its own result, and the plug-in is named once."""

import inspect
import logging
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from threading import get_ident
from typing import NamedTuple, ParamSpec, TypeVar

from mlir_lens.ir.core import Operation
from mlir_lens.ir.hooks import Answers
from mlir_lens.ir.tracking import ONLOOKERS, READ_ONLY, Unknowable

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_Substitute = TypeVar("_Substitute")

_LONGEST_CAUSE = 300
_PACKAGE = Path(__file__).parent.parent


class Complaint(Exception):
    """Ours, about what a plug-in has done. Its words say it all."""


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


def _is_foreign(file: str) -> bool:
    return _PACKAGE not in Path(file).parents and file[:1] != "<"


def cause_of(error: BaseException, function: Callable[..., object] | None = None) -> str:
    """On one line, with the last place in the file of the `function` to blame, or else outside our own package."""
    code = function and getattr(inspect.unwrap(function), "__code__", None)
    theirs = [
        each
        for each in traceback.extract_tb(error.__traceback__)
        if (each.filename == code.co_filename if code else _is_foreign(each.filename))
    ]
    said = str(error) if isinstance(error, Complaint) else traceback.format_exception_only(error)[-1]
    said = " ".join(said.removeprefix(f"{type(error).__module__}.").split())[:_LONGEST_CAUSE]
    if isinstance(error, SyntaxError) and error.filename:
        return f"{said} ({error.filename}:{error.lineno})"
    if theirs:
        return f"{said} ({theirs[-1].filename}:{theirs[-1].lineno})"
    return f"{said} ({code.co_name}, at {code.co_filename}:{code.co_firstlineno})" if code else said


class OnlyLooking:
    """Around code that is given an op. To change IR raises `TypeError`, and changes nothing."""

    def __init__(self, op: Operation) -> None:
        self._attributes = op.attributes

    def __enter__(self) -> None:
        self._before, self._was_looking = dict(self._attributes), get_ident() in ONLOOKERS
        ONLOOKERS.add(get_ident())

    def __exit__(self, *raised: object) -> None:
        if not self._was_looking:
            ONLOOKERS.discard(get_ident())
        if isinstance(self._attributes, dict) and self._attributes != self._before:  # other ops share the dict
            self._attributes.clear()
            self._attributes.update(self._before)
            raise TypeError(READ_ONLY)


@contextmanager
def changing_ir() -> Iterator[None]:
    """For our own code, where such code calls it."""
    was_looking = get_ident() in ONLOOKERS
    ONLOOKERS.discard(get_ident())
    try:
        yield
    finally:
        if was_looking:
            ONLOOKERS.add(get_ident())


class PrintingAside:
    """What a plug-in prints must not get into a command's result. Unlike `redirect_stdout`, threads may overlap."""

    def __enter__(self) -> None:
        self._output, sys.stdout = sys.stdout, sys.stderr

    def __exit__(self, *raised: object) -> None:
        if self._output is not sys.stderr:
            sys.stdout = self._output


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

    def failed(self, error: BaseException, function: Callable[..., object] | None = None) -> None:
        if not self._is_named:
            cause = cause_of(error, function)
            message = f"the plug-in '{self.name}' failed, so some of its results are missing: {cause}"
            self.report(PluginFault(self.name, message))

    def guarded(
        self,
        function: Callable[_Parameters, _Result],
        substitute: _Substitute,
        *answers: type[Exception],
        theirs: Callable[..., object],
    ) -> Callable[_Parameters, _Result | _Substitute]:
        """It gives `substitute` where `function` raises, unless the exception is among the `answers`.

        `function` calls `theirs`, and checks the result.
        """

        def call(*arguments: _Parameters.args, **named: _Parameters.kwargs) -> _Result | _Substitute:
            try:
                with PrintingAside():
                    if not (arguments and isinstance(op := arguments[0], Operation)):
                        return function(*arguments, **named)
                    with OnlyLooking(op):
                        return function(*arguments, **named)
            except answers:
                raise
            except Unknowable:
                return substitute
            except (Exception, SystemExit) as error:
                self.failed(error, theirs)
                return substitute

        return call

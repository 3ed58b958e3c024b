"""Runs passes on IR that was read from a text, and places their errors in that text."""

import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from mlir_lens.document.problems import fault_diagnostic, span_of
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.detours import Detour
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.pipeline import Step
from mlir_lens.releases import BASE, name_of
from mlir_lens.syntax.context import context_of
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.verifier import verify

_log = logging.getLogger(__name__)


class Failure(NamedTuple):
    error: Diagnostic
    cause: BaseException | None = None
    """What kept the pass from its work, such as a package that is missing."""


def run_steps(program: Operation, steps: Iterable[Step], release: int | None = None) -> Failure | None:
    """Changes `program`, and verifies it after each step. Stops at the first error.

    What the steps write is for `release`, which by default is that of the program's own op.
    """
    release = release or program.kind.release
    detour = Detour(program)
    for step in steps:
        if failure := _guarded(partial(step.run, program), step.pass_.name, program):
            return failure
        with detour.unsealed():
            if failure := _first_fault(program):
                return failure
    failure = _guarded(partial(detour.end, release), f"converting to MLIR {name_of(release)}", program)
    return failure or (None if release == BASE else _first_fault(program))


def _guarded(work: Callable[[], None], name: str, program: Operation) -> Failure | None:
    try:
        work()
    except PassError as error:
        return Failure(Diagnostic(span_of(error.op), str(error)), error.__cause__)
    except Exception as error:
        _log.exception("%s failed", name)
        return Failure(Diagnostic(span_of(program), f"{name} failed by a fault in mlir-lens: {error!r}"))
    return None


def _first_fault(program: Operation) -> Failure | None:
    context = context_of(program)
    for op in program.walk():
        if faults := verify(op, context):
            return Failure(fault_diagnostic(op, faults[0]))
    return None

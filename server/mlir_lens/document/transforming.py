"""Runs passes on IR that was read from a text, and places their errors in that text."""

import logging
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from mlir_lens.document.problems import fault_diagnostic, span_of
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.detours import Detour
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.pipeline import Step, in_groups, scheduled
from mlir_lens.releases import BASE, name_of
from mlir_lens.syntax.context import context_of
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.verifier import verify

_log = logging.getLogger(__name__)


class Failure(NamedTuple):
    error: Diagnostic
    cause: BaseException | None = None
    """What kept the pass from its work, such as a package that is missing."""


class Watcher(Protocol):
    """Is told of each run of a pass on an op."""

    def starts(self, step: Step, op: Operation) -> None: ...

    def ends(self, step: Step, op: Operation, *, has_failed: bool) -> None: ...


def run_steps(
    program: Operation, steps: Iterable[Step], release: int | None = None, watchers: Sequence[Watcher] = ()
) -> Failure | None:
    """Changes `program`, and verifies it after each step. Stops at the first error.

    What the steps write is for `release`, which by default is that of the program's own op.
    """
    release = release or program.kind.release
    detour = Detour(program)
    for group in in_groups(steps) if watchers else ([step] for step in steps):
        if watchers:
            failure = _watched(program, group, detour, watchers)
        else:
            failure = _guarded(partial(group[0].run, program), group[0].pass_.name, program)
        with detour.unsealed():
            if failure := failure or _first_fault(program):
                return failure
    failure = _guarded(partial(detour.end, release), f"converting to MLIR {name_of(release)}", program)
    return failure or (None if release == BASE else _first_fault(program))


def _watched(program: Operation, steps: list[Step], detour: Detour, watchers: Sequence[Watcher]) -> Failure | None:
    """Op by op, in the order in which mlir-opt runs them."""
    try:
        for step, op in scheduled(steps, program):
            with detour.unsealed():
                for watcher in watchers:
                    watcher.starts(step, op)
            failure = _guarded(partial(step.pass_, op, step.options), step.pass_.name, op)
            with detour.unsealed():
                failure = failure or _first_fault(op)
                for watcher in reversed(watchers):
                    watcher.ends(step, op, has_failed=bool(failure))
            if failure:
                return failure
    except PassError as error:
        return Failure(Diagnostic(span_of(error.op), str(error)))
    return None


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

"""Runs passes on IR that was read from a text, and places their errors in that text."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

from mlir_lens.document.problems import fault_diagnostic, span_of
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.pipeline import Step
from mlir_lens.syntax.context import context_of
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.verifier import verify

_log = logging.getLogger(__name__)


class Failure(NamedTuple):
    error: Diagnostic
    cause: BaseException | None = None
    """What kept the pass from its work, such as a package that is missing."""


def run_steps(program: Operation, steps: Iterable[Step]) -> Failure | None:
    """Changes `program`, and verifies it after each step. Stops at the first error."""
    context = context_of(program)
    for step in steps:
        try:
            step.run(program)
        except PassError as error:
            return Failure(Diagnostic(span_of(error.op), str(error)), error.__cause__)
        except Exception as error:
            _log.exception("%s failed", step.pass_.name)
            message = f"{step.pass_.name} failed by a fault in mlir-lens: {error!r}"
            return Failure(Diagnostic(span_of(program), message))
        for op in program.walk():
            if faults := verify(op, context):
                return Failure(fault_diagnostic(op, faults[0]))
    return None

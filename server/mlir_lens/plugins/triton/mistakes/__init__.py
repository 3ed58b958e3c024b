"""Warnings for layouts that Triton rejects. A layout or a parameter that we do not know is never a finding."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

from mlir_lens.api import Finding, Operation, SourceView
from mlir_lens.plugins.triton.mistakes.operands import mismatches
from mlir_lens.plugins.triton.mistakes.types import TypeCheck

_CHECKS: WeakKeyDictionary[SourceView, TypeCheck] = WeakKeyDictionary()
"""Each lasts for one pass over a text."""


def mistakes_in(op: Operation, source: SourceView) -> Iterator[Finding]:
    if source not in _CHECKS:
        _CHECKS[source] = TypeCheck()
    check = _CHECKS[source]
    operands, results = check.shaped(source.operand_types(op)), check.shaped(source.result_types(op))
    declared = [argument.type for region in op.regions for block in region.blocks for argument in block.arguments]
    if not (declared or any(operands) or any(results)):
        return
    yield from check.mistakes(op, source, [*operands, *results], check.shaped(declared))
    if mismatch := next(mismatches(op, source, operands, results), None):
        yield mismatch

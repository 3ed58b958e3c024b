"""Warnings for layouts that Triton rejects. A layout or a parameter that we do not know is never a finding."""

from collections.abc import Iterator
from itertools import chain
from weakref import WeakKeyDictionary

from mlir_lens.api import Finding, Operation, SourceView
from mlir_lens.plugins.triton.mistakes.flow import FlowCheck
from mlir_lens.plugins.triton.mistakes.operands import mismatches
from mlir_lens.plugins.triton.mistakes.types import TypeCheck
from mlir_lens.plugins.triton.notation import shaped_type

_CHECKING_DIALECTS = ("tt.", "ttg.", "ttng.")
"""Triton compares a layout with its tensor and its module only where an op of these has it."""
_CHECKS: WeakKeyDictionary[SourceView, tuple[TypeCheck, FlowCheck]] = WeakKeyDictionary()
"""Each lasts for one pass over a text."""


def mistakes_in(op: Operation, source: SourceView) -> Iterator[Finding]:
    if source not in _CHECKS:
        _CHECKS[source] = TypeCheck(), FlowCheck()
    types, flow = _CHECKS[source]
    for finding in _findings(op, source, types, flow):
        flow.blame(finding.at or op)
        yield finding


def _findings(op: Operation, source: SourceView, types: TypeCheck, flow: FlowCheck) -> Iterator[Finding]:
    operands, results = types.shaped(source.operand_types(op)), types.shaped(source.result_types(op))
    declared = types.shaped([each.type for region in op.regions for block in region.blocks for each in block.arguments])
    used = [*operands, *results]
    if op.name.startswith((*_CHECKING_DIALECTS, "amdg.")):
        # We may not know which of its values has which of the types that it writes, but one of them has each.
        stated = source.stated(op)
        (declared if op.name == "tt.func" else used).extend(map(shaped_type, (*stated.types, *(stated.results or ()))))
        if op.is_opaque and op.regions:  # the arguments that its text names count as its operands
            declared += types.shaped([*map(source.type, op.operands)])
        yield from types.mistakes_in_descriptors(stated.text)
    if any(used):
        is_checked = op.name.startswith(_CHECKING_DIALECTS)
        yield from types.mistakes(used, types.threads_at(op, source) if is_checked else None)
    if declared:
        yield from types.mistakes(declared, None)
    if any(used) and not flow.is_blamed(op):
        found = chain(flow.mismatches(op, source, operands, results), mismatches(op, source, operands, results))
        if mismatch := next(found, None):
            yield mismatch

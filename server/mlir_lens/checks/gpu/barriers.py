"""divergent-barrier"""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.analysis.program import Program, is_function
from mlir_lens.analysis.ranges import guards_of
from mlir_lens.analysis.uniformity.analysis import Uniformity
from mlir_lens.analysis.uniformity.divergence import Divergence
from mlir_lens.analysis.uniformity.graph import Choice
from mlir_lens.checks.gpu.analyses import Analyses, Hazards
from mlir_lens.checks.gpu.hazards import Hazard, Remark
from mlir_lens.interfaces.kernels import is_call
from mlir_lens.interfaces.threads import Barrier, Collective, Intrinsic, Level, group_of
from mlir_lens.ir import Operation

CODE = "divergent-barrier"

_WMMA_LANES = 32
_DEEPEST_CALL = 8
_MOST_BARRIERS = 50


class _Meeting(NamedTuple):
    barrier: Operation
    group: Level
    reach: Divergence
    """From the entry of the function that was asked about, in terms of its arguments."""


def may_lead_to_a_meeting(op: Operation) -> bool:
    """It goes by the op's kind alone."""
    return bool(is_call(op) or Barrier.of(op.kind) or Collective.of(op.kind) or Intrinsic.of(op.kind))


def _meetings_at(
    op: Operation, program: Program, uniformity: Uniformity, found: dict[Operation, list[_Meeting]], depth: int
) -> Iterator[_Meeting]:
    """`found` has those of each function so far. One that is wrong for any caller is left to its own function."""
    if (group := group_of(op)) is not None:
        yield _Meeting(op, group, uniformity.reach(op))
    elif depth and is_call(op) and (callee := program.callee(op)):
        if callee not in found:
            found[callee] = []
            inner = (
                each for each in program.ops_that(callee, may_lead_to_a_meeting) if program.home(each.block) is callee
            )
            meetings = (each for site in inner for each in _meetings_at(site, program, uniformity, found, depth - 1))
            distinct = {(each.group, each.reach.parameters): each for each in meetings if not _is_divided(each)}
            found[callee] = list(distinct.values())[:_MOST_BARRIERS]
        for meeting in found[callee]:
            yield meeting._replace(reach=uniformity.reach(op).joined(uniformity.as_called(meeting.reach, op)))


def _is_divided(meeting: _Meeting) -> bool:
    return meeting.reach.evidence > meeting.group


def _notes(op: Operation, meeting: _Meeting, analyses: Analyses) -> Iterator[Remark]:
    if cause := meeting.reach.cause:
        yield cause.place, f"'{cause.subject}' {cause.predicate}"
    guards = (guard.op for guard in guards_of(analyses.program, op))
    if fork := next((each for each in guards if analyses.uniformity.of(Choice(each)).evidence > meeting.group), None):
        yield fork, "the threads part ways here"
    if meeting.barrier is not op:
        yield meeting.barrier, f"the call leads to this '{meeting.barrier.name}'"


def _divided_meeting(op: Operation, program: Program, uniformity: Uniformity) -> _Meeting | None:
    home = program.home(op.block)
    in_callees: dict[Operation, list[_Meeting]] = {home: []} if home and is_function(home) else {}
    return next(filter(_is_divided, _meetings_at(op, program, uniformity, in_callees, _DEEPEST_CALL)), None)


def _can_happen(op: Operation, meeting: _Meeting, analyses: Analyses) -> bool:
    program, home = analyses.program, analyses.program.home(op.block)
    is_for_rdna = "wmma" in meeting.barrier.name and not analyses.targets.are_named
    widths = frozenset([_WMMA_LANES] if is_for_rdna else analyses.ranges.subgroup_sizes)
    if home is None:
        return True
    divided = {
        ranges.subgroup_sizes.low
        for ranges, uniformity in analyses.for_each_size(home, widths)
        if ranges.thread_count(home) != 1
        and not any(ranges.passes(guard) is False for guard in guards_of(program, op))
        and _divided_meeting(op, program, uniformity)
    }
    # Code for subgroups is written for one width, and with no chip named that may be either.
    return divided == widths if meeting.group is Level.SUBGROUP and not analyses.targets.are_named else bool(divided)


def is_reached_by_all(op: Operation, analyses: Analyses) -> Hazards:
    if (meeting := _divided_meeting(op, analyses.program, analyses.uniformity)) and _can_happen(op, meeting, analyses):
        threads = "threads of the workgroup" if meeting.group is Level.WORKGROUP else "lanes of the subgroup"
        subject = f"'{op.name}'" if meeting.barrier is op else f"the '{meeting.barrier.name}' behind this call"
        message = f"only some {threads} reach {subject}, but all of them must"
        yield Hazard(CODE, op, message, tuple(_notes(op, meeting, analyses)))

"""divergent-barrier"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.analysis.program import CALLS, Program, is_call, is_function
from mlir_lens.analysis.ranges import guards_of
from mlir_lens.analysis.threads import effective_name
from mlir_lens.analysis.uniformity.analysis import Uniformity
from mlir_lens.analysis.uniformity.divergence import Divergence, Level
from mlir_lens.analysis.uniformity.graph import Choice
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, warns
from mlir_lens.checks.gpu.hazards import Hazard, Remark
from mlir_lens.ir import Operation

CODE = "divergent-barrier"

_OF_THE_WORKGROUP = (
    "gpu.barrier",
    "gpu.all_reduce",
    "nvvm.barrier0",
    "rocdl.barrier",
    "rocdl.s.barrier",
    "amdgpu.lds_barrier",
)
_SCOPED = (
    *(f"spirv.Group{kind}" for kind in ("Broadcast", "FAdd", "FMax", "FMin", "IAdd", "SMax", "SMin", "UMax", "UMin")),
    *("spirv.ControlBarrier", "spirv.KHR.GroupFMul", "spirv.KHR.GroupIMul"),
)
_MATRIX_OPS = (
    *(f"gpu.subgroup_mma_{kind}" for kind in ("load_matrix", "store_matrix", "compute")),
    *(f"spirv.KHR.CooperativeMatrix{kind}" for kind in ("Load", "Store", "MulAdd")),
)
"""The lanes of a subgroup hold a matrix between them, so they must all take part."""
_VENDORS_MATRIX_OPS = re.compile(
    r"nvgpu\.(ldmatrix|mma\..*|warpgroup\.mma)"
    r"|nvvm\.((ld|st)matrix|(w|wg)?mma\..*|tcgen05\.(ld|st|wait|alloc|dealloc|relinquish_alloc_permit))"
    r"|amdgpu\.((\w+_)?(mfma|wmma)|transpose_load)"
    r"|rocdl\.((mfma|smfmac|wmma|swmmac)\..*|(ds|global)\.(load|read)\.tr.*)"
)
_VENDORS_DIALECTS = ("nvgpu", "nvvm", "amdgpu", "rocdl")
_NAMED = frozenset(
    {*_OF_THE_WORKGROUP, *_MATRIX_OPS, *_SCOPED, *CALLS, "gpu.subgroup_reduce", "nvvm.barrier", "llvm.call_intrinsic"}
)
_SCOPES = {"Workgroup": Level.WORKGROUP, "Subgroup": Level.SUBGROUP}
_WMMA_LANES = 32
_DEEPEST_CALL = 8
_MOST_BARRIERS = 50


class _Suspects:
    """The names of the ops that may be, or lead to, a meeting."""

    def __contains__(self, name: object) -> bool:
        return name in _NAMED or _VENDORS_MATRIX_OPS.fullmatch(str(name)) is not None


_SUSPECTS = _Suspects()


class _Meeting(NamedTuple):
    barrier: Operation
    group: Level
    reach: Divergence
    """From the entry of the function that was asked about, in terms of its arguments."""


def _group_of(op: Operation) -> Level | None:
    """The threads that must all run it, if any does."""
    if op.name in _SCOPED:
        return _SCOPES.get(op.enum("execution_scope") or "")
    if op.name in _MATRIX_OPS or _VENDORS_MATRIX_OPS.fullmatch(effective_name(op)):
        types = (*op.operand_types, *op.result_types)
        return _SCOPES.get(next(filter(None, (getattr(each, "scope", None) for each in types)), "Subgroup"))
    if op.name == "gpu.subgroup_reduce":
        return Level.SUBGROUP if "uniform" in op.attributes else None
    if op.name == "nvvm.barrier":
        return None if op.operand_group("barrierId") or op.operand_group("numberOfThreads") else Level.WORKGROUP
    return Level.WORKGROUP if effective_name(op) in _OF_THE_WORKGROUP else None


def _meetings_at(
    op: Operation, program: Program, uniformity: Uniformity, found: dict[Operation, list[_Meeting]], depth: int
) -> Iterator[_Meeting]:
    """`found` has those of each function so far. One that is wrong for any caller is left to its own function."""
    if (group := _group_of(op)) is not None:
        yield _Meeting(op, group, uniformity.reach(op))
    elif depth and is_call(op) and (callee := program.callee(op)):
        if callee not in found:
            found[callee] = []
            inner = (each for each in program.ops_named(callee, _SUSPECTS) if program.home(each.block) is callee)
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


@warns(*_VENDORS_DIALECTS, *(name for name in _NAMED if not name.startswith(_VENDORS_DIALECTS)))
def is_reached_by_all(op: Operation, analyses: Analyses) -> Hazards:
    if (meeting := _divided_meeting(op, analyses.program, analyses.uniformity)) and _can_happen(op, meeting, analyses):
        threads = "threads of the workgroup" if meeting.group is Level.WORKGROUP else "lanes of the subgroup"
        subject = f"'{op.name}'" if meeting.barrier is op else f"the '{meeting.barrier.name}' behind this call"
        message = f"only some {threads} reach {subject}, but all of them must"
        yield Hazard(CODE, op, message, tuple(_notes(op, meeting, analyses)))

"""divergent-barrier"""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.checks.gpu.hazards import Hazard, Remark
from mlir_lens.checks.gpu.scene import Hazards, Scene, warns
from mlir_lens.checks.uniformity.graph import Choice
from mlir_lens.checks.uniformity.program import CALLS, is_call, is_function
from mlir_lens.checks.uniformity.ranges import guards_of
from mlir_lens.checks.uniformity.spread import Level, Spread
from mlir_lens.checks.uniformity.threads import effective_name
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
_ALL = frozenset({*_OF_THE_WORKGROUP, *_SCOPED, *CALLS, "gpu.subgroup_reduce", "nvvm.barrier", "llvm.call_intrinsic"})
_SCOPES = {"Workgroup": Level.WORKGROUP, "Subgroup": Level.SUBGROUP}
_DEEPEST_CALL = 8
_MOST_BARRIERS = 50


class _Meeting(NamedTuple):
    barrier: Operation
    group: Level
    reach: Spread
    """From the entry of the function that was asked about, in terms of its arguments."""


def _group_of(op: Operation) -> Level | None:
    """The threads that must all run it, if any does."""
    if op.name in _SCOPED:
        return _SCOPES.get(op.enum("execution_scope") or "")
    if op.name == "gpu.subgroup_reduce":
        return Level.SUBGROUP if "uniform" in op.attributes else None
    if op.name == "nvvm.barrier":
        return None if op.operand_group("barrierId") or op.operand_group("numberOfThreads") else Level.WORKGROUP
    return Level.WORKGROUP if effective_name(op) in _OF_THE_WORKGROUP else None


def _meetings_at(op: Operation, scene: Scene, found: dict[Operation, list[_Meeting]], depth: int) -> Iterator[_Meeting]:
    """`found` has those of each function so far. One that is wrong for any caller is left to its own function."""
    program, uniformity = scene.program, scene.uniformity
    if (group := _group_of(op)) is not None:
        yield _Meeting(op, group, uniformity.reach(op))
    elif depth and is_call(op) and (callee := program.callee(op)):
        if callee not in found:
            found[callee] = []
            inner = (each for each in program.ops_named(callee, _ALL) if program.home(each.block) is callee)
            meetings = (each for site in inner for each in _meetings_at(site, scene, found, depth - 1))
            distinct = {(each.group, each.reach.parameters): each for each in meetings if not _is_divided(each)}
            found[callee] = list(distinct.values())[:_MOST_BARRIERS]
        for meeting in found[callee]:
            yield meeting._replace(reach=uniformity.reach(op).joined(uniformity.as_called(meeting.reach, op)))


def _is_divided(meeting: _Meeting) -> bool:
    return meeting.reach.evidence > meeting.group


def _notes(op: Operation, meeting: _Meeting, scene: Scene) -> Iterator[Remark]:
    if cause := meeting.reach.cause:
        yield cause.place, f"'{cause.subject}' {cause.predicate}"
    guards = (guard.op for guard in guards_of(scene.program, op))
    if fork := next((each for each in guards if scene.uniformity.of(Choice(each)).evidence > meeting.group), None):
        yield fork, "the threads part ways here"
    if meeting.barrier is not op:
        yield meeting.barrier, f"the call leads to this '{meeting.barrier.name}'"


@warns(*_ALL)
def is_reached_by_all(op: Operation, scene: Scene) -> Hazards:
    home = scene.program.home(op.block)
    in_callees: dict[Operation, list[_Meeting]] = {home: []} if home and is_function(home) else {}
    if meeting := next(filter(_is_divided, _meetings_at(op, scene, in_callees, _DEEPEST_CALL)), None):
        threads = "threads of the workgroup" if meeting.group is Level.WORKGROUP else "lanes of the subgroup"
        subject = f"'{op.name}'" if meeting.barrier is op else f"the '{meeting.barrier.name}' behind this call"
        message = f"only some {threads} reach {subject}, but all of them must"
        yield Hazard(CODE, op, message, tuple(_notes(op, meeting, scene)))

"""The warning for a kernel that may race, with its notes, its fix and the run that shows it."""

from collections.abc import Iterator

from mlir_lens.analysis.accesses.plans import Plan
from mlir_lens.analysis.accesses.races import Finding, races_in
from mlir_lens.analysis.accesses.running import Pausing
from mlir_lens.analysis.accesses.separation import Remedy, remedy_for
from mlir_lens.analysis.accesses.setups import subgroup_sizes_for
from mlir_lens.analysis.accesses.witnesses import describe_other_access, describe_race, run_for
from mlir_lens.analysis.calls import launches_of, sites_in
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.program import is_function, ops_in
from mlir_lens.analysis.ranges import Ranges
from mlir_lens.analysis.targets import Targets, targets_at
from mlir_lens.analysis.uniformity.analysis import Uniformity
from mlir_lens.analysis.vendors import likely_vendors
from mlir_lens.checks.gpu.analyses import Analyses
from mlir_lens.checks.gpu.hazards import Hazard, Remark, Repair
from mlir_lens.checks.gpu.races import CODE
from mlir_lens.checks.gpu.races.repeats import Verdict, shared_verdict
from mlir_lens.interfaces.threads import BarrierText, Level
from mlir_lens.ir import Operation
from mlir_lens.syntax.context import context_of

_DEEPEST_CALL = 3


def _barrier_for(place: Operation, plan: Plan) -> str | None:
    """In the dialect of the code around it: a vendor's, where it uses one."""
    used = {op.kind.dialect for op in plan.prepare()} | {name.partition(".")[0] for name in plan.kernel.attributes}
    used.add(plan.kernel.kind.dialect)
    answers = filter(None, (context_of(place).hook(BarrierText, dialect) for dialect in sorted(used)))
    answer = max(answers, key=lambda each: each.is_for_a_vendor, default=None)
    return answer.text if answer else None


def _remedy(finding: Finding, targets: Targets) -> Pausing[Remedy | None]:
    plan = finding.examination.trace.plan
    ranges = Ranges(plan.program, targets.subgroup_sizes, launch=finding.examination.trace.setup.launch)
    uniformity = Uniformity(plan.program, ranges)

    def is_reached_by_all(op: Operation, depth: int = 0) -> bool:
        """In a helper, whichever function of its module calls it."""
        reach, home = uniformity.reach(op), plan.program.home(op.block)
        if reach.level is not Level.WORKGROUP or home is None:
            return False
        if not is_function(home) or is_kernel(home, plan.program):
            return True
        calls = sites_in(home.raw_parent, plan.program).get(home, ())
        is_followed = depth < _DEEPEST_CALL and not reach.parameters
        return is_followed and all(is_reached_by_all(each, depth + 1) for each in calls)

    return (yield from remedy_for(finding, is_reached_by_all))


def _repairs(place: Operation, plan: Plan) -> tuple[Repair, ...]:
    if (barrier := _barrier_for(place, plan)) is None:
        return ()
    return (Repair(f"Insert '{barrier}' before the '{place.name}'", place, lambda text: f"{barrier}\n{text}"),)


def _hazard(finding: Finding, repairs: tuple[Repair, ...]) -> Hazard:
    race = finding.race
    notes: list[Remark] = [(race.earlier.touch.op, describe_other_access(finding))]
    if run := run_for(finding):
        function, flags = run
        notes.append((function, f"to see it in the simulator, run this{flags and ' with '}{flags}"))
    return Hazard(CODE, race.later.touch.op, describe_race(finding), tuple(notes), repairs, run, is_said_once=True)


def races_of(kernel: Operation, launch: Operation | None, analyses: Analyses) -> Iterator[Hazard | None]:
    """One missing barrier gets one warning, however many buffers it leaves unordered."""
    plan, targets = Plan(analyses.program, kernel), analyses.targets
    if launch:
        vendors = likely_vendors(kernel, {op.kind.dialect for op in ops_in(kernel)})
        targets = targets_at(kernel, analyses.choice, likely=vendors)
    sizes = subgroup_sizes_for(targets)
    verdict = Verdict() if launch else shared_verdict(kernel, sizes, analyses.program)
    findings = [] if verdict.is_free_of_races else (yield from races_in(plan, sizes, launch))
    verdict.is_free_of_races = not findings
    if not findings or (launch is None and is_function(kernel) and launches_of(kernel, analyses.program)):
        return
    remedies: list[Remedy] = []
    for finding in findings:
        if not any(each.also_ends(finding.race) for each in remedies):
            if remedy := (yield from _remedy(finding, targets)):
                remedies.append(remedy)
            yield _hazard(finding, _repairs(remedy.place, plan) if remedy else ())

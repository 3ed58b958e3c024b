"""Why an op has stayed: what the mended pipeline does to it that the user's does not."""

from collections.abc import Iterator

from mlir_lens import ir
from mlir_lens.explaining.changes import Change, in_words, nest_of
from mlir_lens.explaining.leftovers import KERNELS
from mlir_lens.explaining.machine import Machine, Obstacle, Run, is_misnested
from mlir_lens.text.diagnostics import Diagnostic
from mlir_lens.text.edits import Span


def _listed(changes: list[Change]) -> str:
    return ", and ".join(in_words(changes))


class Reasons:
    def __init__(
        self, machine: Machine, faulty: Run, mended: Run, changes: list[Change], *, is_out_of_time: bool
    ) -> None:
        """Where no pipeline works, `mended` is the one that gets furthest."""
        self._is_out_of_time = is_out_of_time
        self._release, self._faulty, self._mended, self._changes = machine.release, faulty, mended, changes
        self._written = {mark.span: mark.name for mark in reversed(faulty.start.forms)}

    def errors(self) -> list[Diagnostic]:
        """One for each op of the text that has something in the way."""
        obstacles = self._faulty.obstacles
        if (at := obstacles[0].at) is not None and is_misnested(
            self._faulty.pipeline[at], self._faulty.start.program, self._release
        ):
            return [Diagnostic(obstacles[0].mark.span, obstacles[0].complaint)]
        chosen: dict[Span, Obstacle] = {}
        others = [each for each in obstacles if not each.is_cast]
        for each in sorted(others or obstacles, key=lambda each: each.mark.name != self._written.get(each.mark.span)):
            chosen.setdefault(each.mark.span, each)
        return [Diagnostic(span, self._message(chosen[span])) for span in sorted(chosen)]

    def notes(self) -> Iterator[str]:
        """mlir-translate stops at a cast, and says nothing of the op that it is there for."""
        obstacles = self._faulty.obstacles
        if 0 < sum(each.is_cast for each in obstacles) < len(obstacles):
            yield "casts stay beside these ops, since their other sides were never converted"

    def _message(self, obstacle: Obstacle) -> str:
        run, mark = self._faulty, obstacle.mark
        birth = run.birth_of(obstacle)
        names = [{each[:2] for each in state.forms} for state in run.states[:birth]]
        birth = next((at + 1 for at in reversed(range(birth)) if mark[:2] not in names[at]), 0)  # outlining moves ops
        maker = run.pipeline[birth - 1].name if birth else None
        written = self._written.get(mark.span, mark.name)
        subject = f"'{mark.name}'"
        if obstacle.is_cast:
            state = run.states[-1 if obstacle.at is None else obstacle.at]
            cast = state.op_with(mark)
            subject = f"a cast from {_types(cast)}" if cast else subject
        elif maker and written != mark.name:
            subject += f", which {maker} made from this '{written}',"
        if obstacle.at is None:
            what = obstacle.complaint or ("is left" if obstacle.is_cast else "is not lowered")
        elif obstacle.is_message:
            what = f"makes {run.pipeline[obstacle.at].name} fail ({obstacle.complaint})"
        else:
            what = f"stops {run.pipeline[obstacle.at].name}, as it {obstacle.complaint or 'is not lowered'}"
        why = next(self._causes(obstacle, birth, maker), None)
        return f"{subject} {what}: {why}" if why else f"{subject} {what}"

    def _refusal(self, obstacle: Obstacle) -> str | None:
        passes = list(zip(self._faulty.pipeline, self._faulty.effects, strict=True))[: obstacle.at]
        refusals = ((each.name, *refusal) for each, effect in passes for refusal in effect.refusals)
        return next((f"{name} left it ({why})" for name, mark, why in refusals if mark == obstacle.mark), None)

    def _causes(self, obstacle: Obstacle, birth: int, maker: str | None) -> Iterator[str]:
        """The most telling first."""
        if refusal := self._refusal(obstacle):
            yield refusal
        mended = self._mended
        stuck = [each for each in mended.obstacles if each.mark.span == obstacle.mark.span]
        if alike := [each for each in stuck if obstacle.is_cast or not each.is_cast]:
            nearest = min(alike, key=lambda each: each.is_cast)
            yield "the search for a mend ran out of time" if self._is_out_of_time else _why_stuck(obstacle, nearest)
        if obstacle.is_cast and (options := [each for each in self._changes if " option" in each.words]):
            yield f"its two sides were converted differently; {_listed(options[:1])}"
        present = [at for at, state in enumerate(mended.states) if obstacle.mark in state.forms]
        about_maker = [each for each in self._changes if each.name == maker]
        heir = self._first_to_change(mended, obstacle)
        if (
            not present
            and maker
            and heir not in (None, maker)
            and {maker, heir} & {each.name for each in self._changes}
        ):
            is_there = any(each.name == heir for each in self._faulty.pipeline)
            yield f"{maker} runs too early, before {heir}" if is_there else f"{heir} must get the op before {maker}"
        if present and present[-1] < len(mended.pipeline) and obstacle.mark.name != KERNELS:
            yield from self._about_lowering(mended.pipeline[present[-1]].name, obstacle, birth, maker)
        yield "" if mended.obstacles else _listed(about_maker or self._changes_to(obstacle) or self._changes)

    def _changes_to(self, obstacle: Obstacle) -> list[Change]:
        """Those whose passes do something to the op."""
        made = [state.made_from(obstacle.mark.span) for state in self._mended.states]
        names = {each.name for at, each in enumerate(self._mended.pipeline) if made[at] != made[at + 1]}
        return [each for each in self._changes if each.name in names]

    def _first_to_change(self, mended: Run, obstacle: Obstacle) -> str | None:
        """The pass of the mended pipeline that takes the op which the obstacle is made from."""
        before = self._faulty.states[max(self._faulty.birth_of(obstacle) - 1, 0)].made_from(obstacle.mark.span)
        own = [{mark.name for mark in before if mark in state.forms} for state in mended.states]
        return next((each.name for at, each in enumerate(mended.pipeline) if own[at] - own[at + 1]), None)

    def _missing(self, last: str, obstacle: Obstacle) -> str:
        """`last` may take the op only once other new passes have made it simpler."""
        written = {each.name for each in self._faulty.pipeline}
        types = [state.types_of(obstacle.mark) for state in self._mended.states]
        steps = zip(self._mended.pipeline, types, types[1:], strict=False)
        earlier = (each.name for each, old, new in steps if old and new - old and each.name not in written)
        return " and then ".join(dict.fromkeys([*earlier, last]))

    def _about_lowering(self, name: str, obstacle: Obstacle, birth: int, maker: str | None) -> Iterator[str]:
        """`name` is the pass that takes the op away in the mended pipeline."""
        pipeline = self._faulty.pipeline
        places = [at for at, each in enumerate(pipeline) if each.name == name]
        in_time = [at for at in places if birth <= at < (len(pipeline) if obstacle.at is None else obstacle.at)]
        if not places:
            yield f"the pipeline has no pass for it, such as {self._missing(name, obstacle)}"
        elif in_time:
            nest, state = nest_of(pipeline[in_time[0]], self._release), self._faulty.states[in_time[0]]
            op, innermost = state.op_with(obstacle.mark), nest.rstrip(".)").rstrip("(").rpartition("(")[2]
            if nest and op and not (op.name == innermost or op.enclosing(innermost)):
                yield f"{name} is nested in {nest}, which does not hold it"
            elif nest and any(each.name == name and nest in each.words for each in self._changes):
                yield f"{name} is nested in {nest}, which does not reach it"
        elif obstacle.at is not None and places[-1] > obstacle.at:
            yield f"{pipeline[obstacle.at].name} runs too early, before {name}"
        elif maker and places[0] < birth - 1:
            yield f"{name} runs too early, before {maker}"


def _why_stuck(obstacle: Obstacle, stuck: Obstacle) -> str:
    if stuck.mark.name != obstacle.mark.name and not stuck.is_cast:
        return f"it can be taken only as far as '{stuck.mark.name}'" + f" ({stuck.complaint})" * bool(stuck.complaint)
    if stuck.complaint:
        return "" if stuck.complaint == obstacle.complaint else f"other passes stop there too ({stuck.complaint})"
    return "no pass was found that takes it away"


def _types(cast: ir.Operation) -> str:
    return f"{ir.quoted(cast.operand_types)} to {ir.quoted(cast.result_types)}"

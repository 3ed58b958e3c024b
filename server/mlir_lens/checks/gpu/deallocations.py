"""use-after-dealloc: every way to a use of a buffer leads past its `gpu.dealloc`."""

from collections.abc import Mapping

from mlir_lens.analysis.aliasing import base_of, with_views
from mlir_lens.analysis.effects import own_effects
from mlir_lens.analysis.program import place_in_text
from mlir_lens.checks.gpu.analyses import Analyses, Hazards, Warns
from mlir_lens.checks.gpu.hazards import Hazard
from mlir_lens.interfaces.memory import FREE, Effect
from mlir_lens.ir import Block, Operation, Value, dominance
from mlir_lens.ir.hooks import Answers

answers = Answers()
CODE = "use-after-dealloc"

_DEALLOC = "gpu.dealloc"
_MOST_BLOCKS = 16
"""That free one buffer. Each use is held against each of them."""


def _comes_before(dealloc: Operation, op: Operation) -> bool:
    """For ops of one region."""
    assert dealloc.block and op.block
    if dealloc.block is op.block:
        return dealloc.is_before(op)
    return dominance.is_reachable(op.block) and dominance.block_dominates(dealloc.block, op.block)


def _dealloc_before(user: Operation, deallocs: Mapping[Block | None, Operation]) -> Operation | None:
    for op in (user, *user.ancestors()):
        region = op.block and op.block.region
        for block, dealloc in deallocs.items():
            if block and region and block.region is region and dealloc is not op and _comes_before(dealloc, op):
                return None if dominance.is_graph_region(region) else dealloc
    return None


def _misuse(view: Value, user: Operation, analyses: Analyses) -> str | None:
    if Effect(FREE, view) in (own_effects(user) or ()):
        return "is freed a second time"
    is_used = any(use.buffer is view for use in analyses.buffer_uses.by(user))
    return f"is used after its '{_DEALLOC}'" if is_used else None


@answers.implements(Warns, _DEALLOC)
def freed_memory_is_left_alone(op: Operation, analyses: Analyses) -> Hazards:
    base = base_of(op.operand("memref"))
    if (CODE, base) in analyses.reported:
        return
    analyses.reported.add((CODE, base))
    uses = [(view, user) for view in with_views(base) for user in view.users if analyses.program.is_valid(user)]
    deallocs: dict[Block | None, Operation] = {}
    for dealloc in sorted((user for _, user in uses if user.name == _DEALLOC), key=place_in_text)[:_MOST_BLOCKS]:
        deallocs.setdefault(dealloc.block, dealloc)
    for view, user in dict.fromkeys(uses):
        if (earlier := _dealloc_before(user, deallocs)) and (misuse := _misuse(view, user, analyses)):
            yield Hazard(CODE, user, f"'{view.name}' {misuse}", ((earlier, f"'{base.name}' is freed here"),))

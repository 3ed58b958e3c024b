"""Takes a plug-in's ops to upstream's dialects, on the way to a target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import PassError
from mlir_lens.passes.plugins.declared import lowerings_in
from mlir_lens.passes.plugins.running import apply_table, context_around
from mlir_lens.syntax.context import OpDefinition

if TYPE_CHECKING:
    from mlir_lens.passes.lowering import Lowering


def lower_to_upstream(ops: Iterable[Operation], around: Operation) -> list[Operation]:
    """Returns the new ops. Raises `PassError` where a lowering refuses an op that is not upstream's."""
    root, context = [around, *around.ancestors()][-1], context_around(around)
    if not (table := lowerings_in(context)):
        return []
    made, refusals = apply_table(table, ops, root)
    for op, reason in refusals.items():
        if reason and not context.release.context.definition(op.name):
            raise PassError(op, reason)
    return made


def lower_inside(roots: Sequence[Operation]) -> None:
    lower_to_upstream((op for root in roots for region in root.regions for op in region.walk()), roots[0])


@dataclass(frozen=True)
class ThroughPlugins:
    target: "Lowering"

    def handles(self, op: Operation) -> bool:
        context = op.kind.context if isinstance(op.kind, OpDefinition) else None
        is_a_plugins = context and context.plugins and not op.is_opaque and lowerings_in(context).for_name(op.name)
        return self.target.handles(op) or bool(is_a_plugins and not op.regions)

    def lower_ops(self, ops: Sequence[Operation], chips: ChipChoice) -> None:
        root = [*ops[0].ancestors()][-1]
        if made := lower_to_upstream(ops, root):
            wanted = {*ops, *filter(self.target.handles, made)}
            ops = [op for op in root.walk() if op in wanted]
        if ops := [op for op in ops if op.block]:
            self.target.lower_ops(ops, chips)

    def lower_functions(self, functions: Sequence[Operation], chips: ChipChoice) -> None:
        lower_inside(functions)
        self.target.lower_functions(functions, chips)

    def lower_modules(self, modules: Sequence[Operation], chips: ChipChoice) -> None:
        lower_inside(modules)
        self.target.lower_modules(modules, chips)

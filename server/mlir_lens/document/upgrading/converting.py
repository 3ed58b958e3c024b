"""Takes the IR of a private reading to the later release, and keeps what each op has become."""

import logging
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from mlir_lens import releases
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.upgrading.sources import Origin
from mlir_lens.ir import Operation
from mlir_lens.ir.kinds import OpKind
from mlir_lens.passes.migrations import Trail, migrate
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.tree.items import Item, OpItem
from mlir_lens.syntax.tree.marking import read_under
from mlir_lens.text.diagnostics import Severity

_log = logging.getLogger(__name__)


@dataclass
class Conversion:
    """Of the op of one item."""

    made: list[Operation] = field(default_factory=list)
    refusal: str = ""


def _reread(chunk: Chunk, item: OpItem, release: int) -> None:
    """For an op that was read as one release's, and that only another accepts."""
    op, other = item.op, read_under(chunk.context.under(release), chunk.source, item)
    by_slot = dict(zip(item.form.operands, op.operands, strict=True))
    if isinstance(other, OpItem) and by_slot.keys() >= set(other.form.operands):
        op.kind, op.attributes = other.form.kind, other.form.attributes
        op.set_operands([by_slot[operand] for operand in other.form.operands])


def _parts(op: Operation) -> Hashable:
    return op.name, tuple(op.attributes.items()), op.operand_types, op.result_types


class _Converter:
    def __init__(self) -> None:
        self._alike: dict[Hashable, OpKind] = {}
        """Most ops go over as they are, and many are equal but for their names."""

    def step(self, op: Operation, release: int, conversion: Conversion) -> list[Operation]:
        """Gives the ops that were made for it."""
        parts, operands, trail = _parts(op), op.operands, Trail()
        key = parts, op.kind, op.parent and op.parent.name
        if kind := self._alike.get(key):
            op.kind = kind
            return []
        try:
            migrate(op, release, trail=trail)
        except Refusal as refusal:
            conversion.refusal = refusal.reason
        except Exception as error:
            _log.exception("converting %s failed", op.name)
            conversion.refusal = f"a fault in mlir-lens: {error!r}"
        else:
            if op.block and not (trail.made or op.regions) and (parts, operands) == (_parts(op), op.operands):
                self._alike[key] = op.kind
        conversion.made += trail.made
        return trail.made


def _inner_ops(item: OpItem) -> list[Operation]:
    """Those that its text implies."""
    found: list[Operation] = []
    for form, region in zip(item.form.regions, item.op.regions, strict=False):
        ends = (block.last for block in region.blocks)
        found += [op for op in ends if op and op.origin is None] if form.is_written else region.walk()
    return found


def converted(origin: Origin, starts: Mapping[Item, int]) -> dict[OpItem, Conversion]:
    """All ops go one release at a time, so that each meets operands whose types it knows."""
    survey, chunk = origin.survey, origin.chunk
    chunk.settle()
    conversions: dict[OpItem, Conversion] = {}
    pending: list[tuple[Operation, Conversion]] = []
    for item, start in starts.items():
        if not isinstance(item, OpItem) or item.op.is_opaque or not item.op.kind.is_registered:
            continue
        if start in survey.spared or not (origin.is_whole or start in survey.outdated):
            continue
        fault = next(iter(chunk.verdicts.faults.get(item.op, ())), None)
        is_invalid = fault and fault.severity is Severity.ERROR and item not in chunk.binder.misuses
        if is_invalid and start not in survey.outdated:
            continue
        conversion = conversions[item] = Conversion()
        if fault and is_invalid:
            conversion.refusal = f"MLIR {item.op.kind.release} rejects it too: {fault.message}"
        elif not origin.is_whole and ((fault and fault.accepted_by) or item.op.kind.release >= survey.goal.number):
            _reread(chunk, item, survey.outdated[start])
        pending += [(item.op, conversion), *((op, Conversion()) for op in _inner_ops(item))]
    converter = _Converter()
    for release in range(releases.ALL.start + 1, survey.goal.number + 1):
        for op, conversion in pending[:]:
            if op.block and op.kind.release == release - 1 and not conversion.refusal:
                pending += [(each, conversion) for each in converter.step(op, release, conversion)]
    return conversions

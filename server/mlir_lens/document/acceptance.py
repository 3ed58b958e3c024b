"""Where no release is named: which releases accept an op, and whether one accepts a whole chunk."""

from collections.abc import Callable, Collection, Hashable

from mlir_lens.ir import Operation
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context, OpDefinition
from mlir_lens.syntax.hooks import CustomParser
from mlir_lens.syntax.tree.items import OpItem, Reading
from mlir_lens.syntax.tree.marking import read_under
from mlir_lens.syntax.tree.source import Source
from mlir_lens.verifier import verify


def accepts(context: Context, source: Source, op: Operation, reads: list[Hashable] | None = None) -> bool:
    """The op's text is read again, and for a moment the op becomes what that gives."""
    own = op.kind, op.attributes, op.operands
    try:
        if isinstance(item := op.origin, OpItem):
            other = read_under(context, source, item)
            if not isinstance(other, OpItem) or other.form.reading is Reading.TOLERANT:
                return False
            by_slot = dict(zip(item.form.operands, op.operands, strict=True))
            if other.form.result_types != item.form.result_types or not by_slot.keys() >= set(other.form.operands):
                return False
            op.operands = tuple(by_slot[operand] for operand in other.form.operands)
            op.attributes = other.form.attributes
        op.kind = context.kind(op.name)
        return not verify(op, context, reads)
    finally:
        op.kind, op.attributes, op.operands = own


@memoized()
def _is_written_alike(kind: OpDefinition, context: Context) -> bool:
    other = context.definition(kind.name)
    is_alike = other is not None and other.facts.get("syntax") == kind.facts.get("syntax")
    return is_alike and other is not None and CustomParser.of(other) is CustomParser.of(kind)


class Objections:
    """The ops that each release rejects. One is looked for only when it is asked for, and then kept up to date."""

    def __init__(self, source: Source, module: Operation) -> None:
        self._source, self._module = source, module
        self._unseen: dict[int, dict[Operation, None]] = {}
        self._rejected: dict[int, set[Operation]] = {}

    def note(self, affected: Collection[Operation], dropped: Collection[Operation]) -> None:
        for release, unseen in self._unseen.items():
            unseen.update(dict.fromkeys(affected))
            self._rejected[release].difference_update(affected, dropped)
            for op in dropped:
                unseen.pop(op, None)

    def of(self, release: int, is_suspect: Callable[[Operation], bool | None]) -> set[Operation]:
        """`is_suspect`: whether an op is known to differ between releases; None for one that has an error."""
        if release not in self._unseen:
            self._unseen[release], self._rejected[release] = dict.fromkeys(self._module.walk()), set()
        context, unseen = self._source.context.under(release), self._unseen[release]
        sound_forms = set()
        while unseen:
            op = unseen.popitem()[0]
            if not isinstance(op.kind, OpDefinition) or not isinstance(item := op.origin, OpItem) or op.block is None:
                continue
            if op.is_opaque or id(item.form) in sound_forms or (suspect := is_suspect(op)) is None:
                continue
            if (suspect or not _is_written_alike(op.kind, context)) and not accepts(context, self._source, op):
                self._rejected[release].add(op)
            elif item.form.verdict and item.form.verdict.is_sound:
                sound_forms.add(id(item.form))
        return self._rejected[release]

"""The edits that give values new types, wherever the text spells those."""

from collections.abc import Iterator, Mapping, Sequence

from mlir_lens.document import Chunk
from mlir_lens.document.problems import item_of
from mlir_lens.ide.costs.padded_types import Typed
from mlir_lens.ir import MemRefType, Operation, Type, Value
from mlir_lens.syntax.grammars.trail import Mark
from mlir_lens.syntax.tree.items import Item, LabelItem, OpItem
from mlir_lens.syntax.tree.marking import marks_in, show_with_aliases
from mlir_lens.text.edits import Edit, Span

Changes = Mapping[Typed, tuple[MemRefType, MemRefType]]


def values_in(root: Operation) -> Iterator[Value]:
    for op in root.walk():
        yield from op.results
        yield from (each for region in op.regions for block in region.blocks for each in block.arguments)


def _spelled_by(item: Item, changed: Sequence[Typed]) -> list[Sequence[Typed]]:
    """Lists of what it may spell the types of, each in the order of the text. The likeliest comes first."""
    if isinstance(item, LabelItem):
        return [value.block.arguments for value in changed[:1] if isinstance(value, Value) and value.block]
    assert isinstance(item, OpItem)
    op = item.op
    arguments = [each for region in op.regions if region.blocks for each in region.entry.arguments]
    return [[op, *op.operands, *op.results, *arguments], op.results, op.operands]


def _new_types(old: Type, count: int, lists: list[Sequence[Typed]], changes: Changes) -> Sequence[Type]:
    """For each time that an item spells `old`. None of them where it is not clear which value is which."""
    for each in lists:
        own = (one for one in each if (one.type if isinstance(one, Value) else changes.get(one, [None])[0]) is old)
        types = [changes[one][1] if one in changes else old for one in own]
        if len(types) == count or (each is lists[0] and len({*types}) == 1):
            return types if len(types) == count else types[:1] * count
    return ()


class _Respelling:
    def __init__(self, chunk: Chunk, changes: Changes) -> None:
        self._source, self._changes = chunk.source, changes
        self._marks: dict[Item, list[Mark]] = {}
        self._new: dict[Span, Type] = {}
        concerned: dict[Item | None, list[Typed]] = {}
        for typed in changes:
            users = typed.users if isinstance(typed, Value) else ()
            owner = typed.block.parent if isinstance(typed, Value) and typed.block and not typed.defining_op else None
            for place in filter(None, (typed, owner, *users)):
                concerned.setdefault(item_of(place), []).append(typed)
        for item, changed in concerned.items():
            if item:
                self._choose_types(item, changed)

    def _marks_of(self, item: Item) -> list[Mark]:
        if item not in self._marks:
            self._marks[item] = sorted(marks_in(self._source, item), key=lambda mark: mark.span)
        return self._marks[item]

    def _choose_types(self, item: Item, changed: list[Typed]) -> None:
        for old in {self._changes[each][0] for each in changed}:
            spans = list(dict.fromkeys(mark.span for mark in self._marks_of(item) if mark.value is old))
            types = _new_types(old, len(spans), _spelled_by(item, changed), self._changes)
            self._new.update((span, new) for span, new in zip(spans, types, strict=False) if new is not old)

    def _as_a_whole(self, alias: str) -> Edit | None:
        """The edit of its definition, if all its uses get one type."""
        definition, readers = self._source.alias_named(alias), self._source.alias_readers[alias]
        types = {self._new.get(mark.span) for item in readers for mark in self._marks_of(item) if mark.alias == alias}
        if definition is None or len(types) != 1 or (new := types.pop()) is None:
            return None
        marks = self._marks_of(definition)
        old = next(mark for mark in reversed(marks) if mark.value is definition.value)
        return Edit(*old.span, show_with_aliases(marks)(new))

    def edits(self) -> list[Edit]:
        edits: dict[Span, Edit] = {}
        aliases: dict[str, Edit | None] = {}
        for marks in list(self._marks.values()):
            for span, _, alias in sorted(
                (mark for mark in marks if mark.span in self._new), key=lambda mark: not mark.alias
            ):
                if alias and alias not in aliases:
                    aliases[alias] = self._as_a_whole(alias)
                definition = self._source.alias_named(alias) if alias else None
                show = show_with_aliases([*marks, *(self._marks_of(definition) if definition else ())])
                edits.setdefault(span, aliases.get(alias) or Edit(*span, show(self._new[span])))
        return sorted({*edits.values()})


def respelled(chunk: Chunk, changes: Changes) -> list[Edit]:
    """In the chunk's offsets. They may miss a place, so the caller reads the result again."""
    return _Respelling(chunk, changes).edits()

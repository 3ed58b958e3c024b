"""Changes the text of each item that the later release would not read as what the item has become."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.checks.retired.rules import BODY
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.release_reports import borrowing_of
from mlir_lens.document.rewriting.comments import comments_in, placed
from mlir_lens.document.upgrading.converting import Conversion, converted
from mlir_lens.document.upgrading.lines import Lines
from mlir_lens.document.upgrading.merging import merged
from mlir_lens.document.upgrading.outdated import earlier
from mlir_lens.document.upgrading.printing import FreshNames, HeaderPrinter
from mlir_lens.document.upgrading.sources import Origin
from mlir_lens.document.upgrading.terms import Terms
from mlir_lens.document.upgrading.trials import read_in_place_of, says
from mlir_lens.document.walking import own_spans
from mlir_lens.ir import Operation
from mlir_lens.passes.patterns import Refusal
from mlir_lens.releases import name_of
from mlir_lens.syntax.context import Context
from mlir_lens.syntax.tree.items import AliasItem, Item, LabelItem, OpItem, Reading
from mlir_lens.text.edits import Edit, Span, apply_edits

_LONGEST_QUOTE = 100
_MOST_EDITS_TRIED = 12


class Outcome(NamedTuple):
    """For one item, in its chunk's offsets."""

    start: int
    place: Span
    """Its name."""
    edits: tuple[Edit, ...]
    """With none, it needs a person."""
    remark: str
    """What it has become, or why it is left."""
    is_rejected: bool
    """If not, the later release accepts the old text, and takes it to mean something else."""


def _starts(chunk: Chunk) -> dict[Item, int]:
    return {item: span.start for item, span in placed(chunk.source.root, 0, ())}


class _OwnText:
    """An item's text, with `BODY` for the inside of each region."""

    def __init__(self, text: str, item: Item, start: int) -> None:
        self.item, self.start = item, start
        self._spans = list(own_spans(item, start))
        self.text = BODY.join(text[slice(*span)] for span in self._spans)
        self.name = Span(0, len(item.name) if isinstance(item, AliasItem) else len("".join(item.names[:1])))
        if isinstance(item, OpItem):
            last = len(item.form.result_counts) - 1
            at = item.form.name_gap + (item.offsets[last] + len(item.names[last]) if last >= 0 else 0)
            self.name = Span(at, at + item.form.name_length)

    def edits_to(self, new: str) -> list[Edit] | None:
        """None where the regions differ."""
        olds, news, edits, offset = self.text.split(BODY), new.split(BODY), list[Edit](), 0
        for at, (old, text) in enumerate(zip(olds, news, strict=False), 1):
            edits += [edit.shifted(offset) for edit in merged(old, text, ends_the_op=at == len(olds))]
            offset += len(old) + len(BODY)
        return edits if len(olds) == len(news) else None

    def in_the_chunk(self, edit: Edit) -> Edit:
        number = self.text.count(BODY, 0, edit.start)
        return edit.shifted(self._spans[number].start - self.text.rfind(BODY, 0, edit.start) - 1)


class _Change(NamedTuple):
    own: Sequence[Edit] = ()
    """Of the own text."""
    around: Sequence[Edit] = ()
    remark: str = ""


class Writer:
    def __init__(self, origin: Origin) -> None:
        self._origin, self._survey, self._goal = origin, origin.survey, origin.survey.goal
        self.lines = Lines(self._survey.text)
        self._names, self._terms = FreshNames(self._survey.text), Terms(self._goal)
        self._starts = _starts(origin.chunk)
        self._as_it_stands = {start: item for item, start in _starts(self._survey.chunk).items()}
        self._declarations: dict[str, Edit] = {}

    def outcomes(self) -> Iterator[Outcome]:
        conversions = converted(self._origin, self._starts)
        for item, start in self._starts.items():
            conversion = conversions.get(item) if isinstance(item, OpItem) else None
            if isinstance(item, OpItem) and self._stays(item, start, conversion):
                continue
            own = _OwnText(self._survey.text, item, start)
            try:
                change = self._change(own, conversion)
            except Refusal as refusal:
                change = _Change(remark=refusal.reason)
            edits = (*map(own.in_the_chunk, change.own), *change.around)
            if (edits or change.remark) and start not in self._survey.spared:
                remark = change.remark or self._quoted(apply_edits(own.text, change.own)[own.name.start :])
                yield Outcome(start, own.name.shifted(start), edits, remark, self._is_rejected(item, start))

    def _is_rejected(self, item: Item, start: int) -> bool:
        owner = item.body.owner if isinstance(item, LabelItem) else None
        return start in self._survey.outdated or (owner is not None and self._starts[owner] in self._survey.outdated)

    def _quoted(self, text: str) -> str:
        for comment in comments_in(text):
            text = text.replace(comment, "")
        shown = " ".join(text.replace(BODY, "…").split())
        shown = shown if len(shown) <= _LONGEST_QUOTE else shown[: _LONGEST_QUOTE - 1] + "…"
        return f"in MLIR {name_of(self._goal.number)} it is written '{shown}'"

    def _stays(self, item: OpItem, start: int, conversion: Conversion | None) -> bool:
        """As far as can be told without reading it again."""
        if conversion is None or conversion.made or conversion.refusal or start in self._survey.outdated:
            return False
        return item.op.block is not None and says(self._as_it_stands.get(start), item.op, self._names)

    def _readers(self, item: Item) -> list[Context]:
        """Of the types and attributes in it."""
        if self._origin.is_whole:
            return [self._origin.chunk.context.named]
        return [self._goal, *earlier(self._goal)]

    def _change(self, own: _OwnText, conversion: Conversion | None) -> _Change:
        item = own.item
        if isinstance(item, AliasItem):
            return self._alias(own, item)
        if isinstance(item, LabelItem):
            return self._label(own, item)
        if not isinstance(item, OpItem) or item in self._origin.chunk.source.broken:
            return _Change()
        if conversion:
            return self._op(own, item, conversion)
        if item.op.kind.is_registered and not item.op.is_opaque and borrowing_of(item):
            return _Change()  # it is newer
        edits = self._terms.edits(own.text, self._readers(item))
        if item.op.is_opaque and item.op.kind.is_registered and not self._goal.definition(item.op.name):
            raise Refusal(f"MLIR {name_of(self._goal.number)} has no '{item.op.name}'")
        return _Change(edits)

    def _alias(self, own: _OwnText, item: AliasItem) -> _Change:
        terms = self._terms
        terms.old_aliases.setdefault(item.name, item.value)
        if item.value is None or item.name in terms.new_aliases:
            return _Change()
        terms.new_aliases[item.name] = item.value
        try:
            edits = terms.edits(own.text, self._readers(item))
        except Refusal:
            terms.new_aliases[item.name] = None
            raise
        read = read_in_place_of(item, apply_edits(own.text, edits), self._goal, terms.new_aliases)
        if isinstance(read, AliasItem) and read.value is not None:
            terms.new_aliases[item.name] = read.value
        elif edits:
            raise self._unwritable()
        return _Change(edits)

    def _label(self, own: _OwnText, item: LabelItem) -> _Change:
        edits = self._terms.edits(own.text, self._readers(item))
        region = self._origin.chunk.scopes[item.body].region
        block = region.entry if region.blocks else None
        if block is None or block.origin is not item or len(block.arguments) == len(item.types):
            return _Change(edits)
        arguments = map(self._printer(own).argument, block.arguments)
        return _Change(own.edits_to(f"{item.names[0]}({', '.join(arguments)}):") or ())

    def _unwritable(self) -> Refusal:
        return Refusal(f"mlir-lens cannot write this for MLIR {name_of(self._goal.number)}")

    def _printer(self, own: _OwnText) -> HeaderPrinter:
        is_generic = isinstance(own.item, OpItem) and own.item.form.reading is Reading.GENERIC
        show, indent = self._terms.show_like(own.text), self.lines.indent_at(own.start)
        return HeaderPrinter(self._names, show, indent, is_generic=is_generic)

    def _op(self, own: _OwnText, item: OpItem, conversion: Conversion) -> _Change:
        if conversion.refusal:
            raise Refusal(conversion.refusal)
        span, old = Span(own.start, own.start + item.length), item.form.kind.name
        made = [op for op in conversion.made if op.block]
        self._declarations |= {name: self._declaration(op, own) for op in made if (name := op.symbol_name)}
        ops = [op for op in (*made, item.op) if op.block and (op is item.op or not op.symbol_name)]
        if not ops:
            return _Change(around=[self._removal(item, span)], remark=f"'{old}' is no longer written")
        main = item.op if item.op.block else next(op for op in reversed(ops) if op.parent not in made)
        ops = sorted((op for op in ops if op.block is main.block), key=lambda op: op.order)
        before, after = (self._printed(each, own) for each in (ops[: ops.index(main)], ops[ops.index(main) + 1 :]))
        around = [self.lines.before(span.start, before)] if before else []
        around += [self.lines.after(span, after)] if after else []
        named = (each for op in made for each in op.attributes.values() if isinstance(each, ir.SymbolRefAttr))
        around += [self._declarations[each.path[0]] for each in named if each.path[0] in self._declarations]
        if len(ops) > 1:
            remark = f"'{old}' is now " + ", then ".join(f"'{op.name}'" for op in ops)
        else:
            remark = f"'{old}' is now '{main.name}'" if main.name != old else ""
        return _Change(self._own_edits(own, item, main), around, remark)

    def _printed(self, ops: Sequence[Operation], own: _OwnText) -> list[str]:
        return [self.lines.with_its_line_ends(self._printer(own).text_of(op)) for op in ops]

    def _declaration(self, op: Operation, user: _OwnText) -> Edit:
        following: Operation | None = op
        while following and not (isinstance(following.origin, OpItem) and following.origin.op is following):
            following = following.next
        start = self._starts[following.origin] if following and isinstance(following.origin, Item) else user.start
        return self.lines.before(start, self._printed([op], user), above_comments=True)

    def _removal(self, item: OpItem, span: Span) -> Edit:
        """In generic form, a block without ops needs a label."""
        owner = item.body.owner
        if owner and owner.form.reading is Reading.GENERIC and item.body.first is item and item.body.last is item:
            return Edit(*span, "^bb0:")
        return self.lines.without(span)

    def _own_edits(self, own: _OwnText, item: OpItem, op: Operation) -> list[Edit]:
        def is_right(edits: Sequence[Edit]) -> bool:
            read = read_in_place_of(item, apply_edits(own.text, edits), self._goal, self._terms.new_aliases)
            return says(read, op, self._names)

        written = own.text[slice(*own.name)]
        is_renamed = op.name != item.form.kind.name
        edits = [Edit(*own.name, written.replace(written.strip('"'), op.name))] if is_renamed else []
        with suppress(Refusal):  # the op may have done away with an attribute that is gone
            if is_right(edits := edits + self._terms.edits(own.text, self._readers(item))):
                return edits
        kept = [region for form, region in zip(item.form.regions, item.op.regions, strict=True) if form.is_written]
        text = self._printer(own).text_of(op, kept, is_bare=not is_renamed and "." not in written)
        printed = own.edits_to(self.lines.with_its_line_ends(text))
        if printed is None or not is_right(printed):
            raise self._unwritable()
        return _fewest(printed, is_right)


def _fewest(edits: list[Edit], is_right: Callable[[Sequence[Edit]], bool]) -> list[Edit]:
    """Without those that only respell, as `1.0` to `1.000000e+00`."""
    for edit in edits[:] if 1 < len(edits) <= _MOST_EDITS_TRIED else ():
        if is_right(others := [each for each in edits if each is not edit]):
            edits = others
    return edits

"""Turns a rewritten copy of the IR into edits of the text that it was read from.

An op that is unchanged keeps its text. Between two such ops, the text of what has gone gives way to what is new.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from mlir_lens import ir
from mlir_lens.document.rewriting.comments import Comments, Remarks, after_comment, indentation, placed
from mlir_lens.document.rewriting.containers import marking, with_comments_above, wrapped_in_a_container
from mlir_lens.document.rewriting.draft import Draft, outermost_below_modules
from mlir_lens.document.rewriting.names import Names
from mlir_lens.document.scopes import stem
from mlir_lens.document.walking import bodies_of
from mlir_lens.ir import Block, Operation, Region
from mlir_lens.ir.locations import UnknownLoc
from mlir_lens.syntax.grammars.op_parser import USE
from mlir_lens.syntax.grammars.trail import AliasRead
from mlir_lens.syntax.printing.printer import Printer
from mlir_lens.syntax.tree.items import ANY_DIALECT, Body, Item, LabelItem, OpItem, Reading
from mlir_lens.text.edits import Edit, Span, apply_edits

Entry = Operation | Block
"""An op, or a block's label."""

_BLANK_REST = re.compile(r"[ \t]*+(?:[\r\n]|\Z)")


def _is_added_declaration(op: Operation) -> bool:
    """A symbol that the lowering of another op needs. That op's comments do not belong to it."""
    if "sym_name" not in op.attributes or not isinstance(op.origin, OpItem) or _is_outlined(op):
        return False
    name = op.origin.form.attributes.get("sym_name")
    return name is None or (name is not op.attributes["sym_name"] and not any(each.blocks for each in op.regions))


def _is_shared_constant(op: Operation) -> bool:
    """Made for another op, and then hoisted for all to use. That op's comments do not belong to it."""
    is_hoisted = isinstance(op.location, UnknownLoc) and op.has_trait("ConstantLike")
    return is_hoisted and not (isinstance(op.origin, OpItem) and op.origin.op.has_trait("ConstantLike"))


def _is_outlined(op: Operation) -> bool:
    """A kernel that has the body of a launch, and so the comments inside that."""
    return op.name == "gpu.func" and isinstance(op.origin, OpItem) and op.origin.form.kind.name == "gpu.launch"


def _host_of(op: Operation) -> object:
    """For what a launch has become, the text of its function, whose aliases are defined before both."""
    launch = op.origin.op if isinstance(op.origin, OpItem) else None
    is_launch = launch and launch.name == "gpu.launch" and "module" not in launch.attributes
    return outermost_below_modules(launch).origin if launch and is_launch else None


class Renderer:
    def __init__(self, draft: Draft, newline: str) -> None:
        self.draft = draft
        self.text = re.sub(r"\r(?!\n)", "\n", draft.chunk.text) if newline == "\r" else draft.chunk.text
        self.names = Names(draft)
        self._newline = newline
        self._outlined = {op.origin for op in draft.walk() if _is_outlined(op) and isinstance(op.origin, OpItem)}

    def edits(self) -> list[Edit]:
        chunk, root = self.draft.chunk, self.draft.root
        edits = list(self.edits_in(chunk.source.root, 0, root.regions[0]))
        if self.draft.becomes_a_container(root):
            edits = wrapped_in_a_container(chunk, edits)
        return [edit._replace(text=re.sub(r"\r?\n", self._newline, edit.text)) for edit in edits]

    def _after_the_opening_comments(self, root: Body) -> int:
        """RUN lines and the like stay at the top of the file."""
        return with_comments_above(self.text, self.text.rfind("\n", 0, root.first.start) + 1) if root.first else 0

    def _entries(self, region: Region) -> Iterator[Entry]:
        for block in region.blocks:
            if block is not region.entry or isinstance(block.origin, LabelItem):
                yield block
            for op in block.ops:
                is_implied = op.origin is None and op.next is None and self.draft.is_unchanged(op)
                if not is_implied:
                    yield op

    def edits_in(self, body: Body, start: int, region: Region) -> Iterator[Edit]:
        """For a region whose owner keeps its text. `start` is that of the body."""
        items = list(body)
        numbers: dict[object, int] = {item: number for number, item in enumerate(items)}
        done, position, new = 0, start, list[Entry]()
        for entry in (*self._entries(region), None):
            item = self._item_for(entry) if entry else None
            number = len(items) if entry is None else numbers.get(item, -1)
            if entry is not None and (number < done or not self._keeps_its_names(entry, item)):
                new.append(entry)
                continue
            # Aliases and metadata are no part of the IR, and stay.
            for at in range(done, number + 1):
                if at == number or not isinstance(items[at], OpItem | LabelItem):
                    gone, later = items[done:at], items[at : at + 1]
                    # What comes of a later op may need the alias, so it stays behind that.
                    behind = (count for count, each in enumerate(new) if numbers.get(each.origin, -1) > at)
                    ready = len(new) if at == number else next(behind, len(new)) if gone else 0
                    yield from self._gap(body, position, gone, new[:ready], later)
                    new = new[ready:]
                    position += sum(each.lead + each.length for each in (*gone, *later))
                    done = at + 1
            if isinstance(entry, Operation) and isinstance(item, OpItem):
                yield from self.own_edits(entry, item, position - item.length)

    def _item_for(self, entry: Entry) -> Item | None:
        return self.draft.text_of(entry) if isinstance(entry, Operation) else self.draft.label_of(entry)

    def _keeps_its_names(self, entry: Entry, item: Item | None) -> bool:
        if isinstance(entry, Block) and isinstance(item, LabelItem):
            return item.names == (self.names.block(entry), *map(self.names.value, entry.arguments))
        return True

    def own_edits(self, op: Operation, item: OpItem, start: int) -> Iterator[Edit]:
        """For an op that keeps its text, which begins at `start`."""
        original = self.draft.original_of(op)
        assert original
        names, renamed = self.names, dict[int, str]()
        for use_form, operand, old in zip(item.form.operands, op.operands, original.operands, strict=True):
            if (name := names.value(operand)) != (old.defined.name if old.defined.raw_owner else old.name):
                renamed[use_form.slot] = name
        for slot, block in zip(item.form.successors, op.successors, strict=True):
            if names.block(block) != item.names[slot]:
                renamed[slot] = names.block(block)
        defined = zip(
            dict.fromkeys(stem(names.value(result)) for result in op.results),
            range(len(item.form.result_counts)),
            strict=False,
        )
        renamed.update({slot: name for name, slot in defined if name != item.names[slot]})
        written = [
            (form, region) for form, region in zip(item.form.regions, op.regions, strict=True) if form.is_written
        ]
        for form, region in written if not op.is_opaque and not self.draft.is_header(op) else ():
            for (slot, _), argument in zip(
                form.arguments, region.entry.arguments if form.arguments else (), strict=True
            ):
                if names.value(argument) != item.names[slot]:
                    renamed[slot] = names.value(argument)
        if self.draft.becomes_a_container(op):
            yield marking(self.text, item)
        for slot, name in renamed.items():
            span = item.slot_span(slot)
            use = USE.match(self.text, span.start)
            yield Edit(span.start, use.end() if use else span.end, name)
        for body, body_start in bodies_of(item, start) if not self.draft.is_header(op) else ():
            yield from self.edits_in(body, body_start, written[body.number][1])

    def _gap(self, body: Body, position: int, gone: list[Item], new: list[Entry], later: list[Item]) -> Iterator[Edit]:
        """`position` is the end of the last item that stays, or the body's start."""
        if not gone and not new:
            return
        is_first = position == 0 and body.owner is None
        begin = self._after_the_opening_comments(body) if is_first else after_comment(self.text, position)
        end = after_comment(self.text, position + sum(item.lead + item.length for item in gone)) if gone else begin
        comments = self._comments(Span(begin, end), position, gone, new, self._outlined)
        printer = _EntryPrinter(self, comments)
        # The regions of a generic op take theirs from the op around it, which may be changing.
        is_inherited = body.owner and body.owner.form.reading is Reading.GENERIC
        printer.default_dialect = "" if is_inherited or body.default_dialect == ANY_DIALECT else body.default_dialect
        outer, inner = self._indents(body, [*gone, *later])
        printer.indent_step = inner.removeprefix(outer) or self._step_in(gone) or "  "
        for entry in new:
            printer.indent = outer if isinstance(entry, Block) else inner
            printer.label(entry) if isinstance(entry, Block) else printer.line(entry)
        printer.indent = inner
        printer.remarks(comments.leftovers())
        if not _BLANK_REST.match(self.text, end) or (is_first and not gone):
            printer.newline()
        text = printer.take_text()
        yield Edit(begin, end, text.removeprefix("\n") if is_first else text)

    def _comments(
        self, span: Span, position: int, gone: Sequence[Item], new: Sequence[Entry], elsewhere: Iterable[Item] = ()
    ) -> Comments:
        """Those inside the items of `elsewhere` are left out."""
        ops = [op for entry in new if isinstance(entry, Operation) for op in entry.walk()]
        blocks = [
            *(entry for entry in new if isinstance(entry, Block)),
            *(block for op in ops for region in op.regions for block in region.blocks),
        ]
        verbatim = {*elsewhere, *(item for op in ops if (item := self.draft.text_of(op)))}
        own = [op for op in ops if not _is_added_declaration(op) and not _is_shared_constant(op)]
        shown = dict.fromkeys((block.origin for block in blocks), False)
        shown.update((op.origin, bool(op.regions)) for op in reversed(own))
        last = {op.origin: op for op in own}
        return Comments(self.text, span, list(placed(gone, position, verbatim)), verbatim, shown, last)

    def comments_of_outlined(self, kernel: Operation) -> Comments:
        launch = kernel.origin
        assert isinstance(launch, OpItem)
        return self._comments(launch.span, launch.start - launch.lead, [launch], [kernel])

    def _indents(self, body: Body, nearby: list[Item]) -> tuple[str, str]:
        """Of the body's labels and of its ops."""
        outer = indentation(self.text, body.owner.start) if body.owner else ""
        model = next((item for item in (*nearby, *body) if isinstance(item, OpItem)), None)
        inner = indentation(self.text, model.start) if model else outer
        is_on_own_line = body.owner is None or (model and self.text.find("\n", body.start, model.start) >= 0)
        return outer, inner if is_on_own_line else outer + "  "

    def _step_in(self, items: list[Item]) -> str:
        for item in items:
            if item.bodies and (first := item.bodies[0].first):
                return indentation(self.text, first.start).removeprefix(indentation(self.text, item.start))
        return ""


class _EntryPrinter(Printer):
    """Prints new ops with the comments of those that they replace, and moved ops as they were written."""

    def __init__(self, renderer: Renderer, comments: Comments) -> None:
        super().__init__(renderer.names, show=self._show)
        self._renderer = renderer
        self._comments = comments
        self._line_end = ""
        """The comment that is to end the present line."""
        self._aliases: dict[ir.Interned, str] = {}

    def _show(self, value: ir.Interned) -> str:
        return (self._aliases.get(value) or value.render(self._show)) if self._aliases else str(value)

    def take_text(self) -> str:
        self._end_line()
        return super().take_text()

    def _end_line(self) -> None:
        self.write(self._line_end)
        self._line_end = ""

    def newline(self) -> None:
        self._end_line()
        super().newline()

    def remarks(self, lines: list[str]) -> None:
        for line in lines:
            self._end_line()
            self.write(f"\n{self.indent}{line}" if line else "\n")

    def label(self, block: Block) -> None:
        remarks = self._comments.take(block.origin)
        self.remarks(remarks.before)
        super().label(block)
        self._line_end = remarks.after + remarks.closing

    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_entry: bool = False
    ) -> None:
        aliases = self._aliases
        super().region(region, entry_arguments=entry_arguments, terminators=terminators, empty_entry=empty_entry)
        self._aliases = aliases

    def line(self, op: Operation) -> None:
        if not _is_outlined(op):
            self._line(op)
            self.remarks(self._comments.take_below(op))
            return
        around, self._comments = self._comments, self._renderer.comments_of_outlined(op)
        self._line(op)
        self.remarks(self._comments.leftovers())
        self._comments = around

    def _line(self, op: Operation) -> None:
        remarks = Remarks() if _is_added_declaration(op) or _is_shared_constant(op) else self._comments.take(op.origin)
        self.remarks(remarks.before)
        self.newline()
        if item := self._renderer.draft.text_of(op):
            self.write(self._moved(op, item))
            self._line_end = remarks.after + remarks.closing
            return
        self._line_end = remarks.after
        self._aliases = self._aliases_of(_host_of(op)) | self._aliases_of(op.origin)
        self.op(op)
        if op.location and not (isinstance(op.location, UnknownLoc) and op.has_trait("ConstantLike")):
            self.write(f" {self.show(op.location)}")
        if remarks.closing and self._line_end:
            self.remarks([remarks.closing.strip()])
        else:
            self._line_end += remarks.closing

    def _aliases_of(self, item: object) -> dict[ir.Interned, str]:
        """Those that the source op was written with."""
        table = self._renderer.draft.chunk.source.aliases
        read = [trace.name for trace in item.traces if isinstance(trace, AliasRead)] if isinstance(item, Item) else []
        return {alias.value: name for name in read for alias in table.get(name, ()) if alias.value}

    def _moved(self, op: Operation, item: OpItem) -> str:
        renderer, (start, end) = self._renderer, item.span
        edits = list(renderer.own_edits(op, item, start))
        name = item.name_span
        if (
            item.body.default_dialect != self.default_dialect
            and op.kind.is_registered
            and renderer.text[slice(*name)].isidentifier()
        ):
            edits.append(Edit(*name, op.name))
        text = apply_edits(renderer.text[start:end], (edit.shifted(-start) for edit in edits))
        return re.sub(f"\n{indentation(renderer.text, start)}(?![\r\n])", "\n" + self.indent, text)

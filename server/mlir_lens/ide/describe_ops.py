"""Says what an op does, from its docs or else from its definition."""

from collections.abc import Iterator

from mlir_lens.dialects.docs import docs_of
from mlir_lens.document import Chunk
from mlir_lens.document.walking import own_length
from mlir_lens.ide.fragments import draw_fragments
from mlir_lens.ide.lifetimes import existence, lifetime, lifetime_in, releases_with
from mlir_lens.ide.markdown import code, code_block, escaped, paragraphs
from mlir_lens.ide.records import op_docs, record_heading, record_of_op, words_of
from mlir_lens.ide.reference import reference_url
from mlir_lens.ide.shuffles import draw_shuffle
from mlir_lens.ir import Region
from mlir_lens.ir.kinds import Groups
from mlir_lens.syntax.context import OpDefinition
from mlir_lens.syntax.printing.printer import Printer, SourceNaming
from mlir_lens.syntax.tree.items import OpItem, Reading
from mlir_lens.syntax.tree.marking import marks_in, show_with_aliases

_LONGEST_OP = 4_000
_ARITIES = {"one": "", "optional": ", optional", "variadic": ", any number", "nested": ", lists of them"}


class _HeaderPrinter(Printer):
    def region(
        self, region: Region, *, entry_arguments: bool = True, terminators: bool = True, empty_entry: bool = False
    ) -> None:
        self.write("{...}" if region.blocks else "{}")


def describe_op(chunk: Chunk, item: OpItem, added: str = "") -> str:
    """`added` is what plug-ins say."""
    op = item.op
    title = f"**{code(op.name.removeprefix('.'))}**"
    if not isinstance(definition := op.kind, OpDefinition):
        elsewhere = existence(lifetime(releases_with(op.name)))
        return paragraphs(title, added or "The definition of this op is not known.", elsewhere)
    url, docs = reference_url(definition), op_docs(chunk.context, definition)
    words = words_of(record_of_op(chunk.context, definition)) if definition.hook_name else ""
    exists = paragraphs(existence(lifetime_in(definition.context, op.name)), added)
    closing = paragraphs(
        _generic_form(chunk, item),
        words and f"**{record_heading(chunk.context, definition)}**\n\n{words}",
        url and f"[MLIR's reference]({url})",
    )
    if docs and not definition.hook_name and not docs_of(definition):
        return paragraphs(
            ": ".join(filter(None, (title, docs.summary))), exists, docs.details, *_signature(definition), closing
        )
    if (docs := docs_of(definition)) is None:
        return paragraphs(title, exists, draw_fragments(op), *_signature(definition), closing)
    rules = "".join(f"\n- {rule}" for rule in docs.rules)
    lowerings = "".join(f"\n- {target}: {result}" for target, result in docs.lowers_to.items())
    return paragraphs(
        f"{title}: {docs.summary}",
        exists,
        draw_shuffle(op),
        draw_fragments(op),
        docs.details or paragraphs(*_signature(definition)),
        rules and f"**Rules**{rules}",
        lowerings and f"**Lowers to**{lowerings}",
        docs.example and f"**Example**\n{code_block(docs.example)}",
        closing,
    )


def _generic_form(chunk: Chunk, item: OpItem) -> str | None:
    if item.form.reading is not Reading.CUSTOM or own_length(item) > _LONGEST_OP:
        return None
    show = show_with_aliases(marks_in(chunk.source, item)) if item.traces else str
    printer = _HeaderPrinter(SourceNaming(), is_generic=True, show=show)
    (printer.op if item.form.result_counts else printer.op_without_results)(item.op)
    return f"**Generic form**\n{code_block(printer.take_text())}"


def _signature(definition: OpDefinition) -> Iterator[str]:
    def entry(name: str, remark: str) -> str:
        summary = definition.constraints[name].summary if name in definition.constraints else ""
        label = "" if "#" in name else code(name)
        return f"\n- {': '.join(filter(None, (label, escaped(summary))))}{remark}"

    def entries(groups: Groups) -> str:
        return "".join(entry(group.name, _ARITIES[group.arity]) for group in groups.all)

    attributes = "".join(
        entry(name, ", optional" * bool(slot.get("optional") or "default" in slot))
        for name, slot in definition.attribute_slots.items()
    )
    sections = {
        "Operands": entries(definition.operands),
        "Attributes": attributes,
        "Results": entries(definition.results),
        "Regions": entries(definition.regions),
        "Successors": entries(definition.successors),
    }
    return (f"**{heading}**{listed}" for heading, listed in sections.items() if listed)

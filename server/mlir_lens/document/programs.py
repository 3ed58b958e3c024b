"""A chunk taken as a whole program, as mlir-opt takes it."""

from mlir_lens.document import foreign_types, problems, release_reports
from mlir_lens.document.advice import advised
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.reporting import MOST_ADVISED
from mlir_lens.ir import Operation
from mlir_lens.releases import likeliest_first
from mlir_lens.syntax.printing.whole_printer import print_program
from mlir_lens.syntax.tree.items import MetadataItem, OpItem, Reading
from mlir_lens.text.diagnostics import Diagnostic


def under_one_release(chunk: Chunk) -> Chunk:
    """Where none is named: read as the first release that accepts all of it. If none does, it stays as it is."""
    context = chunk.context
    needed = set() if context.is_named else release_reports.releases_needed(chunk)
    foreign = chunk.source.foreign.keys()
    needed |= {other.number for other in context.alternatives() if foreign & other.release.names} if foreign else set()
    for release in likeliest_first(needed) if needed else ():
        other = Chunk(chunk.text, context.under(release), chunk.start)
        other.settle()
        is_read = not other.source.broken and not any(problems.syntax_errors(other))
        if is_read and not any(problems.verification_errors(other)):
            return other
    return chunk


def reading_errors(chunk: Chunk, *, allows_unregistered: bool) -> list[Diagnostic]:
    errors = list(problems.syntax_errors(chunk))
    errors[:MOST_ADVISED] = [advised(chunk, error) for error in errors[:MOST_ADVISED]]
    if not allows_unregistered:
        errors += [Diagnostic(use.span, use.refusal) for use in problems.first_foreign_uses(chunk)]
    return errors or list(foreign_types.reading_errors(chunk))


def verification_errors(chunk: Chunk) -> list[Diagnostic]:
    return [*problems.verification_errors(chunk), *foreign_types.verification_errors(chunk)]


def unknown_syntax_errors(chunk: Chunk) -> list[Diagnostic]:
    """The editor reads through such ops, but they cannot be transformed or printed."""
    return [
        Diagnostic(item.name_span, f"the custom syntax of '{item.op.name}' is not known; write it in generic form")
        for item in chunk.source.root.walk()
        if isinstance(item, OpItem) and item.form.reading is Reading.TOLERANT
    ]


def printed(program: Operation, chunk: Chunk, *, is_generic: bool, has_aliases: bool) -> str:
    """With the resources of the chunk that it came from."""
    text = print_program(program, is_generic=is_generic, has_aliases=has_aliases)
    metadata = [chunk.text[slice(*item.span)] for item in chunk.source.root if isinstance(item, MetadataItem)]
    return "\n".join([text, *metadata, ""]) if metadata else text + "\n"

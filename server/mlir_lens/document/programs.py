"""A chunk taken as a whole program, as mlir-opt takes it."""

from mlir_lens.document import foreign_types, problems
from mlir_lens.document.advice import advised
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.reporting import MOST_ADVISED
from mlir_lens.ir import Operation
from mlir_lens.syntax.printing.whole_printer import print_program
from mlir_lens.syntax.tree.items import MetadataItem, OpItem, Reading
from mlir_lens.text.diagnostics import Diagnostic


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

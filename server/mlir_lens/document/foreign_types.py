"""mlir-opt compares the types of unknown dialects by their text. The editor must not: one may have two spellings."""

from collections.abc import Iterator

from mlir_lens.document import problems
from mlir_lens.document.binder import type_clash
from mlir_lens.document.chunk import Chunk
from mlir_lens.ir import Operation
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.diagnostics import Diagnostic, Note, Severity
from mlir_lens.verifier.verify import has_opaque_part, is_mere_text, verify


def _ops_with_foreign_types(chunk: Chunk) -> Iterator[Operation]:
    for op in chunk.module.walk() if chunk.source.foreign else ():
        is_read = not op.is_opaque and op.origin not in chunk.binder.misuses
        if is_read and any(map(has_opaque_part, op.operand_types + op.result_types)):
            yield op


def reading_errors(chunk: Chunk) -> Iterator[Diagnostic]:
    """Uses that give a value another type than its definition does."""
    for op in _ops_with_foreign_types(chunk):
        if isinstance(item := op.origin, OpItem):
            for form, operand in zip(item.form.operands, op.operands, strict=True):
                types = {operand.type, operand.defined.type}
                if len(types) > 1 and all(
                    has_opaque_part(each) and is_mere_text(each, chunk.context) for each in types
                ):
                    note = Note(problems.span_of(operand.defined), "prior use here")
                    yield Diagnostic(item.slot_span(form.slot), type_clash(item, form, operand.defined), notes=(note,))


def verification_errors(chunk: Chunk) -> Iterator[Diagnostic]:
    """Those that the chunk's own verdicts withhold."""
    for op in _ops_with_foreign_types(chunk):
        faults = () if chunk.verdicts.has_error(op) else verify(op, chunk.context, by_text=True)
        yield from (problems.fault_diagnostic(op, each) for each in faults if each.severity is Severity.ERROR)

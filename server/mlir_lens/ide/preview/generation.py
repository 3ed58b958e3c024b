"""Gets a part of a document ready to compile."""

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends import units
from mlir_lens.backends.excerpts import excerpt, parts_of
from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.document import Chunk, Document
from mlir_lens.document.rewriting.attempts import CannotRewrite, require_no_errors
from mlir_lens.ide.lowerings import text_length
from mlir_lens.ir import Operation
from mlir_lens.passes.origins import reading_from
from mlir_lens.passes.patterns import PassError
from mlir_lens.targets import Vendor

CODE_TITLES = {"llvm": "LLVM IR", "ptx": "PTX", "amdgcn": "AMDGCN"}
ASSEMBLY_VIEWS = {Vendor.NVIDIA: "ptx", Vendor.AMD: "amdgcn"}


class HasError(CannotRewrite):
    """The source has, so the user knows about it already."""


def length_of(chunk: Chunk, op: Operation) -> int:
    """Of the text that compiling it takes in."""
    chunk.read_all()
    return text_length(parts_of(op))


def unit_for(
    document: Document, chunk: Chunk, op: Operation, vendor: Vendor | None, chips: ChipChoice, *, has_line_table: bool
) -> units.Unit:
    """Of a module, a function or a launch. With no vendor, the likeliest is meant. Raises `CannotRewrite`."""
    try:
        require_no_errors(chunk, parts_of(op))
    except CannotRewrite as refusal:
        raise HasError(str(refusal), refusal.span) from None
    source = SourceFile(document.name, document.buffer, chunk.start)
    try:
        with reading_from(source.name, source.buffer, chunk.start):
            module = excerpt(op)
            vendor = vendor or units.likely_vendor(module, chips)
            return units.prepare(module, vendor, chips, source, has_line_table=has_line_table)
    except PassError as error:
        raise CannotRewrite.at(chunk, error.op, error.reason) from None

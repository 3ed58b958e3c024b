"""Finds what is to be previewed, and finds it again after the text has changed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.targets import declared_targets, spirv_target_at
from mlir_lens.analysis.vendors import first_vendor_of
from mlir_lens.backends.units import is_entry_point
from mlir_lens.document import Chunk, Document
from mlir_lens.document.problems import span_of
from mlir_lens.ide.lowerings import op_at
from mlir_lens.ir import Operation
from mlir_lens.passes.default_path import takes_default_path
from mlir_lens.targets import Vendor
from mlir_lens.text.edits import Span

_LOWERED = "llvm.func"
_FUNCTIONS = ("gpu.func", "func.func", _LOWERED)
_MODULE = "gpu.module"


@lru_cache(maxsize=1)
def _mentions_linalg(text: str) -> bool:
    return "linalg." in text


class Subject(NamedTuple):
    """A function or a `gpu.module`."""

    chunk: Chunk
    op: Operation

    @property
    def span(self) -> Span:
        """Of the op's name, in the document."""
        return span_of(self.op).shifted(self.chunk.start)

    @property
    def symbol(self) -> str:
        """With the modules around it, since their functions may share names: `@kernels::@scan`."""
        ops = reversed([self.op, *self.op.ancestors()])
        return "::".join(f"@{op.symbol_name}" for op in ops if op.symbol_name is not None)

    @property
    def is_module(self) -> bool:
        return self.op.name == _MODULE

    @property
    def is_lowered(self) -> bool:
        return self.op.name == _LOWERED

    @property
    def is_kernel(self) -> bool:
        """A shader counts as one."""
        if self.is_lowered:
            return is_entry_point(self.op)
        return not self.is_module and is_kernel(self.op)

    @property
    def is_structured(self) -> bool:
        """Whether the default path makes kernels of it. Most texts have no linalg, and need no search."""
        return _mentions_linalg(self.chunk.text) and takes_default_path(self.op)

    @property
    def is_for_spirv(self) -> bool:
        """Whether it is written for Vulkan or OpenCL, and its module names no chip."""
        module = self.module and self.module.op
        if any(declared_targets(module)):
            return False
        return "spirv.entry_point_abi" in self.op.attributes or spirv_target_at(self.op) is not None

    @property
    def vendor(self) -> Vendor | None:
        """The one whose ops it holds."""
        return first_vendor_of(self.op.walk())

    @property
    def module(self) -> "Subject | None":
        op = self.op if self.is_module else self.op.enclosing(_MODULE)
        return Subject(self.chunk, op) if op else None


def _subjects_in(chunk: Chunk, holder: Operation) -> Iterator[Subject]:
    """Functions are not looked into."""
    for op in holder.children():
        if op.name == _MODULE or op.name in _FUNCTIONS:
            yield Subject(chunk, op)
        if op.has_trait("SymbolTable"):
            yield from _subjects_in(chunk, op)


def _subjects(chunk: Chunk) -> Iterator[Subject]:
    chunk.read_all()
    return _subjects_in(chunk, chunk.module)


def kernels(document: Document) -> list[Subject]:
    """With the functions that the default path makes kernels of."""
    found = (subject for chunk in document.chunks for subject in _subjects(chunk))
    return [subject for subject in found if subject.is_kernel or subject.is_structured]


def program_at(document: Document, offset: int) -> Chunk:
    """The chunk at the offset. One with no op, such as RUN lines above the first marker, stands for the next."""
    here = document.chunk_at(offset)
    at = document.chunks.index(here)
    chunks = (*document.chunks[at:], *reversed(document.chunks[:at]))
    return next((chunk for chunk in chunks if chunk.source.unread or any(chunk.module.children())), here)


def _around(document: Document, offset: int) -> Subject | None:
    op = op_at(document, offset)
    found = op and (op if op.name in (*_FUNCTIONS, _MODULE) else op.enclosing(*_FUNCTIONS, _MODULE))
    return Subject(document.chunk_at(offset), found) if found else None


def subject_at(document: Document, offset: int) -> Subject | None:
    """The function or module around the offset, or else the next kernel of its program, or else the last."""
    if around := _around(document, offset):
        return around
    found = [
        subject for subject in _subjects(program_at(document, offset)) if subject.is_kernel or subject.is_structured
    ]
    return next((kernel for kernel in found if kernel.span.start >= offset), found[-1] if found else None)


def subject_again(document: Document, offset: int, symbol: str) -> Subject | None:
    """That which had this symbol and was last seen at the offset. It may have been moved, or renamed."""
    around = _around(document, offset)
    if around and around.symbol == symbol:
        return around
    if moved := next((each for each in _subjects(document.chunk_at(offset)) if each.symbol == symbol), None):
        return moved
    return around if around and around.span.touches(offset) else None

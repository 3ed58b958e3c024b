"""The previews that a place offers."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mlir_lens.analysis.vendors import vendor_of
from mlir_lens.backends.units import DIALECTS
from mlir_lens.document import Document
from mlir_lens.ide.preview.generation import ASSEMBLY_VIEWS, CODE_TITLES
from mlir_lens.ide.preview.run_lines import run_lines
from mlir_lens.ide.preview.subjects import Subject, subject_again, subject_at
from mlir_lens.ide.preview.views import Request
from mlir_lens.passes.lowering import TARGET_TITLES


class Choice(NamedTuple):
    group: str
    title: str
    detail: str
    request: Request


def _choices(subject: Subject, titles: Mapping[str, str]) -> Iterator[Choice]:
    group = f"{'module' if subject.is_module else 'function'} @{subject.op.symbol_name or ''}"
    for view, title in titles.items():
        yield Choice(group, title, "", Request(view, subject.span.start, subject.symbol))


def _lowerings_of(subject: Subject) -> Iterator[Choice]:
    """The next steps down. After `llvm.func` come LLVM IR and the assembly of its vendor."""
    if not subject.is_lowered:
        return _choices(subject, {"kernels": "Kernels"} | TARGET_TITLES if subject.is_structured else TARGET_TITLES)
    vendor = vendor_of(subject.op)
    views = ("llvm", ASSEMBLY_VIEWS[vendor]) if vendor else CODE_TITLES
    return _choices(subject, {view: CODE_TITLES[view] for view in views})


def fitting_lowerings(kernel: Subject, *, looks_inside: bool) -> list[Choice]:
    """Only that for its target, where it is written for one."""
    vendor = kernel.vendor if looks_inside and not kernel.is_lowered else None
    only = DIALECTS[vendor] if vendor else "spirv" if kernel.is_for_spirv and not kernel.is_lowered else None
    return [choice for choice in _lowerings_of(kernel) if only in (None, choice.request.view)]


def choices_at(
    document: Document, offset: int, symbol: str | None = None, *, has_compiler: bool = False
) -> Iterator[Choice]:
    """Given the `symbol` of an earlier preview, they are about its subject."""
    if subject := (symbol and subject_again(document, offset, symbol)) or subject_at(document, offset):
        for each in dict.fromkeys((subject, subject.module or subject)):
            yield from _lowerings_of(each)
            yield from () if each.is_lowered else _choices(each, CODE_TITLES)
    lines = run_lines(document.text)
    texts = tuple(line.text for line in lines)
    for number, line in enumerate(lines):
        missing = line.missing(document.context)
        detail = f"mlir-lens lacks {', '.join(missing)}" if missing and not has_compiler else ""
        group, title = ("crash reproducer", ", ".join(line.passes)) if line.is_reproducer else ("RUN line", line.text)
        yield Choice(group, title, detail, Request("run", offset, run_line=number, run_lines=texts))

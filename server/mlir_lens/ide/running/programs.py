"""Finds what can be run in a document, and the chip to run it on."""

from collections.abc import Iterator
from typing import NamedTuple

from mlir_lens.analysis.calls import kernels_launched_by
from mlir_lens.analysis.kernels import is_kernel
from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.analysis.vendors import likely_vendors
from mlir_lens.document import Chunk, Document, problems
from mlir_lens.document.release_reports import doubts_in
from mlir_lens.document.rewriting.attempts import errors_in
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.default_path import takes_default_path, with_kernels
from mlir_lens.passes.lowering import known_chips
from mlir_lens.passes.migrations.detours import at_base
from mlir_lens.passes.patterns import PassError
from mlir_lens.simulator.faults import CannotRun, Doubt, Fault, UsageError
from mlir_lens.simulator.kernels import functions_in, is_entry
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.targets import DEFAULT_CHIPS, Chip, Vendor
from mlir_lens.text.diagnostics import Diagnostic, Note, Severity
from mlir_lens.text.edits import Span

_MOST_LISTED = 8
LOWERED_FUNCTIONS = ("llvm.func", "spirv.func")


class Program(NamedTuple):
    """A kernel or a host function."""

    chunk: Chunk
    function: Operation

    @property
    def name(self) -> str:
        """With the modules around it: `kernels::scan`."""
        ops = reversed([self.function, *self.function.ancestors()])
        return "::".join(op.symbol_name for op in ops if op.symbol_name is not None)

    @property
    def has_lowerings(self) -> bool:
        """Whether it runs a kernel that is still in the gpu dialect, or the default path makes one."""
        kernel = next(kernels_launched_by(self.function), None)
        if kernel is None or kernel.name == "gpu.launch":
            return kernel is not None or takes_default_path(self.function)
        return kernel.name not in LOWERED_FUNCTIONS and kernel.enclosing("gpu.module") is not None

    def at_base(self) -> Operation:
        """The function as the simulator takes it."""
        return at_base(self.function, doubts_in(self.chunk))

    def on_the_gpu(self) -> Operation:
        """The same, with kernels in place of its linalg ops. Raises `CannotRun`."""
        try:
            return with_kernels(self.at_base()) if takes_default_path(self.function) else self.at_base()
        except PassError as error:
            raise CannotRun(error.op, error.reason) from None

    def span_of(self, place: Operation | Value) -> Span:
        return problems.span_of(place).shifted(self.chunk.start)

    def errors(self) -> list[Diagnostic]:
        """Those of its whole chunk, any of which it may call or launch."""
        self.chunk.settle()
        return errors_in(self.chunk)

    def diagnostic(self, fault: Fault) -> Diagnostic:
        notes = tuple(Note(self.span_of(op), message) for op, message in fault.notes)
        severity = Severity.WARNING if isinstance(fault, Doubt) else Severity.ERROR
        return Diagnostic(self.span_of(fault.op), str(fault), severity=severity, notes=notes)

    def chip(self, choice: ChipChoice) -> Chip:
        """The first one of the first kernel. Code that is lowered already runs on its own vendor's. Raises `Fault`."""
        kernel = next(kernels_launched_by(self.function), self.function)
        vendors = likely_vendors(kernel, {op.kind.dialect for op in kernel.walk()})
        vendor = next((each for each in Vendor if each in vendors), None)
        try:
            return next(iter(known_chips(targets_at(kernel, choice, vendor))), DEFAULT_CHIPS[Vendor.NVIDIA])
        except PassError as error:
            raise Fault(error.op, f"{error.reason}; choose one with --target") from None


def programs_in(document: Document) -> Iterator[Program]:
    for chunk in document.chunks:
        chunk.read_all()
        yield from (Program(chunk, function) for function in functions_in(chunk.module))


def entries_in(document: Document) -> list[Program]:
    return [program for program in programs_in(document) if is_entry(program.function)]


def program_at(document: Document, offset: int) -> Program:
    chunk = document.chunk_at(offset)
    chunk.read_all()
    for function in functions_in(chunk.module):
        if isinstance(function.origin, OpItem) and function.origin.span.touches(offset - chunk.start):
            return Program(chunk, function)
    raise UsageError("there is no kernel or function here to run")


def _listing(programs: list[Program]) -> str:
    return ", ".join(program.name for program in programs[:_MOST_LISTED]) + ", ..." * (len(programs) > _MOST_LISTED)


def program_named(document: Document, name: str | None) -> Program:
    """Without a name: `main`, or else the only kernel, or else the only function."""
    programs = list(programs_in(document))
    if not programs:
        raise UsageError("there is no kernel or function to run")
    wanted = "::" + (name or "main").replace("@", "")
    found = [each for each in programs if f"::{each.name}" == wanted]
    found = found or [each for each in programs if f"::{each.name}".endswith(wanted)]
    if name is None:
        found = found or [each for each in programs if is_kernel(each.function)] or programs
    if not found:
        raise UsageError(f"there is no kernel or function '{name}'; there is {_listing(programs)}")
    if len(found) > 1:
        raise UsageError(f"choose one with --kernel: {_listing(found)}")
    return found[0]

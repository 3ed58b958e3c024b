"""`mlir-lens emit`"""

import argparse
import os
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends import units
from mlir_lens.backends.compilation import Format, Job, compile_now
from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.backends.results import BackendError
from mlir_lens.backends.spirv import serialize
from mlir_lens.backends.spirv_interfaces import duties_of_the_host
from mlir_lens.backends.spirv_units import prepare_spirv, spirv_modules_in
from mlir_lens.cli.opening import add_release, add_target, add_trust, open_to_compile
from mlir_lens.cli.reporting import STDIN, STDOUT_NAMES, InputError, write_output
from mlir_lens.cli.streams import unguarded
from mlir_lens.document import Chunk, Document, problems
from mlir_lens.document.release_reports import doubts_in
from mlir_lens.ir import Operation
from mlir_lens.passes.migrations.detours import at_base
from mlir_lens.passes.patterns import PassError
from mlir_lens.targets import Vendor
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span
from mlir_lens.text.excerpts import as_text


class _Kind(NamedTuple):
    vendor: Vendor | None
    is_binary: bool


_KINDS = {
    "llvm": _Kind(None, False),
    "ptx": _Kind(Vendor.NVIDIA, False),
    "cubin": _Kind(Vendor.NVIDIA, True),
    "amdgcn": _Kind(Vendor.AMD, False),
    "hsaco": _Kind(Vendor.AMD, True),
    "spv": _Kind(None, True),
}


class _Module(NamedTuple):
    source: SourceFile
    chunk: Chunk
    op: Operation

    def span_of(self, op: Operation) -> Span:
        return problems.span_of(op).shifted(self.chunk.start)

    @property
    def line(self) -> int:
        return self.source.buffer.line_of(self.span_of(self.op).start) + 1

    def report(self, cause: Operation | BackendError, message: str, severity: Severity = Severity.ERROR) -> str:
        span = self.place_of(cause) if isinstance(cause, BackendError) else self.span_of(cause)
        return as_text(self.source.name, self.source.buffer, Diagnostic(span, message, severity=severity))

    def refusal(self, error: PassError) -> InputError:
        return InputError(self.report(error.op, error.reason))

    def place_of(self, problem: BackendError) -> Span:
        if problem.line is None or problem.line >= self.source.buffer.line_count:
            return self.span_of(self.op)
        start, text = self.source.buffer.line_span(problem.line).start, self.source.buffer.line_text(problem.line)
        return Span(start + len(text) - len(text.lstrip()), start + len(text.rstrip()))


def _is_a_terminal(output: str) -> bool:
    if output in STDOUT_NAMES:
        return unguarded(sys.stdout).isatty()
    with suppress(OSError):
        if Path(output).is_char_device():
            with Path(output).open("ab") as device:
                return device.isatty()
    return False


def _is_the_source(output: str, source: str) -> bool:
    """Under whatever name."""
    with suppress(OSError):
        read = os.fstat(0) if source == STDIN else Path(source).stat()
        return output != "-" and stat.S_ISREG(read.st_mode) and os.path.samestat(read, Path(output).stat())
    return False


def _options(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    parser.add_argument("file", metavar="FILE", help="or - for standard input")
    parser.add_argument("--to", required=True, choices=_KINDS)
    add_target(parser)
    add_release(parser)
    add_trust(parser)
    parser.add_argument("--module", metavar="NAME", help="which of several modules to compile: its name, or its line")
    parser.add_argument("-o", dest="output", default="-", metavar="OUT", help="write the result there")
    options = parser.parse_args(arguments)
    vendor, is_binary = _KINDS[options.to]
    if options.target and vendor not in (None, options.target.vendor):
        parser.error(f"{options.to} is for {vendor} chips, which {options.target.name} is not")
    if is_binary and _is_a_terminal(options.output):
        parser.error(f"{options.to} is binary, and is not written to a terminal; name a file with -o")
    if _is_the_source(options.output, options.file):
        parser.error(f"the result would overwrite its source, {options.output}")
    return options


def _errors(chunk: Chunk) -> list[Diagnostic]:
    chunk.settle()
    errors = list(problems.syntax_errors(chunk)) or problems.verification_errors(chunk)
    return sorted((error.shifted(chunk.start) for error in errors), key=lambda error: error.span)


def _modules(source: SourceFile, chunk: Chunk, to: str) -> list[_Module]:
    try:
        program = units.with_outlined_kernels(at_base(chunk.program, doubts_in(chunk)))
    except PassError as error:
        raise _Module(source, chunk, chunk.program).refusal(error) from None
    return [_Module(source, chunk, op) for op in (spirv_modules_in if to == "spv" else units.modules_in)(program)]


def _chosen(name: str, document: Document, options: argparse.Namespace) -> _Module:
    """One output file holds one module. Of several, those made for the other vendor do not count."""
    found, errors = [], []
    for chunk in document.chunks:
        errors += (own := _errors(chunk))
        found += [] if own else _modules(SourceFile(name, document.buffer, chunk.start), chunk, options.to)
    if options.module:
        fitting = [each for each in found if options.module.removeprefix("@") in (each.op.symbol_name, str(each.line))]
    else:
        vendor = _KINDS[options.to].vendor or (options.target and options.target.vendor)
        fitting = [each for each in found if not vendor or units.required_vendor(each.op) in (None, vendor)] or found
    if errors and not (options.module and fitting):
        raise InputError("\n".join(as_text(name, document.buffer, error) for error in errors))
    if not found:
        wanted = "spirv.module" if options.to == "spv" else "function"
        raise InputError(f"{name}: error: there is no gpu.module or {wanted} to compile")
    if len(fitting) == 1:
        return fitting[0]
    listed = ", ".join(f"{each.op.symbol_name or each.op.name} (line {each.line})" for each in fitting or found)
    problem = "there are several modules" if fitting else f"there is no module {options.module}"
    raise InputError(f"{name}: error: {problem}; choose by name or line with --module: {listed}", status=2)


def _compiled(module: _Module, to: str, chips: ChipChoice) -> bytes:
    if to == "spv":
        prepared = prepare_spirv(module.op, chips)
        for kernel, duty in duties_of_the_host(prepared):
            print(module.report(kernel, duty, Severity.WARNING), file=sys.stderr)
        return serialize(prepared)
    vendor, is_binary = _KINDS[to]
    unit = units.prepare(module.op, vendor or units.likely_vendor(module.op, chips), chips, module.source)
    if vendor is None:
        return unit.llvm_ir.text.encode()
    compiled = compile_now(Job(unit, Format.BINARY if is_binary else Format.ASSEMBLY))
    if compiled.shortfall:
        print(module.report(compiled.shortfall, str(compiled.shortfall), Severity.WARNING), file=sys.stderr)
    return compiled.content


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    options = _options(parser, arguments)
    file = open_to_compile(options)
    module = _chosen(file.name, file.document, options)
    try:
        with file.transforming(module.chunk):
            content = _compiled(module, options.to, file.configuration.chips)
    except PassError as error:
        raise module.refusal(error) from None
    except BackendError as error:
        raise InputError(module.report(error, str(error))) from None
    write_output(options.output, content if _KINDS[options.to].is_binary else content.decode())
    return 0

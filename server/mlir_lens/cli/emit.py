"""`mlir-lens emit`"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mlir_lens.backends import units
from mlir_lens.backends.compilation import Format, Job, compile_now
from mlir_lens.backends.llvm_ir import SourceFile
from mlir_lens.backends.results import BackendError
from mlir_lens.backends.spirv import serialize
from mlir_lens.backends.spirv_units import prepare_spirv, spirv_modules_in
from mlir_lens.cli.options import add_target, add_trust, chips_for, project_for, trust_for
from mlir_lens.cli.reporting import FileError, InputError, as_text, read_text, shown_name
from mlir_lens.document import Chunk, Document, problems
from mlir_lens.ir import Operation
from mlir_lens.passes.lowering import ChipChoice
from mlir_lens.passes.origins import reading_from
from mlir_lens.passes.patterns import PassError
from mlir_lens.targets import Vendor
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span
from mlir_lens.trust import acting_with

_STDOUT = "-"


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

    @property
    def span(self) -> Span:
        return problems.span_of(self.op).shifted(self.chunk.start)

    @property
    def line(self) -> int:
        return self.source.buffer.line_of(self.span.start) + 1

    def report(self, span: Span, message: str, severity: Severity = Severity.ERROR) -> str:
        return as_text(self.source.name, self.source.buffer, Diagnostic(span, message, severity=severity))

    def refusal(self, error: PassError) -> InputError:
        return InputError(self.report(problems.span_of(error.op).shifted(self.chunk.start), error.reason))

    def place_of(self, problem: BackendError) -> Span:
        if problem.line is None or problem.line >= self.source.buffer.line_count:
            return self.span
        start, text = self.source.buffer.line_span(problem.line).start, self.source.buffer.line_text(problem.line)
        return Span(start + len(text) - len(text.lstrip()), start + len(text.rstrip()))


def _options(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> argparse.Namespace:
    parser.add_argument("file", metavar="FILE", help="or - for standard input")
    parser.add_argument("--to", required=True, choices=_KINDS)
    add_target(parser)
    add_trust(parser)
    parser.add_argument("--module", metavar="NAME", help="which of several modules to compile: its name, or its line")
    parser.add_argument("-o", dest="output", default=_STDOUT, metavar="OUT", help="write the result there")
    options = parser.parse_args(arguments)
    vendor, is_binary = _KINDS[options.to]
    if options.target and vendor not in (None, options.target.vendor):
        parser.error(f"{options.to} is for {vendor} chips, which {options.target.name} is not")
    if is_binary and options.output == _STDOUT and sys.stdout.isatty():
        parser.error(f"{options.to} is binary, and is not written to a terminal; name a file with -o")
    return options


def _errors(chunk: Chunk) -> list[Diagnostic]:
    chunk.settle()
    errors = list(problems.syntax_errors(chunk)) or problems.verification_errors(chunk)
    return sorted((error.shifted(chunk.start) for error in errors), key=lambda error: error.span)


def _modules(source: SourceFile, chunk: Chunk, to: str) -> list[_Module]:
    try:
        program = units.with_outlined_kernels(chunk.program)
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
        return serialize(prepare_spirv(module.op, chips))
    vendor, is_binary = _KINDS[to]
    unit = units.prepare(module.op, vendor or units.likely_vendor(module.op, chips), chips, module.source)
    if vendor is None:
        return unit.llvm_ir.text.encode()
    compiled = compile_now(Job(unit, Format.BINARY if is_binary else Format.ASSEMBLY))
    if compiled.shortfall:
        print(module.report(module.span, str(compiled.shortfall), Severity.WARNING), file=sys.stderr)
    return compiled.content


def _write(path: str, content: bytes, *, is_binary: bool) -> None:
    if path != _STDOUT:
        try:
            with Path(path).open("wb") as file:
                if is_binary and file.isatty():
                    raise FileError(path, "binary output is not written to a terminal", status=2)
                file.write(content)
        except OSError as error:
            raise FileError(path, f"cannot write it: {error.strerror}", status=2) from None
    elif is_binary:
        sys.stdout.buffer.write(content)
    else:
        sys.stdout.write(content.decode())


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    options = _options(parser, arguments)
    name, chips = shown_name(options.file), chips_for(options.file, options.target)
    document = Document(
        read_text(options.file), project_for(options.file, options.projects).context, name=Path(name).name
    )
    module = _chosen(name, document, options)
    try:
        with (
            reading_from(name, document.buffer, module.chunk.start),
            acting_with(trust_for(options.file, options.projects)),
        ):
            content = _compiled(module, options.to, chips)
    except PassError as error:
        raise module.refusal(error) from None
    except BackendError as error:
        raise InputError(module.report(module.place_of(error), str(error))) from None
    _write(options.output, content, is_binary=_KINDS[options.to].is_binary)
    return 0

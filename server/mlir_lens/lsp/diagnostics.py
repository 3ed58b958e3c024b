"""Diagnostics, as the protocol has them."""

from lsprotocol import types

from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.project.findings import without_repeats
from mlir_lens.text.diagnostics import Diagnostic, Severity

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


def converted(file: OpenFile, diagnostic: Diagnostic, source: str = "mlir-lens") -> types.Diagnostic:
    notes = [types.DiagnosticRelatedInformation(file.location(span), message) for span, message in diagnostic.notes]
    return types.Diagnostic(
        range=file.positions.range(diagnostic.span),
        message=diagnostic.message,
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source=source,
        related_information=notes or None,
    )


def published(file: OpenFile) -> types.PublishDiagnosticsParams:
    """With the warnings that have been found so far. The file notes them as sent."""
    ours = file.document.diagnostics(waits_for_warnings=False, wants_fixes=False)
    file.sent = [converted(file, diagnostic) for diagnostic in ours]
    if compiler := file.project.compiler:
        theirs = without_repeats(file.compiler_diagnostics, ours, file.document.buffer)
        file.sent += (converted(file, diagnostic, compiler.name) for diagnostic in theirs)
    file.sent += file.run_findings
    file.sent_revision = file.document.warnings_revision
    return types.PublishDiagnosticsParams(file.uri, file.sent, file.version)

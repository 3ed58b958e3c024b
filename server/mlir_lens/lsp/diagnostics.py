"""Diagnostics, as the protocol has them."""

from collections.abc import Iterator

from lsprotocol import types

from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.text.diagnostics import Diagnostic, Severity

_SEVERITIES = {
    Severity.ERROR: types.DiagnosticSeverity.Error,
    Severity.WARNING: types.DiagnosticSeverity.Warning,
    Severity.HINT: types.DiagnosticSeverity.Hint,
}


def converted(file: ClientFile, diagnostic: Diagnostic, source: str = "mlir-lens") -> types.Diagnostic:
    notes = [types.DiagnosticRelatedInformation(file.location(span), message) for span, message in diagnostic.notes]
    return types.Diagnostic(
        range=file.positions.range(diagnostic.span),
        message=diagnostic.message,
        severity=_SEVERITIES[diagnostic.severity],
        code=diagnostic.code,
        source=source,
        related_information=notes or None,
    )


def _of_the_run(file: ClientFile) -> Iterator[types.Diagnostic]:
    """None is an error, since mlir-opt would accept the text."""
    if report := file.run and file.run.report:
        for group, severity in (
            (report.problems, types.DiagnosticSeverity.Warning),
            (report.remarks, types.DiagnosticSeverity.Information),
        ):
            for finding in (converted(file, each) for each in group):
                finding.severity, finding.code = severity, "run"
                yield finding


def published(file: ClientFile) -> types.PublishDiagnosticsParams:
    found = [converted(file, diagnostic) for diagnostic in (*file.shown, *file.explained, *file.test_news())]
    if compiler := file.project.compiler:
        found += (converted(file, diagnostic, compiler.name) for diagnostic in file.compiler_news())
    return types.PublishDiagnosticsParams(file.uri, [*found, *_of_the_run(file)], file.version)

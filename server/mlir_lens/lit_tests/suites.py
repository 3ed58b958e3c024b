"""Runs a test in a project's own lit, where the project has a build."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mlir_lens.document import Document
from mlir_lens.lit_tests.opts import Setup
from mlir_lens.lit_tests.running import Status, Verdict, run_test
from mlir_lens.process import ProcessError, Runner, python_command
from mlir_lens.project.findings import diagnostics_in
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span
from mlir_lens.trust import programs_in

_SOURCE_CONFIGS = ("lit.cfg.py", "lit.cfg")
_SITE_CONFIGS = ("lit.site.cfg.py", "lit.site.cfg")
_STATUSES = {
    "PASS": Status.PASSED,
    "FLAKYPASS": Status.PASSED,
    "XFAIL": Status.EXPECTED_FAILURE,
    "UNSUPPORTED": Status.SKIPPED,
    "SKIPPED": Status.SKIPPED,
    "EXCLUDED": Status.SKIPPED,
}
_MOST_SECONDS = 540
_DEEPEST_COMPILER = 4
"""How many folders below the root of its build it may lie."""
_MOST_LOG = 20_000
_TOP = Span(0, 0)


def _has(folder: Path, names: tuple[str, ...]) -> bool:
    return any(os.path.isfile(folder / name) for name in names)  # noqa: PTH113  # Path may raise


def _built_suites(suite: Path, compiler: Path) -> Iterator[Path]:
    """A build repeats the folders of the source, from some level on, and LLVM's puts a project's under `tools`."""
    tails = [Path(*suite.parts[at:]) for at in range(1, len(suite.parts))]
    for build in compiler.parents[:_DEEPEST_COMPILER]:
        yield from (
            each for tail in tails for each in (build / tail, build / "tools" / tail) if _has(each, _SITE_CONFIGS)
        )


def _lit_command(setup: Setup) -> tuple[list[str], dict[str, str] | None] | None:
    """With its environment. The build's `llvm-lit` knows where the source's tests are configured."""
    path, compiler = setup.path, setup.compiler
    if not (setup.may_execute and path and compiler):
        return None
    if not (suite := next((each for each in path.parents if _has(each, _SOURCE_CONFIGS)), None)):
        return None
    built = next(_built_suites(suite, compiler.program), None)
    if own := next(programs_in([compiler.program.parent], "llvm-lit"), None):
        return [str(own), str(built / path.relative_to(suite) if built else path)], None
    if not built:
        return None
    command, environment = python_command(__name__)
    return [*command, str(built / path.relative_to(suite))], environment


def _verdict(code: str, log: str, buffer: Buffer, path: Path) -> Verdict:
    status = _STATUSES.get(code, Status.FAILED)
    bare = "\n".join(line.removeprefix("# | ") for line in log.splitlines())
    placed = [
        replace(each, notes=())
        for name in dict.fromkeys((str(path), os.path.realpath(path)))
        for each in diagnostics_in(bare, buffer, name)
        if each.severity is Severity.ERROR and each.span.end
    ]
    problems = list(dict.fromkeys(placed)) or [Diagnostic(_TOP, f"lit reports {code}")]
    return Verdict(
        status, [] if status is Status.PASSED else problems, log=log[-_MOST_LOG:], runner="the project's lit"
    )


def run_in_its_suite(document: Document, setup: Setup) -> Verdict:
    """Or by ourselves, where there is no build or no trust. The project's lit reads the file as it is saved."""
    if not (lit := _lit_command(setup)) or not setup.path:
        return run_test(document, setup)
    command, environment = lit
    with tempfile.TemporaryDirectory(prefix="mlir-lens-") as folder:
        report = Path(folder, "report.json")
        try:
            ended = Runner().attempt(
                [*command, "-o", str(report)], "lit", _MOST_SECONDS, b"", environment, merges_log=True
            )
        except ProcessError as error:
            return Verdict(Status.FAILED, [Diagnostic(_TOP, str(error))])
        tests = json.loads(report.read_bytes())["tests"] if report.exists() else []
    if not tests:
        log = ended.output.decode(errors="replace").strip()[-_MOST_LOG:]
        return Verdict(Status.SKIPPED, [Diagnostic(_TOP, f"the project's lit did not run it: {log}")])
    return _verdict(tests[0]["code"], tests[0].get("output", ""), document.buffer, setup.path)


if __name__ == "__main__":
    from lit.main import main

    sys.exit(main())

"""Finds the program for the passes that we lack, and runs them in it."""

import re
from collections.abc import Sequence
from itertools import chain

from mlir_lens.passes.invocations import Invocation, as_flags
from mlir_lens.process import Runner
from mlir_lens.project import Project
from mlir_lens.project.compiler import Compiler, CompilerError, Outcome
from mlir_lens.releases import BASE
from mlir_lens.settings import CompilerSettings
from mlir_lens.trust import Trust, Untrusted, versions_on_path

_NAME = "mlir-opt"
_REACHES_OUTSIDE = re.compile(
    r"binary|serializ|snapshot|sparsifier|runner|gpu-lower-to|to-(?:cubin|hsaco|nvvm-pipeline)"
)
"""In the name of a pass that writes files, or runs tools with arguments that the IR can set."""
_RUNS_SCRIPTS = re.compile(r"transform-(?:dialect-)?interpreter")


def outside_opt(project: Project, trust: Trust, release: int | None) -> Compiler | None:
    return project.compiler or installed_opt(trust, release)


def installed_opt(trust: Trust, release: int | None) -> Compiler | None:
    """An mlir-opt on the PATH: that of the release, if one is named so."""
    strangers = trust._replace(is_granted=False)  # only the settings can choose a program in the workspace
    names = (f"{_NAME}-{release}", _NAME) if release else (_NAME, f"{_NAME}-{BASE}")
    program = next(chain(*map(strangers.programs, names)), None) or next(iter(versions_on_path(_NAME, strangers)), None)
    return Compiler(program, CompilerSettings().timeout) if program else None


def why_withheld(invocation: Invocation, text: str, trust: Trust) -> str | None:
    """An opened file must not make mlir-opt reach outside the IR. An option may hold passes, and a script any."""
    written = f"{invocation.name} {invocation.options}"
    may_name_passes = _RUNS_SCRIPTS.search(written) and re.search(r"apply_registered_pass|\\[0-9a-fA-F]{2}", text)
    if trust.is_granted or not (may_name_passes or _REACHES_OUTSIDE.search(written)):
        return None
    return str(Untrusted(f"{invocation.name} may write files or run programs, so it"))


def run_outside(
    compiler: Compiler,
    text: str,
    invocations: Sequence[Invocation],
    trust: Trust,
    runner: Runner,
    more: Sequence[str] = ("--mlir-print-debuginfo",),
    release: int | None = None,
) -> Outcome:
    """Raises `CompilerError`. Only names that the program lists as passes become flags of their own."""
    if reason := next(filter(None, (why_withheld(each, text, trust) for each in invocations)), None):
        raise CompilerError(reason)
    arguments, others = compiler.pass_flags([flag.removeprefix("--") for flag in as_flags(invocations, release)])
    if others:
        raise CompilerError(f"{compiler.name} has no pass {others[0]}")
    return compiler.run(text, [*arguments, *more], runner)

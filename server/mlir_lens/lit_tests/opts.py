"""Runs the `opt` of a RUN line: in the project's compiler, else in an installed mlir-opt, else in our own passes."""

import argparse
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, NoReturn

from mlir_lens.checks.run_lines import PIPELINE_FLAGS, UPSTREAM_OPT, flags_among
from mlir_lens.document import Document
from mlir_lens.lit_tests.scripts import Skipped
from mlir_lens.opt.flags import add_flags, separate_passes, typed_passes
from mlir_lens.opt.running import OptRun
from mlir_lens.passes.invocations import PipelineError, invocations_in_flags
from mlir_lens.process import Ended
from mlir_lens.project.compiler import Compiler, CompilerError
from mlir_lens.project.opt_programs import installed_opt, why_withheld
from mlir_lens.releases import BY_NAME
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN
from mlir_lens.text.encodings import BYTECODE_MAGIC
from mlir_lens.trust import Trust, Untrusted, is_remote, real

OURS = "mlir-lens"
"""The name of the program that stands for our own passes."""

_HARMLESS_FLAG = re.compile(
    r"split-input-file|output-split-marker|verify-[a-z-]+|allow-unregistered-dialect|no-implicit-module"
    r"|emit-bytecode(?:-version)?|elide-resource-data-from-bytecode|dump-pass-pipeline|show-dialects"
    r"|mlir-(?:print-(?!ir-tree)[a-z-]+|elide-[a-z-]+|disable-[a-z-]+|pretty-debuginfo|use-nameloc-as-prefix|timing"
    r"|timing-display|pass-statistics[a-z-]*|diagnostic-verbosity-level|very-unsafe-disable-verifier-on-parsing)"
)
"""Those that neither read nor write a file."""
_ONLY_CHECK_MORE = re.compile(r"--?verify-(?:each|roundtrip)(?:=.*)?")
_FILE_IN_A_LOCATION = re.compile(rf"({STRING_PATTERN})\s*+:\s*+\d")
_LACK = re.compile(
    r"Dialect `[^']*' not found|[^:\n]*(?:unregistered|unknown) dialect[^\n]*|Unknown command line argument '[^']*'"
    r"|'[^'\n]*' does not refer to a registered pass|the custom syntax of '[^']*' is not known"
)


@dataclass(frozen=True)
class Setup:
    """All but a test's text that bears on its run."""

    path: Path | None
    trust: Trust
    compiler: Compiler | None = None
    """The project's, or the one that the user has asked for."""
    uses_own_passes: bool = False
    may_execute: bool = False
    """Otherwise only `opt`, `FileCheck` and `not` are interpreted. It takes trust, and that the user asks."""
    is_chosen: bool = False
    """Whether the user has asked for the compiler."""

    def is_the_projects(self, program: str) -> bool:
        if not self.compiler or self.is_chosen or self.uses_own_passes:
            return False
        return Path(program).stem == self.compiler.program.stem

    def why_not(self, what: str) -> str:
        """For what takes `may_execute`."""
        return f"{what} is left to `mlir-lens test`" if self.trust.is_granted else str(Untrusted(what))


class Source(NamedTuple):
    """What gives an `opt`'s output."""

    compiler: Compiler | None
    is_stand_in: bool
    """Whether it is another program than the test is for, so that a mismatch may be its own."""

    def __str__(self) -> str:
        return self.compiler.name if self.compiler else "mlir-lens's own passes"


class Call(NamedTuple):
    flags: list[str]
    input: str
    output: str


def call_of(arguments: Sequence[str]) -> Call:
    flags, files, output, words = [], [], "-", iter(arguments)
    for word in words:
        name, has_value, value = word.lstrip("-").partition("=")
        if not word.startswith("-") or word == "-":
            files.append(word)
        elif name == "o":
            output = value if has_value else next(words, "-")
        else:
            flags.append(f"{word}={next(words, '')}" if name in PIPELINE_FLAGS and not has_value else word)
    if len(files) > 1:
        raise Skipped(f"it is not known which flag '{Path(files[1]).name}' belongs to")
    return Call(flags, "".join(files) or "-", output)


def source_for(word: str, setup: Setup, document: Document) -> Source:
    name = word.replace("\\", "/").rpartition("/")[2].lstrip("%")
    upstream = UPSTREAM_OPT.fullmatch(name)
    release = int(upstream[1]) if upstream and upstream[1] else document.context.is_named and document.context.number
    if name == OURS or setup.uses_own_passes:
        return Source(None, is_stand_in=name != OURS)
    if setup.compiler:
        return Source(setup.compiler, is_stand_in=False)
    if not (compiler := installed_opt(setup.trust, release or None)):
        return Source(None, is_stand_in=True)
    found = UPSTREAM_OPT.fullmatch(compiler.name)
    return Source(compiler, not upstream or bool(release and found and found[1] and int(found[1]) != release))


def needs_a_plugin(source: Source, arguments: Sequence[str], document: Document) -> bool:
    """Whether they name a plug-in's pass that the program lacks."""
    if not (source.compiler and document.context.plugins):
        return False
    from mlir_lens.passes.plugins.declared import passes_in  # not needed otherwise

    try:
        named = {each.name for each in invocations_in_flags(list(flags_among(iter(arguments))))}
        named &= passes_in(document.context).keys()
        return bool(named and named - source.compiler.passes().keys())
    except (CompilerError, PipelineError):
        return False


def require_harmless(compiler: Compiler, flags: Sequence[str], content: bytes, trust: Trust, folder: Path) -> None:
    """An opened file must not make the program reach outside the IR. Raises `Skipped`."""
    text = content.decode(errors="replace")
    passes = [flag.lstrip("-") for flag in flags if not _HARMLESS_FLAG.fullmatch(flag.lstrip("-").partition("=")[0])]
    try:
        if others := compiler.pass_flags(passes)[1]:
            raise Skipped(f"{compiler.name} lists no pass '{others[0]}'")
        invocations = [each for flag in passes for each in invocations_in_flags([flag])]
    except (CompilerError, PipelineError) as error:
        raise Skipped(str(error)) from None
    if reason := next(filter(None, (why_withheld(each, text, trust) for each in invocations)), None):
        raise Skipped(reason)
    # A diagnostic quotes the file that its location names.
    for name in () if trust.is_granted else {found[1][1:-1] for found in _FILE_IN_A_LOCATION.finditer(text)}:
        if is_remote(name) or "\\" in name or (os.path.exists(folder / name) and not trust.holds(real(folder / name))):  # noqa: PTH110
            raise Skipped(str(Untrusted(f"a location names '{name}', and to read that")))


def what_is_lacking(source: Source, log: str) -> str | None:
    """Where an `opt` has failed for want of a dialect or a pass."""
    found = _LACK.search(log)
    return found and f"with {source}: {found[0].strip()}"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Skipped(message)


def run_ours(flags: Sequence[str], content: bytes, name: str, test: Document, trust: Trust) -> Ended:
    """Raises `Skipped`."""
    if content.startswith(BYTECODE_MAGIC):
        raise Skipped("it passes bytecode, which takes an mlir-opt")
    add_flags(parser := _Parser(add_help=False))
    parser.add_argument("--mlir", choices=BY_NAME)
    own, pass_flags = separate_passes([flag for flag in flags if not _ONLY_CHECK_MORE.fullmatch(flag)], parser)
    options = parser.parse_args(own)
    context = test.context.under(BY_NAME[options.mlir]) if options.mlir else test.context
    log: list[str] = []
    try:
        document = Document(content.decode(errors="replace"), context, name=test.name)
        status, output = OptRun(document, name, trust, options, *typed_passes(pass_flags, context), log.append).run()
    except PipelineError as error:
        raise Skipped(f"no mlir-opt is in use, and {str(error).partition('; ')[0]}") from None
    return Ended(status, output.encode(), "".join(log).encode())

"""Interprets the pipelines of one test. Without trust it starts no program but an `opt`."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from mlir_lens.checks.filecheck.matching import Checker, filecheck
from mlir_lens.checks.filecheck.options import UnknownFlag, is_filecheck, options_in
from mlir_lens.checks.run_lines import is_opt
from mlir_lens.document import Document
from mlir_lens.interpreter import time_limit
from mlir_lens.lit_tests import opts
from mlir_lens.lit_tests.files import Files
from mlir_lens.lit_tests.invocations import Invocation
from mlir_lens.lit_tests.opts import OURS, Setup, Source
from mlir_lens.lit_tests.scripts import BadScript, Pipeline, Places, Skipped, Step
from mlir_lens.process import Ended, ProcessError, Runner, python_command
from mlir_lens.project.compiler import Compiler
from mlir_lens.project.findings import STDIN
from mlir_lens.project.opt_programs import installed_opt
from mlir_lens.settings import CompilerSettings
from mlir_lens.trust import is_program, programs_in, real, versions_on_path

MATCHING_SECONDS = 20


@dataclass
class Check:
    """One run of FileCheck."""

    checker: Checker
    output: str
    sources: list[Source]
    """Of the `opt` programs before it."""
    earlier: Sequence[Step]
    """The steps that give its input."""
    is_on_the_test: bool
    """Whether the directives are the test's own."""


@dataclass
class Stop:
    """The step at which a pipeline has failed."""

    program: str
    reason: str = ""
    log: str = ""
    check: Check | None = None
    source: Source | None = None
    input_name: str | None = None
    """What the log calls the test's text, where that was the input."""


@dataclass
class Shell:
    document: Document
    setup: Setup
    places: Places
    runner: Runner = field(default_factory=Runner)
    checks: list[Check] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._files = Files(self.document.text, self.setup, self.places)

    def run(self, pipelines: Sequence[Pipeline]) -> Stop | None:
        """Raises `Skipped` and `BadScript`."""
        self.checks, self.sources, stop = [], [], None
        for step in (each for pipeline in pipelines for each in pipeline.steps):
            self._require_runnable(Invocation(step, None).words)
        for after, steps in pipelines:
            if after == ";" or (after == "&&") == (stop is None):
                stop = self.pipe(steps)[0]
        return stop

    def pipe(self, steps: Sequence[Step]) -> tuple[Stop | None, bytes]:
        """It ends at the first step that fails. With what the last one has printed."""
        content, first_source = b"", len(self.sources)
        for number, step in enumerate(steps):
            call = Invocation(step, self._files.folder if self.setup.may_execute else None)
            targets = dict(step.redirects)
            stop = Stop(Path(call.words[0]).name)
            if "<" in targets:
                content = self._files.read(targets["<"])
            try:
                ended = self._perform(call, content, stop, steps[:number], self.sources[first_source:])
            except ProcessError as error:
                return Stop(stop.program, str(error)), b""
            stop.log = (ended.log or (ended.output if call.merges_log else b"")).decode(errors="replace")
            if ended.status and stop.source:
                self._require_no_lack(stop.source, call, stop.log)
            if stop.check and not call.inverts:
                self.checks.append(stop.check)
            if reason := call.complaint(ended.status):
                stop.reason, stop.check = reason, None if call.inverts else stop.check
                return stop, b""
            content = self._files.redirected(step, ended)
        return None, content

    def _require_no_lack(self, source: Source, call: Invocation, log: str) -> None:
        """What the very program that the test is for does not know is a fault, and no reason to skip."""
        is_meant = self.setup.is_the_projects(call.words[0]) or (call.inverts and not source.is_stand_in)
        if not is_meant and (lack := opts.what_is_lacking(source, log)):
            raise Skipped(lack)

    def _programs(self, name: str) -> Iterator[Path]:
        """Those of the compiler's own build come first."""
        if Path(name).name != name:
            return filter(is_program, [self._files.path(name)])
        trust = self.setup.trust
        compiler = self.setup.compiler or installed_opt(trust, None)
        beside = programs_in([real(compiler.program).parent] if compiler else [], name)
        own, installed = (beside, ()) if self.setup.compiler else ((), beside)
        return chain(own, trust.programs(name), installed, versions_on_path(name, trust))

    def _require_runnable(self, words: Sequence[str]) -> None:
        if is_opt(words[0]) or is_filecheck(words[0]) or words[:2] == [OURS, "opt"]:
            return
        if not self.setup.may_execute:
            raise Skipped(self.setup.why_not(f"running '{words[0]}'"))
        if words[0] not in ("cd", OURS) and not next(self._programs(words[0]), None):
            raise Skipped(f"it needs the program '{words[0]}'")

    def _perform(
        self, call: Invocation, content: bytes, stop: Stop, earlier: Sequence[Step], sources: list[Source]
    ) -> Ended:
        program, *arguments = call.words
        if is_filecheck(program):
            stop.check = self._filecheck(arguments, content, earlier, sources)
            return Ended(int(bool(stop.check.checker.failures)), b"", b"")
        if is_opt(program) or call.words[:2] == [OURS, "opt"]:
            return self._opt(call, arguments[program == OURS :], content, stop)
        if program == "cd":
            self._files.folder = self._files.path("".join(arguments[:1]))
            return Ended(int(not self._files.folder.is_dir()), b"", b"")
        if program == OURS:
            command, environment = python_command("mlir_lens")
            call.environment = environment | call.environment
            return self._start([*command, *arguments], call, content)
        return self._start([str(next(self._programs(program))), *arguments], call, content)

    def _start(self, command: Sequence[str], call: Invocation, content: bytes) -> Ended:
        seconds = self.setup.compiler.seconds if self.setup.compiler else CompilerSettings().timeout
        environment, folder = os.environ | call.environment, self._files.folder
        title = Path(command[0]).name
        return self.runner.attempt(
            command, title, seconds, content, environment, merges_log=call.merges_log, folder=folder
        )

    def _filecheck(
        self, arguments: Sequence[str], content: bytes, earlier: Sequence[Step], sources: list[Source]
    ) -> Check:
        try:
            options = options_in(arguments)
        except UnknownFlag as flag:
            raise Skipped(f"FileCheck's flag '{flag}' is not known") from None
        if not options.check_file:
            raise BadScript("FileCheck is given no file to take its directives from; add %s")
        output = (self._files.read(options.input_file) if options.input_file not in ("", "-") else content).decode(
            errors="replace"
        )
        try:
            with time_limit(MATCHING_SECONDS):
                checker = filecheck(self._files.read(options.check_file).decode(errors="replace"), options, output)
        except TimeoutError:
            raise BadScript(f"a regular expression was not matched in {MATCHING_SECONDS} s") from None
        is_own = self._files.path(options.check_file) == self.places.file
        return Check(checker, output, sources or self.sources[-1:], earlier, is_own)

    def _opt(self, call: Invocation, arguments: Sequence[str], content: bytes, stop: Stop) -> Ended:
        source = self._source(call.words[0])
        if opts.needs_a_plugin(source, arguments, self.document):
            source = Source(None, is_stand_in=False)
        stop.source = source
        self.sources.append(source)
        if source.compiler and self.setup.may_execute:
            stop.input_name = str(self.places.file)
            return self._start([str(source.compiler.program), *arguments], call, content)
        if call.environment:
            raise Skipped(self.setup.why_not(f"setting {next(iter(call.environment))}"))
        flags, input, output = opts.call_of(arguments)
        content, name = (content, STDIN) if input == "-" else (self._files.read(input), str(self._files.path(input)))
        stop.input_name = name if content == self.document.text.encode(errors="replace") else None
        if source.compiler:
            opts.require_harmless(source.compiler, flags, content, self.setup.trust, self._files.folder)
            if (target := output if output == "-" else self._files.own_path(output)) is None:
                raise Skipped(self.setup.why_not(f"writing '{output}'"))
            words = [*flags, *[name] * (input != "-"), *["-o", target] * (target != "-")]
            return self._start([str(source.compiler.program), *words], call, content)
        ended = opts.run_ours(flags, content, name, self.document, self.setup.trust)
        if output != "-":
            self._files.write(output, ended.output)
            ended = ended._replace(output=b"")
        return Ended(ended.status, ended.log + ended.output, b"") if call.merges_log else ended

    def _source(self, word: str) -> Source:
        source = opts.source_for(word, self.setup, self.document)
        is_free = self.setup.may_execute and source.is_stand_in and not self.setup.uses_own_passes
        if is_free and (named := next(self._programs(word), None)):
            return Source(Compiler(named, CompilerSettings().timeout), is_stand_in=False)
        return source

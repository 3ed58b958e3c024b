"""Runs passes in an mlir-opt, and reads the result back with each op's place in the user's text."""

from collections.abc import Sequence
from typing import NamedTuple

from mlir_lens.document import Chunk, problems, programs
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.invocations import Invocation
from mlir_lens.process import Runner
from mlir_lens.project.compiler import Compiler, CompilerError, reading_flags
from mlir_lens.project.locations import linked_lines
from mlir_lens.project.opt_programs import run_outside, why_withheld
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Severity
from mlir_lens.trust import Trust


class Rejection(NamedTuple):
    op: Operation
    message: str


class Outside:
    def __init__(self, compiler: Compiler, chunk: Chunk, trust: Trust, release: int | None) -> None:
        self.name, self.passes = compiler.name, compiler.passes()
        self._compiler, self._chunk, self._trust, self._release = compiler, chunk, trust, release

    def why_not(self, invocation: Invocation) -> str | None:
        if invocation.name not in self.passes:
            return f"{self.name} does not have it"
        return why_withheld(invocation, self._chunk.text, self._trust)

    def reads(self, program: Operation) -> bool:
        """It may lack one of the dialects."""
        try:
            return not isinstance(self.run(program, ()), Rejection)
        except CompilerError:
            return False

    def run(self, program: Operation, invocations: Sequence[Invocation]) -> Operation | Rejection:
        """`program` is not changed. Raises `CompilerError`."""
        text = programs.printed(program, self._chunk, is_generic=False, has_aliases=True)
        _, lines = self._read(text)
        if len(lines) != len(ops := list(program.walk())):
            raise CompilerError(f"the program cannot be written for {self.name}")
        # An op that the syntax leaves out, such as a terminator, has the line of the op around it, which comes first.
        given = dict(zip(reversed(lines.values()), reversed(ops), strict=True))
        flags = (
            "--mlir-print-debuginfo",
            "--mlir-print-op-generic",
            "--mlir-disable-threading",
            *reading_flags(self._chunk.text),
        )
        output, said = run_outside(self._compiler, text, invocations, self._trust, Runner(), flags, self._release)
        if output is None:
            error = next(each for each in said if each.severity is Severity.ERROR)
            return Rejection(given.get(Buffer(text).line_of(error.span.start), program), error.message)
        linked = linked_lines(output)
        result, lines = self._read("".join(f"{line}\n" for line, _ in linked))
        for op, line in lines.items():
            row = linked[line][1]
            op.origin = given[row].origin if row in given else None
            for block in (block for region in op.regions for block in region.blocks):
                block.origin = None
        return result

    def _read(self, text: str) -> tuple[Operation, dict[Operation, int]]:
        """With the line of each op."""
        chunk, buffer = programs.under_one_release(Chunk(text, self._chunk.context)), Buffer(text)
        chunk.settle()
        if error := next(iter([*problems.syntax_errors(chunk), *programs.unknown_syntax_errors(chunk)]), None):
            raise CompilerError(f"mlir-lens cannot read what {self.name} prints: {error.message}")
        program = Cloner().op(chunk.program)
        return program, {op: buffer.line_of(problems.span_of(op).start) for op in program.walk()}

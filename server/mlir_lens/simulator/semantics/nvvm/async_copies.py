"""The asynchronous copies of single threads."""

import re
from collections.abc import Sequence

from mlir_lens.ir import Operation
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.common import async_copies
from mlir_lens.simulator.table import SimulatedDialect
from mlir_lens.simulator.values import Lanes, index

dialect = SimulatedDialect("nvvm")
dialect.runs("nvvm.cp.async.commit.group")(async_copies.commit)
_INSTRUCTION = re.compile(
    r"cp\.async\.(?:(?P<name>commit_group|wait_group|wait_all)|c[ag]\.shared(?:::cta)?\.global(?:\.L2::\d+B)?)"
    r"(?P<operands>[\s\[\],$0-9]*)"
)


@dialect.runs("nvvm.cp.async.shared.global")
def copy(op: Operation, machine: Machine, target: Lanes, source: Lanes, source_size: Lanes | None = None) -> None:
    async_copies.copy(machine, target, source, op.integer("size"), source_size)


@dialect.runs("nvvm.cp.async.wait.group")
def wait(op: Operation, machine: Machine) -> None:
    async_copies.wait(machine, op.integer("n"))


def instructions_in(op: Operation) -> list[re.Match[str]]:
    """Of inline assembly. There are none unless all are of this family."""
    found = [_INSTRUCTION.fullmatch(line.strip()) for line in op.string("asm_string").split(";") if line.strip()]
    return [each for each in found if each] if all(found) else []


def run(op: Operation, machine: Machine, instructions: Sequence[re.Match[str]]) -> None:
    registers = machine.read(op.operands)
    for instruction in instructions:
        words = re.findall(r"\$?\d+", instruction["operands"])
        operands = [registers[int(word[1:])] if word.startswith("$") else index(int(word)) for word in words]
        if instruction["name"] in ("commit_group", "wait_all"):
            async_copies.commit(op, machine)
        if instruction["name"] in ("wait_group", "wait_all"):
            async_copies.wait(machine, machine.uniform(operands[0], "the count") if operands else 0)
        if instruction["name"] is None:
            target, source, size, *source_size = operands
            async_copies.copy(machine, target, source, machine.uniform(size, "the size"), *source_size)

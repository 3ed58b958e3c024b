"""Inline PTX with one of the instructions that convert-nvvm-to-llvm writes."""

import re
from collections.abc import Callable
from functools import lru_cache

from mlir_lens.analysis.fragments.warpgroups import ROWS, SUMS, accumulator
from mlir_lens.ir import Operation
from mlir_lens.simulator.machine import Machine
from mlir_lens.simulator.semantics.hopper import bulk_copies, warpgroups
from mlir_lens.simulator.semantics.hopper.barriers import NamedBarriers
from mlir_lens.simulator.semantics.hopper.lanes import predicated
from mlir_lens.simulator.semantics.hopper.mbarriers import Mbarriers
from mlir_lens.simulator.values import Datum, Lanes, index


class _Instruction:
    def __init__(self, op: Operation, machine: Machine, found: re.Match[str]) -> None:
        self.op, self.machine, self.found = op, machine, found
        results = sum(each.startswith("=") for each in op.string("constraints").split(","))
        self.registers = dict(enumerate(machine.read(op.operands), results))

    def inputs(self, group: str) -> list[Lanes]:
        """The registers and numbers in that part of its text."""
        words = re.findall(r"\$\d+|-?\d+", self.found.groupdict().get(group) or "")
        return [self.registers[int(word[1:])] if word.startswith("$") else index(int(word)) for word in words]

    def input(self, group: str) -> Lanes:
        return self.inputs(group)[0]


def _arrive_at_named(it: _Instruction) -> None:
    it.machine.unit(NamedBarriers).arrive(it.input("number"), it.input("count"), waits=False)


def _initialize(it: _Instruction) -> None:
    it.machine.unit(Mbarriers).initialize(it.input("barrier"), it.input("count"))


def _expect(it: _Instruction) -> None:
    it.machine.unit(Mbarriers).arrive(it.input("barrier"), byte_count=it.input("count"))


def _wait(it: _Instruction) -> None:
    it.machine.unit(Mbarriers).wait(it.input("barrier"), it.input("parity"))


def _copy(it: _Instruction) -> None:
    boxes = bulk_copies.boxes(it.machine, it.input("tile"), it.input("map"), it.inputs("coordinates"))
    if "barrier" in it.found.re.groupindex:
        bulk_copies.load(it.machine, boxes, it.input("barrier"), it.inputs("mask"))
    else:
        bulk_copies.store(it.machine, boxes)


def _wait_for_products(it: _Instruction) -> None:
    warpgroups.wait(it.machine, it.machine.uniform(it.input("count"), "the number of groups"))


def _multiply(it: _Instruction) -> Datum:
    """The sums come first among the operands. Signs and then transpositions follow, where the types have them."""
    machine, found = it.machine, it.found
    modifiers = [machine.uniform(each, "a modifier") for each in it.inputs("modifiers")]
    signs, transposed = modifiers[:2] or [1, 1], modifiers[2:] or [0, 0]
    left, right = (
        warpgroups.Factor(
            it.input(name), warpgroups.factor_named(found[f"{name}_type"]), bool(flag), 1 if sign == 1 else -1
        )
        for name, sign, flag in zip("ab", signs, transposed, strict=True)
    )
    sums = tuple(it.registers.values())[: found["sums"].count("$")]
    return warpgroups.multiply(
        machine,
        (left, right),
        int(found["k"]),
        accumulator("D", ROWS, int(found["n"]), SUMS[found["d_type"]]),
        sums if machine.uniform(it.input("adds"), "the scale of the sums") else None,
        it.op.result.type,
        saturates=bool(found["saturates"]),
    )


_FORMS: dict[str, Callable[[_Instruction], Datum]] = {
    r"bar\.arrive<number>,<count>;": _arrive_at_named,
    r"mbarrier\.init(\.shared)?\.b64\[<barrier>\],<count>;": _initialize,
    r"mbarrier\.arrive\.expect_tx(\.shared)?\.b64_,\[<barrier>\],<count>;": _expect,
    r"\{\.reg\.predP1;LAB_WAIT:mbarrier\.try_wait\.parity(\.shared)?\.b64P1,\[<barrier>\],<parity>,<ticks>;"
    r"@P1bra\.uniDONE;bra\.uniLAB_WAIT;DONE:\}": _wait,
    r"wgmma\.fence\.sync\.aligned;": lambda it: warpgroups.fence(it.machine),
    r"wgmma\.commit_group\.sync\.aligned;": lambda it: warpgroups.commit(it.machine),
    r"wgmma\.wait_group\.sync\.aligned<count>;": _wait_for_products,
    r"prefetch\.tensormap\[<map>\];": lambda it: None,
    r"cp\.async\.bulk\.tensor\.\dd\.shared::cluster\.global\.mbarrier::complete_tx::bytes"
    r"(?P<multicasts>\.multicast::cluster)?(\.L2::cache_hint)?"
    r"\[<tile>\],\[<map>,\{<coordinates>\}\],\[<barrier>\](?(multicasts),(?P<mask>\$\d+))(,<hint>)?;": _copy,
    r"cp\.async\.bulk\.tensor\.\dd\.global\.shared::cta\.bulk_group\[<map>,\{<coordinates>\}\],\[<tile>\];": _copy,
    r"\{\.reg\.predp;setp\.ne\.b32p,<adds>,0;wgmma\.mma_async\.sync\.aligned\.m64n(?P<n>\d{1,3})k(?P<k>\d{1,3})"
    r"\.(?P<d_type>f16|f32|s32)\.(?P<a_type>\w+)\.(?P<b_type>\w+)(?P<saturates>\.satfinite)?"
    r"\{<sums>\},<a>,<b>,p(,<modifiers>)?;\}": _multiply,
}
"""Without white space. `<name>` stands for operands."""


@lru_cache(256)
def _parsed(code: str) -> tuple[re.Match[str], Callable[[_Instruction], Datum]] | None:
    for form, meaning in _FORMS.items():
        guard = "" if meaning is _wait or "wgmma" in form else "(@<predicate>)?"
        pattern = re.sub(r"(?<!\?P)<(\w+)>", r"(?P<\1>[-$0-9,]+?)", guard + form)
        if found := re.fullmatch(pattern, "".join(code.split())):
            return found, meaning
    return None


def meaning_of(op: Operation) -> Callable[[Machine], Datum] | None:
    if (parsed := _parsed(op.string("asm_string"))) is None:
        return None

    def run(machine: Machine) -> Datum:
        instruction = _Instruction(op, machine, parsed[0])
        if not (predicate := instruction.inputs("predicate")):
            return parsed[1](instruction)
        with predicated(machine, predicate):
            return parsed[1](instruction)

    return run

"""The analysis against LLVM's, on generated functions with branches and loops."""

import random
import re
import subprocess

import pytest

from mlir_lens.ide.describe_uniformity import Inquiry
from mlir_lens.interfaces.threads import Level
from tests.checks.reading import read
from tests.support import program

COMPUTATIONS = [
    *[("llvm.add {0}, {1} : i32", "add i32 {0}, {1}")] * 6,
    ("rocdl.workitem.id.x : i32", "call i32 @llvm.amdgcn.workitem.id.x()"),
    ("rocdl.workgroup.id.x : i32", "call i32 @llvm.amdgcn.workgroup.id.x()"),
    ("rocdl.readfirstlane {0} : i32", "call i32 @llvm.amdgcn.readfirstlane.i32(i32 {0})"),
    ("llvm.load %memory : !llvm.ptr<1> -> i32", "load i32, ptr addrspace(1) %memory"),
]


class Function:
    """The same function in the llvm dialect and in LLVM IR. Each block has one argument and one computation."""

    def __init__(self, name, chance):
        self.count, self.chance, self.has_break = 1, chance, False
        self.targets, self.order = {}, [0]
        self.targets[self.sequence(0, 3, None)] = []
        is_shader = chance.random() < 0.5
        convention, mark = ("amdgpu_cs", " {llvm.inreg}") if is_shader else ("amdgpu_kernel", "")
        arguments = f"%same: i32{mark}, %a0: i32, %memory: !llvm.ptr<1>{mark}"
        self.mlir = [f"llvm.func {convention}cc @{name}({arguments}) {{"]
        inreg = " inreg" * is_shader
        self.llvm = [f"define {convention} void @{name}(i32{inreg} %same, i32 %a0, ptr addrspace(1){inreg} %memory) {{"]
        self.write()

    def block(self):
        self.count += 1
        return self.count - 1

    def start(self, block):
        self.order.append(block)
        return block

    def sequence(self, current, depth, loop_exit):
        """Returns the block that it ends in."""
        for _ in range(self.chance.randint(depth == 3, 2) if depth else 0):
            inner, after, shape = self.block(), self.block(), self.chance.choice(["if", "loop", "break"])
            if shape == "loop":
                self.targets[current] = [inner]
                self.targets[self.sequence(self.start(inner), depth - 1, after)] = [inner, after]
            else:
                self.targets[current] = [inner, after]
                last = self.sequence(self.start(inner), depth - 1, loop_exit)
                self.targets[last] = [loop_exit if shape == "break" and loop_exit else after]
                self.has_break |= self.targets[last] != [after]
            current = self.start(after)
        return current

    def write(self):
        dominators = {}
        for block in self.order:
            sources = [each for each in self.order if block in self.targets[each]]
            earlier = [dominators[each] for each in sources if each in dominators]
            dominators[block] = {block, *(set.intersection(*earlier) if earlier else ())}
            values = ["%same", f"%a{block}", *(f"%v{each}" for each in sorted(dominators[block] - {block}))]
            self.llvm.append(f"b{block}:")
            if block:
                self.mlir.append(f"^b{block}(%a{block}: i32):")
                self.llvm.append(f"%a{block} = phi i32 " + ", ".join(f"[%v{each}, %b{each}]" for each in sources))
            operands, compared = self.chance.choices(values, k=2), self.chance.choice([*values, f"%v{block}"])
            ours, llvms = (each.format(*operands) for each in self.chance.choice(COMPUTATIONS))
            self.mlir += [f"%v{block} = {ours}", f'%c{block} = llvm.icmp "eq" {compared}, %same : i32']
            self.llvm += [f"%v{block} = {llvms}", f"%c{block} = icmp eq i32 {compared}, %same"]
            targets = self.targets[block]
            condition = f"%c{block}, " * (len(targets) == 2)
            jumps = ", ".join(f"^b{each}(%v{block} : i32)" for each in targets)
            self.mlir.append(f"llvm.{'cond_' * bool(condition)}br {condition}{jumps}" if targets else "llvm.return }")
            labels = ", ".join(f"label %b{each}" for each in targets)
            self.llvm.append(f"br {'i1 ' * bool(condition)}{condition}{labels}" if targets else "ret void }")


def divergent_in_llvm(functions):
    command = [program("opt-22"), "-mtriple=amdgcn-amd-amdhsa", "-passes=print<uniformity>", "-disable-output"]
    text = "\n".join(line for function in functions for line in function.llvm)
    report = subprocess.run(command, input=text, text=True, capture_output=True, check=True).stderr
    return [set(re.findall(r"DIVERGENT: +(?:i32 )?(%\w+)", part)) for part in report.split("UniformityInfo")[1:]]


def levels_in(function):
    document = read("\n".join(function.mlir))
    assert document.diagnostics() == []
    chunk = document.chunks[0]
    inquiry, blocks = Inquiry(chunk, document.chips), chunk.module.regions[0].entry.first.regions[0].blocks
    values = (
        value for block in blocks for value in (*block.arguments, *(each for op in block.ops for each in op.results))
    )
    return {value.name: inquiry.divergence(value).level for value in values}


@pytest.mark.parametrize("seed", range(4))
def test_the_divergent_values_are_those_that_llvm_finds(seed):
    chance = random.Random(seed)
    functions = [Function(f"f{number}", chance) for number in range(50)]
    for function, expected in zip(functions, divergent_in_llvm(functions), strict=True):
        levels = levels_in(function)
        assert None not in levels.values()
        found = {name for name, level in levels.items() if level is Level.LANE}
        # LLVM does not see that threads leave together by one exit of a loop where another exit divides them.
        assert found <= expected if function.has_break else found == expected, "\n".join(function.mlir)

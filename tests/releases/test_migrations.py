"""The engine that converts ops between releases."""

import pytest

from mlir_lens.dialects import upstream
from mlir_lens.document import Chunk, programs
from mlir_lens.passes.migrations import migrate_all


def read(text: str, release: int) -> Chunk:
    chunk = Chunk(text, upstream(release), 0)
    chunk.settle()
    assert not programs.reading_errors(chunk, allows_unregistered=False)
    assert not programs.verification_errors(chunk)
    return chunk


def converted(text: str, source: int, goal: int) -> tuple[str, list[str]]:
    chunk = read(text, source)
    refusals = migrate_all(chunk.program.walk(), goal)
    return programs.printed(chunk.program, chunk, is_generic=False, has_aliases=False), list(refusals.values())


def function(body: str) -> str:
    return f"llvm.func @f(%p: !llvm.ptr, %i: i32, %x: f32) {{\n{body}\nllvm.return\n}}"


@pytest.mark.parametrize(
    ("source", "goal", "body", "wanted"),
    [
        (22, 23, "nvvm.barrier0", "nvvm.barrier\n"),
        (22, 23, "%n = nvvm.barrier #nvvm.reduction<popc> %i -> i32", "nvvm.barrier.reduction #nvvm.reduction<popc>"),
        (23, 22, "%n = nvvm.barrier.reduction #nvvm.reduction<or> %i -> i32", "nvvm.barrier #nvvm.reduction<or>"),
        (22, 23, "%n = rocdl.workgroup.dim.y range <i32, 1, 65> : i32", "llvm.call @__ockl_get_local_size"),
        (22, 20, "%q = llvm.getelementptr inbounds|nuw %p[1] : (!llvm.ptr) -> !llvm.ptr, f32", "inbounds %arg0"),
        (20, 23, "%q = llvm.getelementptr inbounds %p[1] : (!llvm.ptr) -> !llvm.ptr, f32", "inbounds %arg0"),
        (23, 20, "%y = arith.addf %x, %x fastmath<nnan> : f32", "fastmath<nnan>"),
    ],
)
def test_an_op_becomes_its_equivalent(source: int, goal: int, body: str, wanted: str) -> None:
    text, refusals = converted(function(body), source, goal)
    assert not refusals
    assert wanted in text
    read(text, goal)


@pytest.mark.parametrize(
    ("source", "goal", "body", "reason"),
    [
        (23, 22, "%y = arith.addf %x, %x upward : f32", "MLIR 22 has no 'roundingmode' on 'arith.addf'"),
        (23, 22, "nvvm.barrier {aligned = false}", "MLIR 22 has no 'aligned' on 'nvvm.barrier'"),
        (23, 19, "%y = nvvm.sin %x : f32", "MLIR 22 has no 'nvvm.sin'"),
        (
            22,
            23,
            "%n = arith.extui %i {nonNeg} : i32 to i64",
            "'nonNeg' would get a meaning on 'arith.extui' in MLIR 23",
        ),
    ],
)
def test_what_would_lose_its_meaning_is_refused(source: int, goal: int, body: str, reason: str) -> None:
    assert converted(function(body), source, goal)[1] == [reason]


def test_a_default_that_differs_is_made_explicit() -> None:
    assert 'chip = "sm_50"' in converted("gpu.module @m [#nvvm.target] {}", 22, 23)[0]


def test_only_mlir_19_ends_a_gpu_module_with_an_op() -> None:
    program = read("gpu.module @m {}", 22).program
    assert not migrate_all(program.walk(), 19)
    assert [op.name for op in program.walk()][-1] == "gpu.module_end"
    assert not migrate_all(program.walk(), 22)
    assert [op.name for op in program.walk()][-1] == "gpu.module"


def test_the_depth_of_an_old_wmma_comes_from_the_chip_or_from_a_person() -> None:
    def module(target: str) -> str:
        return f"""gpu.module @m {target} {{ func.func @f(%a: vector<16xi4>, %c: vector<8xi32>) {{
          %d = amdgpu.wmma %a * %a + %c : vector<16xi4>, vector<16xi4>, vector<8xi32>
          return
        }} }}"""

    assert "16x16x16" in converted(module('[#rocdl.target<chip = "gfx1100">]'), 21, 22)[0]
    assert "16x16x32" in converted(module('[#rocdl.target<chip = "gfx1200">]'), 21, 22)[0]
    assert "name the target" in converted(module(""), 21, 22)[1][0]

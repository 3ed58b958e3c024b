"""NVIDIA's own calculator and LLVM's backend judge the occupancy. MLIR_LENS_SWEEP multiplies the number of cases."""

import os
import random
import re
import subprocess
from importlib import metadata

import pytest

from mlir_lens.targets import chip_named
from mlir_lens.targets.occupancy import Resource, Usage, limits_on_blocks, occupancy_on
from tests.support import lacking, mlir_home, program

SWEEP = int(os.environ.get("MLIR_LENS_SWEEP", "1"))

# What the driver reports of a device: threads, KiB for a unit and for a block, and Ki registers for each.
DEVICES = {
    **dict.fromkeys((30, 35), (2048, 48, 48, 64, 64)),
    37: (2048, 112, 48, 128, 64),
    **dict.fromkeys((50, 60), (2048, 64, 48, 64, 64)),
    **dict.fromkeys((52, 61), (2048, 96, 48, 64, 64)),
    **dict.fromkeys((53, 62), (2048, 64, 48, 64, 32)),
    **dict.fromkeys((70, 72), (2048, 96, 96, 64, 64)),
    75: (1024, 64, 64, 64, 64),
    80: (2048, 164, 163, 64, 64),
    87: (1536, 164, 163, 64, 64),
    **dict.fromkeys((86, 89, 120, 121), (1536, 100, 99, 64, 64)),
    **dict.fromkeys((90, 100), (2048, 228, 227, 64, 64)),
    101: (1536, 228, 227, 64, 64),
}
CALCULATOR = r"""
#include <stdio.h>
#include <cuda_occupancy.h>
int main(void) {
  int chip, unit_threads, unit_kib, block_kib, unit_registers, block_registers, threads, memory, registers, barriers;
  while (scanf("%d %d %d %d %d %d %d %d %d %d", &chip, &unit_threads, &unit_kib, &block_kib, &unit_registers,
               &block_registers, &threads, &memory, &registers, &barriers) == 10) {
    cudaOccDeviceProp device = {chip / 10, chip % 10, 1024, unit_threads, block_registers << 10, unit_registers << 10,
                                32, 48 << 10, unit_kib << 10, 1, block_kib << 10, chip >= 80 ? 1024 : 0};
    cudaOccFuncAttributes kernel = {1024, registers, 0, PARTITIONED_GC_OFF, FUNC_SHMEM_LIMIT_OPTIN, memory, barriers};
    cudaOccDeviceState state = {CACHE_PREFER_NONE, SHAREDMEM_CARVEOUT_DEFAULT};
    cudaOccResult result;
    if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, threads, memory)) return 1;
    printf("%d %d\n", result.activeBlocksPerMultiprocessor, result.limitingFactors);
  }
}
"""
FACTORS = (Resource.THREADS, Resource.REGISTERS, Resource.MEMORY, Resource.BLOCKS, Resource.BARRIERS)


def cuda_headers():
    try:
        return metadata.distribution("nvidia-cuda-runtime-cu12").locate_file("nvidia/cuda_runtime/include")
    except metadata.PackageNotFoundError:
        return lacking("nvidia-cuda-runtime-cu12 is not installed")


def any_usage(chance, most_memory):
    threads = chance.choice((chance.randint(1, 1024), 32 << chance.randrange(6)))
    memory = chance.choice((0, chance.randrange(8192), chance.randrange(most_memory), 1024 << chance.randrange(6)))
    return Usage(threads, memory, chance.choice((chance.randint(1, 64), chance.randint(1, 255))))


def test_nvidia_s_calculator_agrees(tmp_path):
    built, chance = tmp_path / "calculator", random.Random(1)
    command = [program("gcc"), "-xc", "-", "-I", cuda_headers(), "-o", built]
    subprocess.run(command, input=CALCULATOR, text=True, check=True)
    cases = [
        (chip, any_usage(chance, 240_000)._replace(barriers=chance.choice((0, 1, 1, 2, 16))))
        for chip in DEVICES
        for _ in range(150 * SWEEP)
    ]
    rows = ((chip, *DEVICES[chip], *usage[:3], usage.barriers) for chip, usage in cases)
    given = "\n".join(" ".join(map(str, row)) for row in rows)
    answers = subprocess.run([built], input=given, text=True, capture_output=True, check=True).stdout.splitlines()
    for (chip, usage), answer in zip(cases, answers, strict=True):
        blocks, factors = map(int, answer.split())
        ours = occupancy_on(chip_named(f"sm_{chip}"), usage)
        assert ours.blocks == blocks, (chip, usage)
        if Resource.BARRIERS not in ours.limited_by:  # it then keeps the factors of the larger count
            assert {*ours.limited_by} == {each for bit, each in enumerate(FACTORS) if factors >> bit & 1}, (chip, usage)


def amd_kernel(number, usage):
    return f"""
@memory{number} = addrspace(3) global [{usage.memory} x i8] poison, align 1
define amdgpu_kernel void @k{number}() "amdgpu-flat-work-group-size"="{usage.threads},{usage.threads}" {{
  call void asm sideeffect "", "v,~{{v{usage.registers - 1}}},~{{s{usage.scalar_registers}}}"(ptr addrspace(3) @memory{number})
  ret void
}}"""  # noqa: E501


AMD_CHIPS = ["gfx803", "gfx908", "gfx90a", "gfx942", "gfx950", "gfx1010", "gfx1030", "gfx1100", "gfx1102", "gfx1201"]
AMD_CHIPS += ["gfx1100 +wavefrontsize64", "gfx1030 +cumode", "gfx1250"]
RARER_CHIPS = ["gfx600", "gfx700", "gfx900", "gfx1101", "gfx1150", "gfx1151", "gfx1152", "gfx1200", "gfx11-generic"]


@pytest.mark.parametrize("name", AMD_CHIPS + RARER_CHIPS * (SWEEP > 1))
def test_llvm_s_backend_agrees(name):
    chip, chance = chip_named(*name.split()), random.Random(name)
    usages = [any_usage(chance, 32_768)._replace(scalar_registers=chance.randrange(96)) for _ in range(20 * SWEEP)]
    granule = {"gfx950": 1280, "gfx1250": 2048}.get(name, 512)  # LLVM's figure leaves out the chip's rounding
    usages = [usage._replace(memory=usage.memory // granule * granule) for usage in usages]
    command = [mlir_home(22) / "bin/llc", "-mtriple=amdgcn-amd-amdpal", f"-mcpu={chip.name}"]
    command += [f"-mattr={feature}" for feature in chip.features]
    source = "".join(amd_kernel(*each) for each in enumerate(usages))
    assembly = subprocess.run(command, input=source, text=True, capture_output=True, check=True).stdout
    for usage, text in zip(usages, assembly.split("; -- Begin function ")[1:], strict=True):
        said = {name: int(figure) for name, figure in re.findall(r"; (\w+): (\d+)\n", text)}
        usage = usage._replace(registers=said["NumVgprs"], scalar_registers=said["TotalNumSgprs"])
        assert waves_on_a_simd(chip, usage) == said["Occupancy"], usage


def waves_on_a_simd(chip, usage):
    """LLVM counts those of the fullest SIMD, and lets registers limit waves rather than whole blocks."""
    simds, alone = 2 if "+cumode" in chip.features else 4, limits_on_blocks(chip, usage._replace(threads=1, memory=0))
    in_blocks = occupancy_on(chip, Usage(usage.threads, usage.memory)).subgroups
    return min(-(-in_blocks // simds), min(alone.values()) // simds)


@pytest.mark.parametrize("name", ["sm_75", "sm_80", "sm_90a", "gfx908", "gfx942", "gfx1100"])
def test_a_saving_is_the_least_that_gains_a_block(name):
    chip, chance, gains = chip_named(name), random.Random(name), 0
    fields = {Resource.MEMORY: "memory", Resource.REGISTERS: "registers"}
    for usage in (any_usage(chance, 100_000) for _ in range(100)):
        found = occupancy_on(chip, usage)
        less = {fields[each]: getattr(usage, fields[each]) - saving for each, saving in found.savings.items()}
        assert (occupancy_on(chip, usage._replace(**less)).blocks > found.blocks) == bool(less)
        for field, amount in less.items():
            gains += 1
            assert occupancy_on(chip, usage._replace(**less | {field: amount + 1})).blocks == found.blocks
    assert gains > 20


def test_a_chip_that_is_not_known_has_no_occupancy():
    assert occupancy_on(chip_named("sm_130"), Usage(32)) is occupancy_on(chip_named("gfx1300"), Usage(32)) is None

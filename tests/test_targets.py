"""Every command means the same chip, and none guesses a block's size."""

import re

import numpy as np
import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.ide.assists import transformations_at
from mlir_lens.targets import chip_named
from mlir_lens.text.edits import apply_edits
from tests.checks.gpu.marked import codes
from tests.ide.fixtures import opened
from tests.simulator.programs import simulate
from tests.support import mlir_lens, mlir_opt, our_opt

WAVE64 = 'features = "+wavefrontsize64"'
SUM = "%r = gpu.subgroup_reduce add %x : (i32) -> i32"
SIZE = "%size = gpu.subgroup_size : index\n%r = arith.index_cast %size : index to i32"


def amd(chip, more=""):
    return f'#rocdl.target<chip = "{chip}"{more and ", "}{more}>'


def module(step, *targets, block=None):
    """Each thread stores the `%r` that the step makes of `%x`, its id."""
    known = f"attributes {{known_block_size = array<i32: {block}, 1, 1>}}" if block else ""
    return f"""gpu.module @m {f"[{', '.join(targets)}]" if targets else ""} {{
  gpu.func @k(%out: memref<128xi32>) kernel {known} {{
    %t = gpu.thread_id x
    %x = arith.index_cast %t : index to i32
    {step}
    memref.store %r, %out[%t] : memref<128xi32>
    gpu.return
  }}
}}
"""


def lens(command, text, *flags):
    return mlir_lens(command, "-", *flags, stdin=text)


def stored(text, block, tmp_path, *flags):
    lens("run", text, "--block", block, "--arg", "zeros@128xi32", "--save", tmp_path, *flags).checked()
    (path,) = tmp_path.iterdir()
    values = np.load(path)[:block].tolist()
    path.unlink()
    return values


def sums(block, lanes, size=None, stride=1):
    others = ~((size or lanes) - 1) if stride == 1 else ~((size - 1) * stride)
    return [sum(other for other in range(block) if other & others == own & others) for own in range(block)]


@pytest.mark.parametrize(
    ("targets", "flags", "lanes"),
    [
        ([amd("gfx1100")], [], 32),
        ([amd("gfx1100", WAVE64)], [], 64),
        ([amd("gfx1100", WAVE64)], ["--target", "gfx1100"], 64),
        ([amd("gfx1100", WAVE64)], ["--target", "gfx1200"], 32),
        ([amd("gfx1100", WAVE64)], ["--target", "gfx1100:wavefrontsize32+"], 32),
        ([amd("gfx1100", 'features = "+wavefrontsize64,-wavefrontsize64"')], [], 32),
        ([amd("gfx1100", "flags = {wave64}")], [], 32),
        ([amd("gfx942", "flags = {no_wave64}")], [], 64),
        ([amd("gfx90a:xnack+"), amd("gfx1030", WAVE64)], ["--target", "gfx1030"], 64),
        ([amd("gfx11-generic", WAVE64)], [], 64),
        ([amd("gfx9-4-generic")], [], 64),
        ([amd("fiji")], [], 64),
        ([], ["--target", "gfx10-3-generic"], 32),
    ],
)
def test_all_commands_agree_on_the_wave_size(targets, flags, lanes, tmp_path):
    assert stored(module(SIZE, *targets), 1, tmp_path, *flags) == [lanes]
    assembly = lens("emit", module(SIZE, *targets), "--to", "amdgcn", *flags).checked()
    assert re.search(r"\.wavefront_size: *([0-9]+)", assembly)[1] == str(lanes)
    wide = module("%w = arith.constant 64 : i32\n%r, %ok = gpu.shuffle xor %x, %x, %w : i32", *targets)
    checked = lens("check", wide, *flags)
    assert ("shuffle-width" in checked.output + checked.errors) == (lanes == 32)
    lowered = lens("lower", module(SUM, *targets, block=128), "--to", "rocdl", *flags).checked()
    assert stored(lowered, 128, tmp_path, *flags) == sums(128, lanes)


@pytest.mark.parametrize("chip", ["gfx9-generic", "gfx10-1-generic", "gfx11-generic", "gfx12-generic"])
def test_a_generic_processor_is_compiled_for(chip):
    assert f'--{chip}"' in lens("emit", module(SUM, amd(chip)), "--to", "amdgcn").checked()


@pytest.mark.parametrize(
    "target",
    [amd("gfx13-generic"), amd("sm_80"), amd("gfx942", 'features = "+wavefrontsize32"'), amd("gfx1250", WAVE64)],
)
@pytest.mark.parametrize(
    "command",
    [
        "emit --to amdgcn",
        "emit --to llvm",
        "lower --to rocdl",
        "run --block 1 --arg zeros",
        "run --block 1 --arg zeros --compare",
        "opt --convert-gpu-to-rocdl",
    ],
)
def test_a_target_that_is_not_known_is_refused_at_its_module(target, command):
    name, *flags = command.split()
    done = lens(name, module(SUM, target), *flags)
    assert done.status == 1
    assert re.match(r"\S+:1:1: error: .*(chip|waves)", done.errors)


def test_a_target_that_is_not_known_is_not_judged_as_another():
    text = module("%r = rocdl.ballot %yes : i32", amd("gfx13-generic")).replace(
        "%t =", "%yes = arith.constant true %t ="
    )
    assert codes(text) == []
    assert codes(text, "gfx942") == ["ballot-width"]


BLOCKS = (1, 20, 40, 64, 101)
CHIPS = {"sm_70": 32, "sm_90": 32, "gfx942": 64, "gfx1100": 32, "gfx1030:wavefrontsize64+": 64}


@pytest.mark.parametrize(("size", "stride"), [(None, 1), (8, 1), (4, 4)])
@pytest.mark.parametrize("chip", CHIPS)
def test_a_reduction_suits_any_block(chip, size, stride, tmp_path):
    text = module(SUM.replace("%x", f"%x cluster(size = {size}, stride = {stride})") if size else SUM)
    lowered = lens("lower", text, "--to", "nvvm" if "sm" in chip else "rocdl", "--target", chip).checked()
    for block in BLOCKS:
        assert stored(lowered, block, tmp_path, "--target", chip) == sums(block, CHIPS[chip], size, stride)


@pytest.mark.parametrize("targets", [[], [amd("gfx942"), amd("gfx1100")]])
@pytest.mark.parametrize("block", [None, 128, 40])
def test_a_reduction_suits_each_wave_size_that_is_still_open(targets, block, tmp_path):
    text = module(SUM, *targets, block=block)
    for lowered in (lens("lower", text, "--to", "rocdl"), lens("opt", text, "--convert-gpu-to-rocdl")):
        for chip in ("gfx942", "gfx1100"):
            found = stored(lowered.checked(), block or 101, tmp_path, "--target", chip)
            assert found == sums(block or 101, CHIPS[chip])


@pytest.mark.parametrize("step", [SUM, SUM.replace("%x", "%x cluster(size = 4, stride = 2)")])
@pytest.mark.parametrize("chip", [None, "sm_90", "gfx942"])
def test_the_expanded_reduction_suits_any_block_and_chip(step, chip, tmp_path):
    document, span = opened(module(step.replace("gpu.", "gpu.$0")))
    offers = transformations_at(document, span.start, ChipChoice(fallback=chip and chip_named(chip)))
    text = apply_edits(document.text, next(each for each in offers if each.name == "expand").edits())
    for name in [chip] if chip else ["sm_90", "gfx942"]:
        assert codes(text, name) == []
        lowered = lens("lower", text, "--to", "nvvm" if "sm" in name else "rocdl", "--target", name).checked()
        for block in BLOCKS:
            wanted = sums(block, CHIPS[name], *((4, 2) if "cluster" in step else ()))
            assert stored(text, block, tmp_path, "--target", name) == wanted
            assert stored(lowered, block, tmp_path, "--target", name) == wanted


def shuffle(mode, offset, width=64):
    constants = f"%by = arith.constant {offset} : i32\n%w = arith.constant {width} : i32\n"
    choice = "%r = arith.select %ok, %got, %x : i32"
    return f"{constants}%got, %ok = gpu.shuffle {mode} %x, %by, %w : i32\n{choice}"


@pytest.mark.parametrize(
    ("step", "needs_gfx11"),
    [
        (shuffle("xor", 5), False),
        (shuffle("idx", 40), False),
        ("%r = gpu.all_reduce add %x {} : (i32) -> i32", False),
        (shuffle("xor", 33), True),
        (shuffle("up", 3), True),
        (shuffle("down", 20), True),
        ("%r, %ok = gpu.rotate %x, 7, 64 : i32", True),
        (SUM.replace("%x", "%x cluster(size = 4, stride = 16)"), True),
    ],
)
@pytest.mark.parametrize("chip", ["gfx1030", "gfx1100", "gfx1200"])
def test_values_cross_the_halves_of_a_wave64_on_rdna(step, needs_gfx11, chip, tmp_path):
    text = module(step, amd(chip, WAVE64), block=128)
    lowered = lens("lower", text, "--to", "rocdl")
    if needs_gfx11 and chip == "gfx1030":
        assert "the other half of the wave" in lowered.errors
    else:
        assert stored(lowered.checked(), 128, tmp_path) == stored(text, 128, tmp_path)


def test_code_that_differs_among_the_targets_is_refused():
    step = "%i = arith.constant 0 : i32\n%r = amdgpu.raw_buffer_load %out[%i] : memref<128xi32>, i32 -> i32"
    lens("lower", module(step, amd("gfx90a"), amd("gfx942")), "--to", "rocdl").checked()
    both = module(step, amd("gfx942"), amd("gfx1100"))
    assert "differs for gfx942 and gfx1100" in lens("lower", both, "--to", "rocdl").errors
    lens("emit", both, "--to", "llvm").checked()


def test_nvvm_suits_the_oldest_target():
    text = module(SUM, '#nvvm.target<chip = "sm_90">', '#nvvm.target<chip = "sm_70">')
    assert "redux" not in lens("lower", text, "--to", "nvvm").checked()


def launched(threads, step=SIZE):
    return f"""module attributes {{gpu.container_module}} {{
{module(step)}
func.func @main(%out: memref<128xi32>, %any: index) {{
  %one = arith.constant 1 : index
  %few = arith.constant 16 : index
  %many = arith.constant 32 : index
  gpu.launch_func @m::@k blocks in (%one, %one, %one) threads in (%few, {threads}, %one) args(%out : memref<128xi32>)
  return
}}
}}"""


@pytest.mark.parametrize(("threads", "is_large"), [("%few", False), ("%many", True), ("%any", True)])
def test_an_amd_kernel_allows_the_threads_of_its_launch(threads, is_large):
    text = launched(threads)
    for lowered in (lens("lower", text, "--to", "rocdl"), our_opt("--convert-gpu-to-rocdl", stdin=text)):
        assert ("rocdl.max_flat_work_group_size = 1024" in lowered.checked()) == is_large
        assert codes(mlir_opt(stdin=lowered.output).checked()) == []
    assert (
        '"amdgpu-flat-work-group-size"="1,1024"' in lens("emit", text, "--to", "llvm", "--target", "gfx942").checked()
    )


def test_opt_sums_a_block_of_three_groups_that_it_sees_launched():
    text = launched("%many", "%r = gpu.all_reduce add %x {} : (i32) -> i32").replace("32 : index", "6 : index")
    expanded = our_opt("--gpu-expand-ops", stdin=text).checked()
    assert simulate(expanded, "zeros", 0)["arg0"].tolist()[0] == sum(range(16)) * 6


def test_a_launch_above_the_limit_of_a_lowered_kernel_is_warned_about():
    assert codes(mlir_opt("--convert-gpu-to-rocdl", stdin=launched("%few")).checked()) == []
    assert codes(mlir_opt("--convert-gpu-to-rocdl", stdin=launched("%many")).checked()) == ["launch-size"]


@pytest.mark.parametrize(
    ("blocks", "chip", "found"), [(2**28, "gfx942", 1), (2**28 - 1, "gfx942", 0), (2**28, "sm_90", 0)]
)
def test_an_amd_grid_is_measured_in_threads(blocks, chip, found):
    text = launched("%one").replace("32 : index", f"{blocks} : index").replace("blocks in (%one", "blocks in (%many")
    assert codes(text, chip) == ["launch-size"] * found


@pytest.mark.parametrize("to", ["nvvm", "rocdl"])
@pytest.mark.parametrize("rows", [0, 3])
def test_a_strided_copy_becomes_loops(to, rows):
    view = "memref<?x4xi32, strided<[8, 2], offset: 1>>"
    text = f"""gpu.module @m {{
      gpu.func @k(%wide: memref<4x8xi32>, %out: memref<4x4xi32>, %n: index) kernel {{
        %odd = memref.subview %wide[0, 1] [%n, 4] [1, 2] : memref<4x8xi32> to {view}
        %top = memref.subview %out[0, 0] [%n, 4] [1, 1] : memref<4x4xi32> to memref<?x4xi32, strided<[4, 1]>>
        memref.copy %odd, %top : {view} to memref<?x4xi32, strided<[4, 1]>>
        gpu.return
      }}
    }}"""
    lowered = mlir_opt(stdin=lens("lower", text, "--to", to).checked()).checked()
    assert "memrefCopy" not in lowered
    lowered = lens("lower", text, "--to", to).output
    found = simulate(lowered, "iota@4x8xi32", "zeros@4x4xi32", rows, block=1)["out"]
    assert np.ravel(found).tolist() == [*range(1, 8 * rows, 2), *[0] * (16 - 4 * rows)]

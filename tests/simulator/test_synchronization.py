"""What barriers, fences and member masks order, and what they do not."""

import pytest

from mlir_lens.simulator.faults import Fault
from tests.simulator.programs import fault, kernel, simulate

TILE = "memref<128xindex, #gpu.address_space<workgroup>>"
BUFFER = "memref<128xindex>"
LOCAL = '{llvm.mmra = #llvm.mmra_tag<"amdgpu-synchronize-as":"local">}'
BARE = "rocdl.s.barrier"
SIGNAL, WAIT = "rocdl.s.barrier.signal id = -1", "rocdl.s.barrier.wait id = -1"


def fence(ordering, scope="workgroup", attributes=""):
    return f'llvm.fence syncscope("{scope}") {ordering} {attributes}'


def control(semantics, scope="Workgroup"):
    return f"spirv.ControlBarrier <Workgroup>, <{scope}>, <{semantics}>"


def exchange(memory, lines, before=""):
    """Each thread reads what one of another subgroup has written."""
    name, type = ("%tile", TILE) if memory == "workgroup" else ("%buffer", BUFFER)
    between = "\n".join(lines)
    body = f"""{before}
    memref.store %t, {name}[%t] : {type}
    {between}
    %c64 = arith.constant 64 : index
    %other = arith.xori %t, %c64 : index
    %v = memref.load {name}[%other] : {type}
    memref.store %v, %out[%t] : {BUFFER}"""
    return kernel(f"%out: {BUFFER}, %buffer: {BUFFER}", body, f"workgroup(%tile: {TILE})", block=128)


@pytest.mark.parametrize(
    ("lines", "ordered", "chip"),
    [
        (["rocdl.barrier"], "workgroup global", "gfx942"),
        ([BARE], "", "gfx942"),
        ([fence("release"), BARE, fence("acquire")], "workgroup global", "gfx942"),
        ([fence("release", "agent"), BARE, fence("acquire", "agent-one-as")], "workgroup global", "gfx942"),
        ([fence("seq_cst"), BARE], "workgroup global", "gfx942"),
        ([fence("release"), BARE], "", "gfx942"),
        ([BARE, fence("acq_rel")], "", "gfx942"),
        ([fence("acquire"), BARE, fence("release")], "", "gfx942"),
        ([fence("release", "wavefront"), BARE, fence("acquire", "wavefront")], "", "gfx942"),
        ([fence("release", "singlethread"), BARE, fence("acquire")], "", "gfx942"),
        ([fence("release", attributes=LOCAL), BARE, fence("acquire", attributes=LOCAL)], "workgroup", "gfx942"),
        (["rocdl.s.waitcnt 0", BARE], "workgroup global", "gfx942"),
        ([f"rocdl.s.waitcnt {0xC07F}", BARE], "workgroup", "gfx942"),
        ([f"rocdl.s.waitcnt {0x0F70}", BARE], "global", "gfx942"),
        ([f"rocdl.s.waitcnt {0xFC07}", BARE], "workgroup", "gfx1100"),
        ([SIGNAL, WAIT], "", "gfx1200"),
        ([fence("release"), SIGNAL, WAIT, fence("acquire")], "workgroup global", "gfx1200"),
        ([SIGNAL, fence("release"), WAIT, fence("acquire")], "", "gfx1200"),
        (["rocdl.s.wait.dscnt 0", SIGNAL, WAIT], "workgroup", "gfx1200"),
        (["rocdl.s.wait.dscnt 1", SIGNAL, WAIT], "", "gfx1200"),
        ([control("None")], "", "sm_90"),
        ([control("AcquireRelease|WorkgroupMemory")], "workgroup", "sm_90"),
        ([control("AcquireRelease|UniformMemory")], "global", "sm_90"),
        ([control("AcquireRelease|UniformMemory|WorkgroupMemory")], "workgroup global", "sm_90"),
        ([control("AcquireRelease|UniformMemory|WorkgroupMemory", "Subgroup")], "", "sm_90"),
        (["spirv.MemoryBarrier <Device>, <AcquireRelease|UniformMemory>", control("None")], "global", "sm_90"),
    ],
)
def test_a_barrier_orders_only_the_memory_that_is_fenced(lines, ordered, chip):
    for memory in ("workgroup", "global"):
        text = exchange(memory, lines)
        if memory in ordered:
            assert simulate(text, chip=chip)["out"].tolist() == [t ^ 64 for t in range(128)]
        else:
            assert "wrote before a barrier that does not fence this memory" in fault(text, chip=chip)[0]


def test_a_fence_covers_only_what_came_before_it():
    assert "race" in fault(exchange("workgroup", [BARE], before=fence("seq_cst")), chip="gfx942")[0]


def test_a_wait_needs_a_signal():
    assert "has not signalled" in fault(exchange("workgroup", [WAIT]), chip="gfx1200")[0]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2), (1, 2, 0), (0, 2, 1), (2, 0, 1)])
@pytest.mark.parametrize("writer", range(3))
def test_a_race_names_the_line_that_the_other_thread_ran(order, writer):
    def only(thread, name, line):
        number = f"%{name} = arith.constant {thread} : index"
        return f"{number}\n%is_{name} = arith.cmpi eq, %t, %{name} : index\nscf.if %is_{name} {{\n{line}\n}}"

    reads = [only(each, f"r{each}", f"%by{each} = memref.load %m[%c0] : {BUFFER}") for each in order]
    text = kernel(f"%m: {BUFFER}", "\n".join([*reads, only(writer, "w", f"memref.store %c1, %m[%c0] : {BUFFER}")]))
    with pytest.raises(Fault) as raised:
        simulate(text, block=3)
    notes = raised.value.notes
    assert [f"%by{message.partition('thread (')[2][0]}" for _, message in notes] == [notes[0][0].result.name]


SYNCS = [
    "%r = nvvm.shfl.sync bfly MASK, %x, %one, %clamp : i32 -> i32",
    "%r = nvvm.vote.sync ballot MASK, %low -> i32",
    "%r = nvvm.match.sync any MASK, %x : i32 -> i32",
    "%r = nvvm.redux.sync add %x, MASK : i32 -> i32",
    "nvvm.bar.warp.sync MASK : i32",
]


def in_half_a_warp(line, afterwards="", otherwise=""):
    constants = {"all": -1, "lower": 0xFFFF, "upper": -0x10000, "one": 1, "half": 16, "clamp": 31}
    lines = [f"%{name} = arith.constant {number} : i32" for name, number in constants.items()]
    lines += ["%x = arith.index_cast %t : index to i32", "%low = arith.cmpi ult, %x, %half : i32"]
    return kernel("", "\n".join([*lines, "scf.if %low {", line, "} else {", otherwise, "}", afterwards]))


@pytest.mark.parametrize("sync", SYNCS)
def test_a_member_mask_may_name_only_lanes_that_come_or_exit(sync):
    full = sync.replace("MASK", "%all")
    for waiting in ("gpu.barrier", "nvvm.bar.warp.sync %all : i32"):
        message, *lines = fault(in_half_a_warp(full, waiting))
        assert "thread (0, 0, 0): its member mask names lane 16" in message
        assert lines == [full, waiting]
    assert simulate(in_half_a_warp(full)) == {}
    assert simulate(in_half_a_warp(full, "gpu.barrier"), block=16) == {}
    assert simulate(in_half_a_warp(sync.replace("MASK", "%lower"), "gpu.barrier")) == {}
    assert simulate(in_half_a_warp(full, otherwise=sync.replace("MASK", "%upper"))) == {}


def test_a_warp_may_meet_in_two_branches():
    sync = "nvvm.bar.warp.sync %all : i32"
    assert simulate(in_half_a_warp(sync, "gpu.barrier", sync)) == {}
    call = "func.call @sync(%all) : (i32) -> ()"
    helper = f"func.func @sync(%all: i32) {{\n{sync}\nreturn\n}}\ngpu.func"
    assert simulate(in_half_a_warp(call, "gpu.barrier", call).replace("gpu.func", helper)) == {}
    assert "does not name the lane" in fault(in_half_a_warp("nvvm.bar.warp.sync %upper : i32"))[0]


@pytest.mark.parametrize(
    ("chip", "lower_half"), [("gfx942", 40), ("gfx1030 +wavefrontsize64", 8), ("gfx1200 +wavefrontsize64", 40)]
)
def test_how_far_a_permute_reaches(chip, lower_half):
    body = """%x = arith.index_cast %t : index to i32
    %address = arith.constant 160 : i32
    %r = rocdl.ds_bpermute %address, %x : (i32, i32) -> i32
    memref.store %r, %out[%t] : memref<64xi32>"""
    assert simulate(kernel("%out: memref<64xi32>", body), chip=chip)["out"].tolist() == [lower_half] * 32 + [40] * 32

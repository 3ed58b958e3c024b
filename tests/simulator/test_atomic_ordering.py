"""What atomics, fences and shuffles put in order, and what they do not."""

import random

import pytest

from tests.simulator.programs import NVVM, WAVE32, differences, fault, kernel, simulate

DATA, FLAG = "memref<256xi32>", "memref<1xi32>"
PRELUDE = f"""%b = gpu.block_id x
%zero = arith.constant 0 : i32
%one = arith.constant 1 : i32
%is_first = arith.cmpi eq, %t, %c0 : index
%address = memref.extract_aligned_pointer_as_index %flag : {FLAG} -> index
%bits = arith.index_cast %address : index to i64
%p = llvm.inttoptr %bits : i64 to !llvm.ptr"""
PUBLISH = f"memref.store %one, %data[%g] : {DATA}"
COLLECT = f"%v = memref.load %data[%i] : {DATA}"
MEMREF_TICKET = f"%ticket = memref.atomic_rmw addi %one, %flag[%c0] : (i32, {FLAG}) -> i32"
DEVICE_FENCE, BLOCK_FENCE = (f"nvvm.memory.barrier #nvvm.mem_scope<{scope}>" for scope in ("gpu", "cta"))


def ticket(ordering, scope=""):
    return f"%ticket = llvm.atomicrmw add %p, %one {scope and f'syncscope({scope})'} {ordering} : !llvm.ptr, i32"


def last_block_sums(*lines, before=""):
    """Each of 8 blocks of 32 threads writes its part. The one that draws the last ticket adds them all up."""
    steps = "\n".join(lines)
    body = f"""{PRELUDE}
    %g = gpu.global_id x
    {PUBLISH}
    {before}
    gpu.barrier
    scf.if %is_first {{
      {steps}
      memref.store %ticket, %drawn[%c0] : memref<1xi32, #gpu.address_space<workgroup>>
    }}
    gpu.barrier
    %own = memref.load %drawn[%c0] : memref<1xi32, #gpu.address_space<workgroup>>
    %seven = arith.constant 7 : i32
    %is_last = arith.cmpi eq, %own, %seven : i32
    scf.if %is_last {{
      %c32 = arith.constant 32 : index
      %c256 = arith.constant 256 : index
      scf.for %i = %t to %c256 step %c32 {{
        {COLLECT}
        %old = memref.atomic_rmw addi %v, %sum[%c0] : (i32, {FLAG}) -> i32
      }}
    }}"""
    shared = "workgroup(%drawn: memref<1xi32, #gpu.address_space<workgroup>>)"
    return kernel(f"%data: {DATA}, %flag: {FLAG}, %sum: {FLAG}", body, shared, block=32)


@pytest.mark.parametrize(
    ("lines", "before"),
    [
        ([MEMREF_TICKET], ""),
        ([ticket("acq_rel")], ""),
        ([ticket("seq_cst", '"agent"')], ""),
        (["llvm.fence release", ticket("monotonic"), "llvm.fence acquire"], ""),
        ([ticket("release"), "llvm.fence acquire"], ""),
        ([ticket("release"), "%again = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i32"], ""),
        ([DEVICE_FENCE, ticket("monotonic")], ""),
        (['llvm.call_intrinsic "llvm.nvvm.membar.gl"() : () -> ()', ticket("monotonic")], ""),
        ([ticket("monotonic")], DEVICE_FENCE),
    ],
)
def test_a_release_and_an_acquire_order_blocks(lines, before):
    assert simulate(last_block_sums(*lines, before=before), 0, 0, 0, grid=8)["sum"] == [256]


@pytest.mark.parametrize(
    "lines",
    [
        [ticket("monotonic")],
        [ticket("release")],
        [ticket("acquire")],
        [ticket("acq_rel", '"workgroup"')],
        [ticket("monotonic"), DEVICE_FENCE],
        [BLOCK_FENCE, ticket("monotonic"), BLOCK_FENCE],
        ["llvm.fence release", ticket("monotonic")],
        ["llvm.fence release", ticket("monotonic"), 'llvm.fence syncscope("workgroup") acquire'],
        ['llvm.fence syncscope("workgroup") release', ticket("acquire")],
    ],
)
def test_weaker_orderings_and_narrower_scopes_do_not(lines):
    message, *lines = fault(last_block_sums(*lines), 0, 0, 0, grid=8)
    assert "which another thread wrote in another block, with no release and acquire between" in message
    assert lines == [COLLECT, PUBLISH]


def test_the_lowerings_of_an_atomic_order_as_it_does():
    text = last_block_sums(MEMREF_TICKET).replace(PRELUDE, PRELUDE.partition("%address")[0])
    assert not differences(text, 0, 0, 0, grid=8)


@pytest.mark.parametrize("place", range(3))
def test_an_unrelated_atomic_hides_no_race(place):
    lines = [f"%v = memref.load %data[%c0] : {DATA}", f"memref.store %w, %data[%b] : {DATA}"]
    lines.insert(place, MEMREF_TICKET)
    body = "\n".join([PRELUDE, "%w = arith.index_cast %b : index to i32", *lines])
    assert "in another block" in fault(kernel(f"%data: {DATA}, %flag: {FLAG}", body), 5, 0, grid=2, block=1)[0]


@pytest.mark.parametrize(
    "use", ["", f"memref.store %ticket, %out[%b] : {DATA}", f"memref.store %one, %out[%slot] : {DATA}"]
)
def test_an_atomic_that_decides_nothing_orders_nothing(use):
    """Block 0 happens to draw first. On a GPU, block 1 may."""
    steps = f"{PUBLISH}\n{MEMREF_TICKET}\n%slot = arith.index_cast %ticket : i32 to index\n{use}\n{COLLECT}"
    body = f"{PRELUDE}\n%g = gpu.global_id x\n%i = arith.constant 0 : index\n{steps}"
    text = kernel(f"%data: {DATA}, %flag: {FLAG}, %out: {DATA}", body, block=1)
    assert fault(text, 0, 0, 0, grid=2)[1:] == (COLLECT, PUBLISH)


def locked(taking, giving, after=""):
    """The first thread of each block counts, inside a spin lock."""
    body = f"""{PRELUDE}
    scf.if %is_first {{
      scf.while : () -> () {{
        %pair = llvm.cmpxchg %p, %zero, %one {taking} monotonic : !llvm.ptr, i32
        %found = llvm.extractvalue %pair[0] : !llvm.struct<(i32, i1)>
        %is_taken = arith.cmpi ne, %found, %zero : i32
        scf.condition(%is_taken)
      }} do {{
        scf.yield
      }}
      {after}
      %v = memref.load %data[%c0] : {DATA}
      %w = arith.addi %v, %one : i32
      memref.store %w, %data[%c0] : {DATA}
      {after}
      llvm.store %zero, %p atomic {giving} {{alignment = 4}} : i32, !llvm.ptr
    }}"""
    return kernel(f"%data: {DATA}, %flag: {FLAG}", body)


@pytest.mark.parametrize("blocks", [2, 9])
def test_a_spin_lock(blocks):
    for text in (locked("acquire", "release"), locked("monotonic", "monotonic", DEVICE_FENCE)):
        assert simulate(text, 0, 0, grid=blocks)["data"][0] == blocks
    for text in (locked("monotonic", "release"), locked("acquire", "monotonic")):
        assert "race" in fault(text, 0, 0, grid=blocks)[0]


def test_a_barrier_for_the_grid():
    def with_ordering(ordering):
        body = f"""{PRELUDE}
        %g = gpu.global_id x
        {PUBLISH}
        gpu.barrier
        scf.if %is_first {{
          {ticket("release")}
          %eight = arith.constant 8 : i32
          scf.while : () -> () {{
            %count = llvm.load %p atomic {ordering} {{alignment = 4}} : !llvm.ptr -> i32
            %waits = arith.cmpi ult, %count, %eight : i32
            scf.condition(%waits)
          }} do {{
            scf.yield
          }}
        }}
        gpu.barrier
        %c255 = arith.constant 255 : index
        %i = arith.subi %c255, %g : index
        {COLLECT}
        memref.store %v, %out[%g] : {DATA}"""
        return kernel(f"%data: {DATA}, %flag: {FLAG}, %out: {DATA}", body, block=32)

    assert simulate(with_ordering("acquire"), 0, 0, 0, grid=8)["out"].tolist() == [1] * 256
    assert fault(with_ordering("monotonic"), 0, 0, 0, grid=8)[1:] == (COLLECT, PUBLISH)


@pytest.mark.parametrize("seed", range(12))
def test_random_relays_race_just_where_no_chain_of_releases_leads(seed):
    """Thread 0 writes, threads take turns at random atomics, and the last one reads. Sets say what each then knows."""
    chosen, lines = random.Random(seed), []
    knows, holds = {0}, set()
    acts = "%is_early = arith.cmpi eq, %ticket, %zero : i32\nscf.if %is_early {}"

    def by(thread, line):
        at = len(lines)
        test = f"%n{at} = arith.constant {thread} : index\n%is{at} = arith.cmpi eq, %t, %n{at} : index"
        lines.append(f"{test}\nscf.if %is{at} {{\n{line}\n}}")

    by(0, f"memref.store %one, %data[%c0] : {DATA}")
    for thread in (0, *chosen.choices([1, 32, 64], k=5), 65):
        cell, ordering = chosen.randrange(2), chosen.choice(["acq_rel"] * 4 + ["acquire", "release", "monotonic"])
        place = f"%q = llvm.getelementptr %p[{cell}] : (!llvm.ptr) -> !llvm.ptr, i32"
        by(thread, f"{place}\n{ticket(ordering).replace('%p', '%q')}\n{acts}")
        if cell in holds and ordering in ("acquire", "acq_rel"):
            knows.add(thread)
        if thread in knows and ordering in ("release", "acq_rel"):
            holds.add(cell)
    by(65, f"%v = memref.load %data[%c0] : {DATA}")
    text = kernel(f"%data: {DATA}, %flag: {FLAG}", "\n".join([PRELUDE, *lines])).replace(FLAG, "memref<2xi32>")
    if 65 in knows:
        assert simulate(text, 0, 0, block=66)["flag"].sum() == 7
    else:
        assert "race" in fault(text, 0, 0, block=66)[0]


def between_lanes(line, distance=1):
    tile = "memref<32xi32, #gpu.address_space<workgroup>>"
    body = f"""%x = arith.index_cast %t : index to i32
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %all = arith.constant -1 : i32
    %sixteen = arith.constant 16 : i32
    %is_low = arith.cmpi ult, %x, %sixteen : i32
    %low = arith.constant 65535 : i32
    %high = arith.constant -65536 : i32
    %half = arith.select %is_low, %low, %high : i32
    %distance = arith.constant {distance} : index
    %other = arith.xori %t, %distance : index
    memref.store %x, %tile[%t] : {tile}
    {line}
    %v = memref.load %tile[%other] : {tile}
    memref.store %v, %out[%t] : memref<32xi32>"""
    return kernel("%out: memref<32xi32>", body, f"workgroup(%tile: {tile})", block=32)


SHUFFLE = "%s, %valid = gpu.shuffle xor %x, %one, %width : i32"


@pytest.mark.parametrize(
    ("line", "chip"),
    [
        (SHUFFLE, "sm_90"),
        ("%s = gpu.subgroup_reduce add %x : (i32) -> i32", "sm_90"),
        ("%s = nvvm.vote.sync ballot %all, %is_low -> i32", "sm_90"),
        ("%s = rocdl.ballot %is_low : i32", "gfx1100"),
        (DEVICE_FENCE, "sm_90"),
    ],
)
def test_exchanging_values_orders_no_memory(line, chip):
    assert "race: reads byte 4 of %tile" in fault(between_lanes(line), chip=chip)[0]


@pytest.mark.parametrize(
    ("line", "chip"),
    [
        ("nvvm.bar.warp.sync %all : i32", "sm_90"),
        ("nvvm.bar.warp.sync %half : i32", "sm_90"),
        (f"{BLOCK_FENCE}\n{SHUFFLE}", "sm_90"),
        ('llvm.fence syncscope("wavefront") acq_rel', "gfx1100"),
        ("spirv.ControlBarrier <Subgroup>, <Subgroup>, <AcquireRelease|WorkgroupMemory>", "sm_90"),
    ],
)
def test_barriers_and_fences_of_a_subgroup_do(line, chip):
    assert simulate(between_lanes(line), chip=chip)["out"].tolist() == [t ^ 1 for t in range(32)]


def test_a_warp_barrier_orders_only_the_lanes_in_its_mask():
    assert "race" in fault(between_lanes("nvvm.bar.warp.sync %half : i32", distance=16))[0]


def test_a_plain_load_races_with_an_atomic_or():
    body = """%bit = arith.constant 8 : i32
    %old = memref.atomic_rmw ori %bit, %flags[%c0] : (i32, memref<1xi32>) -> i32
    %seen = memref.load %flags[%c0] : memref<1xi32>"""
    message, line, _ = fault(kernel("%flags: memref<1xi32>", body), "zeros")
    assert "race: reads byte 0 of %flags" in message
    assert line.startswith("%seen")


def test_the_first_load_of_a_lowered_loop_of_swaps_races_with_no_atomic():
    body = """%one = arith.constant 1.0 : f32
    %sum = memref.atomic_rmw addf %one, %total[%c0] : (f32, memref<1xf32>) -> f32
    %product = memref.atomic_rmw mulf %one, %total[%c0] : (f32, memref<1xf32>) -> f32"""
    assert not differences(kernel("%total: memref<1xf32>", body), "zeros", variants=[NVVM, WAVE32], grid=2, block=2)

"""The asynchronous copies of single threads, as `nvgpu` ops and as what they are lowered to."""

import pytest

from tests.simulator.programs import NVVM, differences, fault, kernel, simulate

SOURCE, TILE = "memref<256xf16>", "memref<256xf16, #gpu.address_space<workgroup>>"
COPY = f"%copy = nvgpu.device_async_copy %in[%own], %tile[%own], 4 : {SOURCE} to {TILE}"
COMMIT, WAIT = "%group = nvgpu.device_async_create_group %copy", "nvgpu.device_async_wait %group"
OVERWRITE = f"memref.store %one, %in[%own] : {SOURCE}"
LOWERED = {
    COPY: """%in_bits = memref.extract_aligned_pointer_as_index %in : memref<256xf16> -> index
    %tile_bits = memref.extract_aligned_pointer_as_index %tile : TILE -> index
    %bytes = arith.addi %own, %own : index
    %from_index = arith.addi %in_bits, %bytes : index
    %to_index = arith.addi %tile_bits, %bytes : index
    %from_bits = arith.index_cast %from_index : index to i64
    %to_bits = arith.index_cast %to_index : index to i64
    %from = llvm.inttoptr %from_bits : i64 to !llvm.ptr<1>
    %to = llvm.inttoptr %to_bits : i64 to !llvm.ptr<3>
    %size = arith.constant 8 : i32
    nvvm.cp.async.shared.global %to, %from, 8, cache = ca : !llvm.ptr<3>, !llvm.ptr<1>""".replace("TILE", TILE),
    COMMIT: "nvvm.cp.async.commit.group",
    WAIT: "nvvm.cp.async.wait.group 0",
}


def read(place):
    return f"%v = vector.load %tile[%{place}] : {TILE}, vector<4xf16>"


def staged(*lines):
    prelude = """%c4 = arith.constant 4 : index
    %c252 = arith.constant 252 : index
    %one = arith.constant 1.0 : f16
    %own = arith.muli %t, %c4 : index
    %mirror = arith.subi %c252, %own : index"""
    body = "\n".join([prelude, *lines, f"vector.store %v, %out[%own] : {SOURCE}, vector<4xf16>"])
    header = f"workgroup(%tile: {TILE} {{llvm.align = 16 : i64}})"
    return kernel(f"%in: {SOURCE}, %out: {SOURCE}", body, header, block=64)


@pytest.fixture(params=["nvgpu", "nvvm"])
def spelled(request):
    return lambda *lines: staged(*(LOWERED.get(line, line) if request.param == "nvvm" else line for line in lines))


def test_a_wait_shows_a_copy_to_its_thread_and_a_barrier_then_to_the_others(spelled):
    assert simulate(spelled(COPY, COMMIT, WAIT, read("own")))["out"].tolist() == list(range(256))
    assert simulate(spelled(COPY, COMMIT, WAIT, "gpu.barrier", read("mirror")))["out"][:2].tolist() == [252, 253]


@pytest.mark.parametrize(
    ("lines", "wrong", "message"),
    [
        ([COPY, COMMIT, "gpu.barrier", read("own")], read("own"), "may still be writing: no wait covers it"),
        ([COPY, COMMIT, WAIT, read("mirror")], read("mirror"), "with no barrier after that thread's wait"),
        ([COPY, COMMIT, "gpu.barrier", WAIT, read("mirror")], read("mirror"), "no barrier after that thread's wait"),
        ([COPY, COMMIT, OVERWRITE, WAIT, read("own")], OVERWRITE, "may still be reading"),
    ],
)
def test_touching_a_pending_copy(spelled, lines, wrong, message):
    found, line, note = fault(spelled(*lines))
    assert (message in found, line, "async" in note) == (True, wrong, True)


def test_a_wait_covers_only_committed_groups_and_leaves_the_newest():
    empty = '%empty = "nvgpu.device_async_create_group"() : () -> !nvgpu.device.async.token'
    all_but_one = f"{WAIT} {{numGroups = 1 : i32}}"
    assert "no wait covers it" in fault(staged(COPY, COMMIT, all_but_one, read("own")))[0]
    assert simulate(staged(COPY, COMMIT, empty, all_but_one, read("own")))["out"][255] == 255
    assert "no wait covers it" in fault(staged(empty, COPY, "nvgpu.device_async_wait %empty", read("own")))[0]


def test_a_copy_must_not_overwrite_what_others_still_read():
    again = f"%again = nvgpu.device_async_copy %in[%mirror], %tile[%own], 4 : {SOURCE} to {TILE}"
    lines = [COPY, COMMIT, WAIT, "gpu.barrier", read("mirror")]
    assert fault(staged(*lines, again))[1:] == (again, read("mirror"))
    assert simulate(staged(*lines, "gpu.barrier", again))["out"][0] == 252


def test_what_is_not_read_is_filled_with_zeros():
    """Threads that read nothing point far outside the source."""
    lines = """%c5 = arith.constant 5 : index
    %far = arith.constant 1001 : index
    %count = arith.remui %t, %c5 : index
    %none = arith.cmpi eq, %count, %c0 : index
    %from = arith.select %none, %far, %own : index"""
    text = staged(
        lines, COPY.replace("%in[%own]", "%in[%from]").replace(", 4", ", 4, %count"), COMMIT, WAIT, read("own")
    )
    assert simulate(text)["out"].tolist() == [at * (at % 4 < at // 4 % 5) for at in range(256)]
    assert not differences(text, variants=[NVVM])
    assert "reads more bytes than the 8" in fault(text.replace("constant 5 ", "constant 6 "))[0]


def test_both_ends_are_aligned_to_the_size():
    assert "misaligned: byte 2 of %in" in fault(staged(COPY.replace("%in[%own]", "%in[%t]"), read("own")))[0]


def test_the_inline_ptx_of_older_releases():
    copy = LOWERED[COPY].rpartition("\n")[0]
    call = 'llvm.inline_asm has_side_effects "cp.async.ca.shared.global [$0], [$1], $2, $3;\\0A", "r,l,n,r"'
    copy += "\n%six = arith.constant 6 : i32"
    copy += f"\n{call} %to, %from, %size, %six : (!llvm.ptr<3>, !llvm.ptr<1>, i32, i32) -> ()"
    wait = 'llvm.inline_asm has_side_effects "cp.async.wait_all;", "" : () -> ()'
    assert simulate(staged(copy, wait, read("own")))["out"][4:8].tolist() == [4, 5, 6, 0]
    assert "no wait covers it" in fault(staged(copy, read("own")))[0]

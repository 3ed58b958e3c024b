"""Threads that wait for threads in another branch: at named barriers, in clusters, and by spinning."""

import numpy as np
import pytest

from tests.simulator.programs import NVVM, differences, fault, kernel, simulate

SHARED = "memref<32xi32, #gpu.address_space<workgroup>>"
CONSTANTS = """
    %c5 = arith.constant 5 : index
    %c32 = arith.constant 32 : index
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %n32 = arith.constant 32 : i32
    %n64 = arith.constant 64 : i32
    %lane = arith.remui %t, %c32 : index
    %block = gpu.block_id x
    %is_low = arith.cmpi ult, %t, %c32 : index
    %is_high = arith.cmpi uge, %t, %c32 : index
"""
OUT = "memref<3x32xi32>"
CONSUME = f"""
    nvvm.barrier id = %one number_of_threads = %n64
    %got = memref.load %box[%lane] : {SHARED}
    nvvm.barrier.arrive id = %two number_of_threads = %n64
    %twice = arith.muli %sum, %two : i32
    %next = arith.addi %twice, %got : i32
"""
PRODUCER = f"""
    scf.for %i = %c0 to %c5 step %c1 {{
      %mixed = arith.addi %i, %block : index
      %value = arith.index_cast %mixed : index to i32
      memref.store %value, %box[%lane] : {SHARED}
      nvvm.barrier.arrive id = %one number_of_threads = %n64
      nvvm.barrier id = %two number_of_threads = %n64
    }}
"""
LOOPS = {
    "scf.for": f"%total = scf.for %j = %c0 to %c5 step %c1 iter_args(%sum = %zero) -> i32 {{{CONSUME}"
    "scf.yield %next : i32 }",
    "affine.for": f"%total = affine.for %j = 0 to 5 iter_args(%sum = %zero) -> i32 {{{CONSUME}"
    "affine.yield %next : i32 }",
    "scf.while": f"""%last, %total = scf.while (%j = %c0, %sum = %zero) : (index, i32) -> (index, i32) {{{CONSUME}
        %k = arith.addi %j, %c1 : index
        %more = arith.cmpi ult, %k, %c5 : index
        scf.condition(%more) %k, %next : index, i32
      }} do {{
      ^bb0(%p: index, %q: i32):
        scf.yield %p, %q : index, i32
      }}""",
    "branches": f"""%total = scf.execute_region -> i32 {{
        cf.br ^loop(%c0, %zero : index, i32)
      ^loop(%j: index, %sum: i32):{CONSUME}
        %k = arith.addi %j, %c1 : index
        %more = arith.cmpi ult, %k, %c5 : index
        cf.cond_br %more, ^loop(%k, %next : index, i32), ^end
      ^end:
        scf.yield %next : i32
      }}""",
    "call": f"""%total = scf.for %j = %c0 to %c5 step %c1 iter_args(%sum = %zero) -> i32 {{
        %next = func.call @consume(%box, %lane, %sum, %one, %two, %n64) : ({SHARED}, index, i32, i32, i32, i32) -> i32
        scf.yield %next : i32
      }}""",
}
TOTALS = np.repeat([[26], [57], [88]], 32, axis=1)


def pipeline(loop="scf.for", between="} else {", after=""):
    body = f"""{CONSTANTS}
    scf.if %is_low {{
      {LOOPS[loop]}
      memref.store %total, %out[%block, %lane] : {OUT}
    {between}{PRODUCER}
    }}
    {after}"""
    callee = f"""func.func @consume(%box: {SHARED}, %lane: index, %sum: i32, %one: i32, %two: i32, %n64: i32) -> i32 {{
      {CONSUME} return %next : i32
    }}
    gpu.func"""
    return kernel(f"%out: {OUT}", body, f"workgroup(%box: {SHARED})", 64).replace("gpu.func", callee)


@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("between", ["} else {", "}\nscf.if %is_high {"])
def test_a_consumer_and_a_producer_take_turns(loop, between):
    assert np.array_equal(simulate(pipeline(loop, between), "zeros", grid=3)["out"], TOTALS)


def test_the_branches_meet_again_at_a_barrier():
    after = f"""gpu.barrier
    scf.if %is_high {{
      %seen = memref.load %out[%block, %lane] : {OUT}
      %more = arith.addi %seen, %one : i32
      memref.store %more, %out[%block, %lane] : {OUT}
    }}"""
    text = pipeline(after=after)
    assert np.array_equal(simulate(text, "zeros", grid=3)["out"], TOTALS + 1)
    assert not differences(text, "zeros", grid=3, variants=[NVVM])


def test_a_deadlock_is_reported_where_each_side_waits():
    text = pipeline().replace("nvvm.barrier.arrive id = %two number_of_threads = %n64", "")
    message, line, note = fault(text, "zeros")
    assert "deadlock: waits at barrier" in message
    assert "which 32 of 64 threads have reached" in message
    assert {line, note} == {f"nvvm.barrier id = %{id} number_of_threads = %n64" for id in ("one", "two")}


def test_a_named_barrier_orders_only_what_comes_before_the_arrival():
    load, arrive = (line.strip() for line in CONSUME.splitlines()[2:4])
    message, *_ = fault(pipeline().replace(f"{load}\n    {arrive}", f"{arrive}\n{load}"), "zeros")
    assert "race" in message


def spin(until):
    return f"""scf.while : () -> () {{
        %seen = memref.atomic_rmw addi %zero, %flag[%c0] : (i32, memref<1xi32>) -> i32
        %waits = arith.cmpi ne, %seen, {until} : i32
        scf.condition(%waits)
      }} do {{
        scf.yield
      }}"""


def test_lanes_of_one_warp_take_turns_and_shuffle_together_afterwards():
    body = f"""{CONSTANTS}
    %own = arith.index_cast %t : index to i32
    %last = arith.subi %n32, %one : i32
    %turn = arith.subi %last, %own : i32
    {spin("%turn")}
    %ticket = memref.atomic_rmw addi %one, %flag[%c0] : (i32, memref<1xi32>) -> i32
    %other, %valid = gpu.shuffle xor %ticket, %one, %n32 : i32
    memref.store %other, %out[%t] : memref<32xi32>"""
    found = simulate(kernel("%flag: memref<1xi32>, %out: memref<32xi32>", body), "zeros", "zeros")
    assert found["out"].tolist() == [31 - (lane ^ 1) for lane in range(32)]


def test_spinning_on_what_nobody_changes_is_a_deadlock():
    message, line = fault(kernel("%flag: memref<1xi32>", CONSTANTS + spin("%one")), "zeros")
    assert message.endswith("deadlock: spins on a value that no running thread changes")
    assert "atomic_rmw" in line


def test_a_spin_that_gives_up_is_no_deadlock():
    body = f"""{CONSTANTS}
    %tries = scf.while (%n = %zero) : (i32) -> i32 {{
      %seen = memref.atomic_rmw addi %zero, %flag[%c0] : (i32, memref<1xi32>) -> i32
      %so_far = arith.addi %n, %seen : i32
      %waits = arith.cmpi ult, %so_far, %n64 : i32
      scf.condition(%waits) %n : i32
    }} do {{
    ^bb0(%m: i32):
      %next = arith.addi %m, %one : i32
      scf.yield %next : i32
    }}
    memref.store %tries, %out[%t] : memref<32xi32>"""
    found = simulate(kernel("%flag: memref<1xi32>, %out: memref<32xi32>", body), "zeros", "zeros")
    assert found["out"].tolist() == [64] * 32


def cluster(barrier):
    body = f"""%block = gpu.block_id x
    %rank = nvvm.read.ptx.sreg.cluster.ctarank : i32
    memref.store %rank, %mail[%block] : memref<4xi32>
    {barrier}
    %partner = arith.xori %block, %c1 : index
    %got = memref.load %mail[%partner] : memref<4xi32>
    memref.store %got, %out[%block] : memref<4xi32>"""
    text = kernel("%mail: memref<4xi32>, %out: memref<4xi32>", body, block=1)
    return text.replace("attributes {", "attributes {nvvm.cluster_dim = array<i32: 2, 1, 1>, ")


def test_the_blocks_of_a_cluster_meet_at_its_barrier():
    assert simulate(cluster("nvvm.cluster.arrive\nnvvm.cluster.wait"), 7, 7, grid=4)["out"].tolist() == [1, 0, 1, 0]
    assert "race" in fault(cluster("nvvm.cluster.arrive.relaxed\nnvvm.cluster.wait"), 7, 7, grid=4)[0]
    assert "which 0 of 2 threads have reached" in fault(cluster("nvvm.cluster.wait"), 7, 7, grid=4)[0]
    assert "does not divide into clusters" in fault(cluster(""), 7, 7, grid=3)[0]

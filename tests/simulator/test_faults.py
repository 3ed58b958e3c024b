"""A run stops at the op that goes wrong, and names the thread."""

import os

import numpy as np
import pytest

from mlir_lens.simulator.faults import UsageError
from mlir_lens.simulator.options import Limits
from mlir_lens.trust import Trust, acting_with
from tests.simulator.programs import fault, kernel, simulate
from tests.support import SAMPLES

SHARED = "memref<64xindex, #gpu.address_space<workgroup>>"
OUT = "%out: memref<64xindex>"
PUBLISH = f"memref.store %t, %shared[%t] : {SHARED}"
READ_NEIGHBOUR = f"%next = arith.xori %t, %c1 : index\n%v = memref.load %shared[%next] : {SHARED}"
KEEP = "memref.store %v, %out[%t] : memref<64xindex>"
SHUFFLE = """%x = arith.index_cast %t : index to i32
%one = arith.constant 1 : i32
%width = arith.constant 32 : i32
%moved, %valid = gpu.shuffle down %x, %one, %width : i32
%v = arith.index_cast %moved : i32 to index"""


def sharing(*lines):
    return kernel(OUT, "\n".join(lines), f"workgroup(%shared: {SHARED})", block=64)


def below(count, line):
    test = f"%limit = arith.constant {count} : index\n%low = arith.cmpi ult, %t, %limit : index"
    return f"{test}\nscf.if %low {{\n{line}\n}}"


def test_each_dimension_has_its_bound():
    access = "%v = memref.load %m[%c0, %t] : memref<4x8xf32>"
    message = "block (0, 0, 0), thread (8, 0, 0): out of bounds: index 8 in dimension 1 of %m, whose size is 8"
    assert fault(kernel("%m: memref<4x8xf32>", access)) == (message, access)


def test_a_pointer_stays_in_its_allocation():
    text = """llvm.func @kernel(%p: !llvm.ptr) attributes {nvvm.kernel} {
      %t = nvvm.read.ptx.sreg.ctaid.y : i32
      %q = llvm.getelementptr %p[%t] : (!llvm.ptr, i32) -> !llvm.ptr, i32
      llvm.store %t, %q : i32, !llvm.ptr
      llvm.return
    }"""
    message, _ = fault(text, "zeros@3xi32", grid=(1, 4))
    assert (
        message == "block (0, 3, 0), thread (0, 0, 0): out of bounds: writes 4 bytes at offset 12 of %p, which has 12"
    )


def test_uninitialized_workgroup_memory():
    message, line = fault(sharing(below(63, PUBLISH), "gpu.barrier", READ_NEIGHBOUR))
    assert message.endswith("thread (62, 0, 0): reads uninitialized workgroup memory: byte 504 of %shared")
    assert line.startswith("%v = memref.load")


def test_a_read_races_with_a_write_unless_a_barrier_is_between():
    message, read, write = fault(sharing(PUBLISH, READ_NEIGHBOUR, KEEP))
    assert "thread (0, 0, 0): race: reads byte 8 of %shared, which another thread wrote" in message
    assert (read[:16], write) == ("%v = memref.load", PUBLISH)
    assert simulate(sharing(PUBLISH, "gpu.barrier", READ_NEIGHBOUR, KEEP))["out"].tolist() == [t ^ 1 for t in range(64)]


@pytest.mark.parametrize("which", [0, 1])
def test_the_matrix_product_needs_each_of_its_barriers(which):
    parts = (SAMPLES / "tiled-matmul.mlir").read_text().split("      gpu.barrier\n")
    text = parts[0] + "gpu.barrier\n" * which + parts[1] + "gpu.barrier\n" * (1 - which) + parts[2]
    message, *_ = fault(text, "random:1@16x32", "random:2@32x16", "zeros@16x16")
    assert ("race: reads", "race: writes")[which] in message


def test_writes_race_only_if_their_values_differ():
    message, *_ = fault(kernel(OUT, "memref.store %t, %out[%c0] : memref<64xindex>"))
    assert "race: writes byte 0 of %out, which another thread wrote" in message
    assert simulate(kernel(OUT, "memref.store %c1, %out[%c0] : memref<64xindex>"), grid=3)["out"][0] == 1


def test_blocks_race_whatever_barriers_they_have():
    message, *_ = fault(kernel(OUT, f"gpu.barrier\n%v = gpu.block_id x\n{KEEP}\ngpu.barrier"), grid=2)
    assert message.startswith("block (1, 0, 0), thread (0, 0, 0): race")


def test_atomics_race_with_plain_accesses():
    add = "%old = memref.atomic_rmw addi %one, %m[%c0] : (i32, memref<1xi32>) -> i32"
    text = kernel("%m: memref<1xi32>, %one: i32", f"{add}\n%now = memref.load %m[%c0] : memref<1xi32>")
    assert fault(text)[2] == add


def test_a_barrier_that_some_threads_miss():
    message = "block (0, 0, 0), thread (40, 0, 0): misses this barrier, which 40 of 64 threads reach"
    assert fault(sharing(below(40, "gpu.barrier"))) == (message, "gpu.barrier")


def test_a_stored_value_from_an_undefined_lane_names_its_shuffle():
    message, store, source = fault(kernel(OUT, f"{SHUFFLE}\n{KEEP}"))
    assert message == "block (0, 0, 0), thread (31, 0, 0): stores a value that is undefined"
    assert (store, "gpu.shuffle down" in source) == (KEEP, True)
    assert "thread (5, 0, 0)" in fault(kernel(OUT, f"{SHUFFLE}\n{KEEP}"), block=6)[0]
    assert simulate(kernel(OUT, f"{SHUFFLE}\nscf.if %valid {{\n{KEEP}\n}}"))["out"][:3].tolist() == [1, 2, 3]


def test_private_memory_keeps_what_is_undefined():
    body = f"%own = memref.alloca() : memref<index>\n%v = memref.load %own[] : memref<index>\n{KEEP}"
    assert fault(kernel(OUT, body))[1:] == (KEEP, "%own = memref.alloca() : memref<index>")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("%q = arith.divui %c1, %t : index", "thread (0, 0, 0): divides by zero"),
        ('%low = arith.cmpi ult, %t, %c1 : index\ncf.assert %low, "one"', "thread (1, 0, 0): assertion failed: one"),
        ("scf.for %i = %c0 to %c1 step %t {}", "a step that is not positive"),
        (f"{SHUFFLE}\nscf.for %i = %c0 to %v step %c1 {{}}", "thread (31, 0, 0): loops with a bound"),
        (SHUFFLE.replace("constant 1", "constant -1") + "\nscf.if %valid {}", "branches on a value that is undefined"),
        (SHUFFLE.replace("32 :", "64 :"), "the width exceeds the subgroup size 32"),
        (below(3, "%r = gpu.all_reduce add %x uniform {} : (i32) -> i32"), "misses this uniform reduction"),
        ('"my.op"() : () -> ()', "the simulator cannot run 'my.op'"),
        ("%c = arith.constant 1.0 : f80", "cannot run 'arith.constant': it has no values of type 'f80'"),
    ],
)
def test_other_faults(body, message):
    assert message in fault(kernel("%x: i32" * ("%x =" not in body), body))[0]


def test_limits():
    endless = "func.func @main() {\ncf.br ^again\n^again:\ncf.br ^again\n}"
    assert "still running after 500 steps" in fault(endless, limits=Limits(steps=500))[0]
    assert "nested more than 64 deep" in fault("func.func @main() {\ncall @main() : () -> ()\nreturn\n}")[0]
    assert "the limit is 1,024 MiB" in fault(kernel("", ""), grid=(10**9, 10**9))[0]
    assert "the limit is 1,024 MiB" in fault(kernel("%m: memref<?xf32>", ""), f"zeros@{10**15}")[0]
    assert "the limit is 1,024 MiB" in fault(kernel("", "%m = memref.alloca() : memref<100000000xf32>"))[0]
    assert "at most 1024 threads, not 2048" in fault(kernel("", ""), block=(64, 32))[0]


def test_a_buffer_that_has_been_freed():
    text = """func.func @main() {
      %m = memref.alloc() : memref<f32>
      memref.dealloc %m : memref<f32>
      %v = memref.load %m[] : memref<f32>
      return
    }"""
    load, free = "%v = memref.load %m[] : memref<f32>", "memref.dealloc %m : memref<f32>"
    assert fault(text) == ("use after free: reads %m", load, free)
    assert fault(text.replace(load, f"{free} // again")) == ("double free of %m", f"{free} // again", free)


def test_an_argument_is_read_only_from_a_plain_file_that_may_be_read(tmp_path):
    text, workspace = kernel("%m: memref<2xi64>", ""), tmp_path / "workspace"
    workspace.mkdir()
    np.save(tmp_path / "outside.npy", np.arange(2))
    os.mkfifo(workspace / "pipe.npy")
    for name, message in (("../outside.npy", "needs trust"), ("pipe.npy", "not a plain file")):
        with acting_with(Trust(folders=(workspace,))), pytest.raises(UsageError, match=message):
            simulate(text, name, folder=workspace)
    with acting_with(Trust(is_granted=True)):
        assert simulate(text, "../outside.npy", folder=workspace)["m"].tolist() == [0, 1]

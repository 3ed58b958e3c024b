"""The warning `race`. Which lines get it is in races.mlir."""

from collections import Counter

import pytest

from mlir_lens.analysis.accesses.races import MOST_OPS
from mlir_lens.ide.hover import hover
from mlir_lens.text.edits import Edit
from tests.checks.gpu.marked import CASES, codes, kernel, problems, repaired
from tests.checks.reading import read
from tests.support import mlir_opt, our_opt
from tools.race_trial import WANTED_SHARE, Outcome, outcome_for, shown_by_witness

EXCHANGE = """\
!tile = memref<64xf32, #gpu.address_space<workgroup>>
gpu.module @m {
  gpu.func @k(%data: memref<64xf32>) workgroup(%tile: !tile)
      kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %one = arith.constant 1 : index
    %t = gpu.thread_id x
    %other = arith.xori %t, %one : index
    %x = memref.load %data[%t] : memref<64xf32>
    memref.store %x, %tile[%t] : !tile
    gpu.barrier
    %is_low = arith.cmpi ult, %t, %other : index
    scf.if %is_low {
      %y = memref.load %tile[%other] : !tile
      memref.store %y, %data[%t] : memref<64xf32>
    }
    gpu.return
  }
}
"""
BARRIER = "    gpu.barrier\n"
RACY = EXCHANGE.replace(BARRIER, "")


@pytest.mark.parametrize("name", [name for name, text in CASES.items() if "// ! race" in text])
def test_each_witness_reproduces(name):
    document, found = problems(CASES[name])
    assert all(shown_by_witness(document, each) for each in found if each.code == "race")


def test_generated_kernels_agree_with_the_simulator():
    counts = Counter(map(outcome_for, range(40)))
    assert not counts[Outcome.FALSE] + counts[Outcome.BAD_FIX]
    assert counts[Outcome.FOUND] >= max(WANTED_SHARE * (counts[Outcome.FOUND] + counts[Outcome.MISSED]), 10)
    assert counts[Outcome.CLEAN] >= 10


def test_it_names_two_threads_and_the_element():
    (warning,) = problems(RACY)[1]
    assert warning.message.startswith("thread 0 reads %tile[1], which thread 1 writes, and no barrier")
    assert [note.message for note in warning.notes] == [
        "thread 1 writes it here",
        "to see it in the simulator, run this with --grid 1 --block 64 --arg random:1",
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_barrier_goes_where_all_threads_reach_it(newline):
    mended = RACY.replace("    scf.if", BARRIER + "    scf.if").replace("\n", newline)
    racy = RACY.replace("\n", newline)
    assert repaired(racy) == {"Insert 'gpu.barrier' before the 'scf.if'": mended}
    assert not codes(mended)


@pytest.mark.parametrize(("lowering", "barrier"), [("nvvm", "nvvm.barrier0"), ("rocdl", "rocdl.barrier")])
def test_lowered_code_gets_its_vendors_barrier(lowering, barrier):
    convert = f"--convert-gpu-to-{lowering}" + "=chipset=gfx942" * (lowering == "rocdl")
    lowered = our_opt("--convert-scf-to-cf", convert, "--reconcile-unrealized-casts", stdin=RACY).checked()
    (mended,) = repaired(lowered).values()
    assert mended.count(barrier) == 1
    assert not codes(mended)
    mlir_opt(stdin=mended).checked()


def test_no_barrier_is_offered_where_none_helps():
    assert repaired(EXCHANGE.replace("%x, %tile[%t]", "%x, %tile[%one]")) == {}
    in_one_branch = RACY.replace("    }\n", "      memref.store %y, %tile[%one] : !tile\n    }\n")
    assert repaired(in_one_branch.replace("    scf.if", BARRIER + "    scf.if")) == {}


def test_it_can_be_silenced():
    assert not codes(RACY.replace("%tile[%other] : !tile", "%tile[%other] : !tile  // mlir-lens: ignore race"))


def test_an_edit_of_the_launch_or_of_the_kernel_is_followed():
    text = next(text for text in CASES.values() if "launched with one thread" in text)
    document = read(text)

    def after(old, new):
        start = document.text.index(old)
        document.apply(Edit(start, start + len(old), new))
        assert document.diagnostics() == read(document.text).diagnostics()
        return [each.code for each in document.diagnostics()]

    assert not document.diagnostics()
    assert after("%threads = arith.constant 1", "%threads = arith.constant 2") == ["race"]
    assert after("%out[%c0]", "%out[%t]") == []
    assert after("%out[%t]", "%out[%c0]") == ["race"]


def test_two_launches_give_one_warning():
    text = next(text for text in CASES.values() if "one buffer twice" in text)
    host = text[text.index("  func.func @main") : text.rindex("}")]
    assert codes(text.replace(host, host + host.replace("@main", "@again"))) == ["race"]


def test_past_its_budget_there_is_no_verdict():
    def racy_after(count):
        sums = (f"%s{at} = arith.addi %t, %t : index" for at in range(count))
        return kernel(
            "%t = gpu.thread_id x", *sums, "memref.store %t, %out[] : memref<index>", arguments="%out: memref<index>"
        )

    assert (codes(racy_after(10)), codes(racy_after(MOST_OPS))) == (["race"], [])


def hover_on_last_barrier(text):
    return hover(read(text), text.rindex("gpu.barrier")).markdown


def test_hover_says_what_a_barrier_separates():
    shown = hover_on_last_barrier(EXCHANGE)
    assert "- `%tile`: the write on line 9 from the read on line 13\n\nTried with blocks of 64 threads." in shown


def test_hover_says_that_a_barrier_separates_nothing_only_where_all_is_known():
    needless = EXCHANGE.replace("    gpu.return", BARRIER + "    gpu.return")
    assert "**Separates no accesses**" in hover_on_last_barrier(needless)
    by_data = "    %i = arith.bitcast %x : f32 to i32\n    %j = arith.index_cast %i : i32 to index\n"
    by_data += "    memref.store %x, %tile[%j] : !tile\n"
    assert "**Separates" not in hover_on_last_barrier(needless.replace("    gpu.return", by_data + "    gpu.return"))


def test_hover_does_not_call_a_barrier_needless_that_larger_blocks_need():
    def shifting(distance):
        ops = "%t = gpu.thread_id x", f"%by = arith.constant {distance} : index", "%i = arith.addi %t, %by : index"
        ops += "%x = memref.load %data[%i] : memref<?xf32>", "gpu.barrier", "memref.store %x, %data[%t] : memref<?xf32>"
        return hover_on_last_barrier(kernel(*ops, arguments="%data: memref<?xf32>"))

    assert "**Separates no accesses**" in shifting(0)
    assert "**Separates" not in shifting(32)


def test_a_read_before_any_write_is_shown_as_the_race():
    store = "    memref.store %x, %tile[%t] : !tile\n"
    document, (warning,) = problems(RACY.replace(store, "").replace("    gpu.return", store + "    gpu.return"))
    assert warning.notes[1].message.endswith("--keep-going")
    assert shown_by_witness(document, warning)

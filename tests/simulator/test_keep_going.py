"""What a run goes on after: an undefined value that is only printed, and with `--keep-going` races too."""

import re

import pytest

from mlir_lens.cli import main
from tests.simulator.programs import kernel
from tests.simulator.test_hopper import WAIT, round_trip

BUFFER = "memref<4xi32>"
TILE = "memref<4xi32, #gpu.address_space<workgroup>>"
BLANK = f"%blank = memref.load %tile[%t] : {TILE}"
PRINT = 'gpu.printf "%d;", %blank : i32'
STORE = f"memref.store %blank, %out[%t] : {BUFFER}"
RACE = f"""%own = arith.index_cast %t : index to i32
%c3 = arith.constant 3 : index
scf.for %i = %c0 to %c3 step %c1 {{
  memref.store %own, %out[%i] : {BUFFER}
}}"""


@pytest.fixture
def run(tmp_path, capsys):
    """Gives the status, the output, and the severity and the op of each finding."""

    def run_text(text, *flags):
        (path := tmp_path / "kernel.mlir").write_text(text)
        status, (output, errors), lines = main(["run", str(path), *flags]), capsys.readouterr(), text.splitlines()
        found = re.findall(r":(\d+):(\d+): (error|warning)", errors)
        return status, output, [(kind, lines[int(line) - 1][int(at) - 1 :].split()[0]) for line, at, kind in found]

    return run_text


def with_tile(*lines):
    return kernel(f"%out: {BUFFER}", "\n".join(lines), f"workgroup(%tile: {TILE})", block=4)


def test_an_undefined_value_that_is_only_printed_gets_one_warning(run):
    text = with_tile(BLANK, "%twice = arith.addi %blank, %blank : i32", PRINT.replace("%blank", "%twice"))
    assert run(text) == (0, "0;0;0;0;out = [0, 1, 2, 3]\n", [("warning", "gpu.printf")])
    assert run(text, "--compare") == (1, "", [("error", "gpu.printf")])


@pytest.mark.parametrize("uses", [(), (PRINT, STORE)])
def test_any_other_read_of_uninitialized_memory_stops_the_run(run, uses):
    assert run(with_tile(BLANK, *uses)) == (1, "", [("error", "memref.load")])


def test_each_place_is_reported_once_and_the_results_follow(run):
    poison = f"%poison = ub.poison : i32\nmemref.store %poison, %tile[%t] : {TILE}"
    text = with_tile(BLANK, STORE, "gpu.barrier", RACE, poison)
    status, output, found = run(text, "--keep-going")
    assert (status, output) == (1, "out = [3, 3, 3, 0]\n")
    assert found == [("error", "memref.load"), ("error", "memref.store"), ("error", "memref.store")]
    assert run(text) == (1, "", found[:1])


def test_a_correct_kernel_has_status_0(run):
    assert run(with_tile(), "--keep-going") == (0, "out = [0, 1, 2, 3]\n", [])


def test_an_access_out_of_bounds_still_stops_it(run):
    text = with_tile(RACE, f"%next = arith.addi %t, %c1 : index\n%x = memref.load %out[%next] : {BUFFER}")
    assert run(text, "--keep-going") == (1, "", [("error", "memref.store"), ("error", "memref.load")])


@pytest.mark.parametrize(("old", "new"), [("constant 512", "constant 256"), (WAIT, "")])
def test_a_copy_that_the_wait_does_not_cover_still_brings_its_bytes(run, old, new):
    status, output, found = run(round_trip().replace(old, new), "--keep-going")
    assert (status, output) == (1, run(round_trip())[1])
    assert found


def test_an_mbarrier_that_another_thread_may_not_have_initialized_yet_gets_a_warning(run):
    status, output, found = run(round_trip())
    assert (status, found) == (0, [])
    early = run(round_trip().replace("gpu.barrier", "", 1))
    assert early == (0, output, [("warning", "nvgpu.mbarrier.try_wait.parity")])

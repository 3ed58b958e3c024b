"""`mlir-lens report`"""

import json

import pytest

from mlir_lens.analysis.costs.kernels import Effort
from mlir_lens.analysis.costs.tallies import Doubt
from mlir_lens.cli import report as command
from tests.costs.kernels import GATHER, TRANSPOSE, costs, kernel, report, without_compilers
from tests.support import mlir_lens, mlir_opt
from tools import cost_trial

TO_NVVM = "--convert-gpu-to-nvvm", "--reconcile-unrealized-casts"


def at(expression, name="%i"):
    return f"{name} = affine.apply affine_map<(t) -> ({expression})>(%t)"


def wide(count, expression, verb="load"):
    type = f"memref<8192xf32, 3>, vector<{count}xf32>"
    op = f"%v = vector.load %s[%i] : {type}" if verb == "load" else f"vector.store %given, %s[%i] : {type}"
    return kernel(at(expression), op, arguments=f"%given: vector<{count}xf32>")


@pytest.mark.parametrize(
    ("count", "expression", "verb", "ways"),
    [
        (1, "t * 32", "load", {"sm_80": 32, "gfx942": 32, "gfx950": 32, "gfx1100": 32}),
        (1, "t * 64", "load", {"sm_80": 32, "gfx942": 32, "gfx950": 64}),
        (1, "t * 2", "store", {"sm_80": 2, "gfx942": 2, "gfx950": 2}),
        (1, "(t floordiv 32) * 32", "load", {"sm_80": 1, "gfx942": 1}),
        (2, "t * 2", "load", {"sm_80": 1, "gfx942": 1, "gfx950": 1, "gfx1100": 1}),
        (2, "t * 32", "load", {"sm_80": 16, "gfx942": 16, "gfx950": 16}),
        (2, "t * 2 + 1", "load", {"sm_80": 2}),  # not aligned, so it is two loads with a stride
        (3, "t * 4", "load", {"sm_80": 4, "gfx942": 1}),
        (4, "t * 4", "load", {"sm_80": 1, "gfx942": 1, "gfx950": 1, "gfx1100": 1, "gfx1201": 1}),
        (4, "t * 32", "load", {"sm_80": 8, "gfx942": 8, "gfx950": 8}),
        # Lanes 0-3 and 20-23 meet, which AMD's reads serve together.
        (4, "(t + (t floordiv 16) * 4) * 4", "load", {"sm_80": 1, "gfx942": 2, "gfx1100": 2, "gfx1201": 1}),
        (4, "(t + (t floordiv 16) * 4) * 4", "store", {"sm_80": 1, "gfx942": 1, "gfx1100": 1}),
        (8, "t * 8", "load", {"sm_80": 2}),
    ],
)
def test_each_vendor_serves_wide_accesses_in_its_own_way(count, expression, verb, ways):
    assert {chip: costs(wide(count, expression, verb), "--target", chip)[0] for chip in ways} == ways


@pytest.mark.parametrize(("tiles", "ways"), [(1, 1), (2, 8), (4, 8)])
def test_ldmatrix_counts_only_the_lanes_that_name_rows(tiles, ways):
    row = " ".join([at("t floordiv 8", "%tile"), at("t * 56", "%far"), "%more = arith.muli %tile, %far : index"])
    row += " %i = affine.apply affine_map<(t, more) -> (t * 8 + more)>(%t, %more)"
    load = f"%m = nvgpu.ldmatrix %s[%i] {{numTiles = {tiles} : i32, transpose = false}}"
    text = kernel(
        row, f"{load} : memref<8192xf16, 3> -> vector<{tiles}x2xf16>", buffer="memref<8192xf16, 3>", block="32, 1, 1"
    )
    lowered = mlir_opt("--lower-affine", "--convert-nvgpu-to-nvvm", *TO_NVVM, stdin=text).checked()
    assert "nvvm.ldmatrix" in lowered
    assert costs(text) == costs(lowered) == [ways]


def test_only_the_lanes_that_get_there_count():
    guard = "affine.if affine_set<(t) : (t - 60 >= 0)>(%t) {"
    never = "affine.if affine_set<(t) : (t - 64 >= 0)>(%t) {"
    load = "memref.load %s[%i] : memref<8192xf32, 3> }"
    assert costs(kernel(at("t * 32"), guard, load, never, load)) == [4, Doubt.UNREACHED]


def test_the_worst_round_and_block_count():
    ops = [
        "%b = gpu.block_id x",
        "affine.for %k = 0 to 6 {",
        "%i = arith.muli %t, %k : index",
        "memref.load %s[%i] : memref<8192xf32, 3> }",
        "%j = affine.apply affine_map<(t, b) -> (t + b * 65)>(%t, %b)",
        "memref.load %g[%j] : memref<?xf32>",
    ]
    text = kernel(*ops, arguments="%g: memref<?xf32>")
    assert (costs(text), costs(text, "--grid", "1")) == ([4, (5, 4)], [4, (4, 4)])


@pytest.mark.parametrize(
    ("index", "cost"),
    [
        ("%i = arith.muli %t, %n : index", Doubt.ARGUMENTS),
        ("%i = arith.addi %t, %n : index", Doubt.ARGUMENTS),
        ("%i = arith.remui %t, %n : index", Doubt.ARGUMENTS),
        ("%i = affine.apply affine_map<(t, n) -> (t * 2 + n * 8)>(%t, %n)", (8, 4)),
    ],
)
def test_an_argument_is_not_guessed(index, cost):
    assert costs(kernel(index, "memref.load %g[%i] : memref<?xf32>", arguments="%g: memref<?xf32>, %n: index")) == [
        cost
    ]


def test_a_bounds_guard_hides_nothing():
    ops = "%in = arith.cmpi ult, %t, %n : index", "scf.if %in {", "memref.load %g[%t] : memref<?xf64> }"
    assert costs(kernel(*ops, arguments="%g: memref<?xf64>, %n: index")) == [(8, 8)]


def test_lanes_that_data_chooses_leave_only_the_best_case_known():
    choose = "%in = memref.load %flags[%t] : memref<64xi1>", at("t * 2"), "scf.if %in {"
    loads = "memref.load %s[%t] : memref<8192xf32, 3>", "memref.load %s[%i] : memref<8192xf32, 3> }"
    assert costs(kernel(*choose, *loads, arguments="%flags: memref<64xi1>"))[1:] == [1, Doubt.DATA]


def test_a_run_gives_what_depends_on_data():
    assert costs(GATHER) == [(8, 8), Doubt.DATA]
    places = str([lane * 4 for lane in range(32)])
    assert costs(GATHER, "--arg", "zeros@128", "--arg", places) == [(8, 8), (16, 4)]
    fault = without_compilers("--arg", "zeros@4", "--arg", places, stdin=GATHER)
    assert (fault.status, fault.output, "out of bounds" in fault.errors) == (1, "", True)


def test_a_launch_gives_the_sizes_and_the_arguments():
    host = """func.func @main(%g: memref<?xf32>) {
      %one = arith.constant 1 : index
      %n = arith.constant 16 : index
      %bytes = arith.constant 32768 : i32
      gpu.launch_func @m::@k blocks in (%one, %one, %one) threads in (%n, %n, %one) dynamic_shared_memory_size %bytes
          args(%g : memref<?xf32>, %n : index)
      return
    }"""
    ops = "%y = gpu.thread_id y", "%i = arith.muli %t, %n : index", "memref.load %g[%i] : memref<?xf32>"
    device = kernel(*ops, "%j = arith.addi %y, %y : index", arguments="%g: memref<?xf32>, %n: index", block="")
    text = f"module attributes {{gpu.container_module}} {{\n{device}{host}\n}}"
    found = report(text, "--target", "sm_80")
    assert (found["block"], found["workgroup_bytes"], costs(text)) == ([16, 16, 1], 65536, [(16, 2)])
    assert found["occupancy"]["savings_for_a_block"] == {"workgroup memory": 10624}


def test_a_block_of_unknown_size_is_asked_for():
    text = TRANSPOSE.replace(" attributes {known_block_size = array<i32: 32, 32, 1>}", "")
    assert (costs(text), report(text)["occupancy"]) == ([Doubt.BLOCK] * 4, None)
    assert costs(text, "--block", "16,16") == [(4, 4), 2, 16, (4, 4)]


def test_lowered_code_costs_the_same():
    lowered = mlir_opt(*TO_NVVM, stdin=TRANSPOSE).checked()
    assert costs(lowered) == costs(TRANSPOSE) == [(4, 4), 1, 32, (4, 4)]
    assert report(lowered)["workgroup_bytes"] == 4096


def test_past_its_budget_it_gives_no_verdict(monkeypatch):
    monkeypatch.setattr(command, "THOROUGH", Effort(1, 10))
    assert (costs(TRANSPOSE), report(TRANSPOSE)["over_budget"]) == ([Doubt.BUDGET] * 4, ["costs"])
    assert "note: the kernel is too large for the budget" in without_compilers(stdin=TRANSPOSE).output


def test_it_says_that_a_kernel_is_too_large_for_a_verdict_on_races():
    store = "memref.store %x, %s[%t] : memref<8192xf32, 3>"
    assert report(kernel(store, arguments="%x: f32"))["over_budget"] == []
    assert report(kernel(*[store] * 2001, arguments="%x: f32", block="1, 1, 1"))["over_budget"] == ["races"]


@pytest.mark.parametrize("seed", range(12))
def test_the_costs_are_those_of_the_simulator_s_addresses(seed):
    assert all(said == counted for said, counted in cost_trial.compared(seed))


def test_without_the_extras_only_the_registers_are_missing():
    found = report(TRANSPOSE, "--target", "sm_80")
    assert (found["registers"], found["occupancy"]["blocks_per_unit"]) == (None, 2)
    assert "pip install" in found["notes"][0]


@pytest.mark.parametrize("chip", ["sm_80", "gfx942"])
def test_the_compilers_count_the_registers(chip):
    (found,) = json.loads(mlir_lens("report", "-", "--format=json", "--target", chip, stdin=TRANSPOSE).checked())[
        "kernels"
    ]
    assert (found["registers"] in range(1, 33), found["spilled_bytes"], found["notes"]) == (True, 0, [])
    assert found["occupancy"]["limited_by"] == ["threads"]


@pytest.mark.parametrize(
    ("text", "flags", "status", "said"),
    [
        (TRANSPOSE.replace("%tile[%x, %y]", "%tile[%x]"), (), 1, "error: "),
        (TRANSPOSE, ("--block", "64,64"), 2, "at most 1,024 threads"),
        (TRANSPOSE, ("--kernel", "other"), 2, "there is no kernel or function 'other'"),
        ("", (), 0, "there is no kernel"),
        (TRANSPOSE.replace("@kernels", "@kernels [#xevm.target]"), (), 0, "not known: the chip is not known"),
    ],
)
def test_what_cannot_be_reported(text, flags, status, said):
    run = without_compilers(*flags, stdin=text)
    assert (run.status, said in run.output + run.errors) == (status, True)


@pytest.mark.parametrize(
    ("stride", "target", "in_workgroup"), [(64, "sm_80", 8), (72, "sm_80", 1), (64, "sm_70", Doubt.HARDWARE)]
)
def test_an_opaque_matrix_has_the_cost_of_its_rows(stride, target, in_workgroup):
    def load(buffer, type, stride):
        matrix = '!gpu.mma_matrix<16x16xf16, "AOp">'
        return f"gpu.subgroup_mma_load_matrix {buffer}[%c0] {{leadDimension = {stride} : index}} : {type} -> {matrix}"

    shared, given = "memref<2048xf16, 3>", "memref<2048xf16>"
    ops = "%c0 = arith.constant 0 : index", load("%s", shared, stride), load("%in", given, 24)
    text = kernel(*ops, arguments=f"%in: {given}", buffer=shared)
    assert costs(text, "--target", target) == [in_workgroup, (24, 16)]

"""Each op gives the right result at the edges of each type: as it is written, and lowered for each target."""

import math
from functools import cache

import numpy as np
import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.lowering import lowering_to
from mlir_lens.simulator.kernels import functions_in
from mlir_lens.simulator.running import Simulation
from mlir_lens.targets import chip_named
from mlir_lens.trust import Trust, acting_with
from tests.numerics.cases import FORMATS, INTEGERS, cases_on, inputs_of, rounded, signed, widths_with
from tests.numerics.kernels import TARGETS, Batch, Target, is_refused
from tests.simulator.programs import options, read

UNLOWERED = Target("", 64)


@cache
def table_of(type, index_width):
    """For each case, the operands for which it is defined, with the right results."""
    widths, table = widths_with(index_width), {}
    for case in cases_on(type, widths):
        with np.errstate(all="ignore"):
            rows = [(each, right) for each in inputs_of(case, widths) if (right := case.reference(*each)) is not None]
        fit = cache(rounded) if case.result in FORMATS else lambda number, type: signed(int(number), widths[type])
        table[case] = [(each, fit(right, case.result) if right else right) for each, right in rows]
    return table


def lowered(function, target):
    root = Cloner().op([*function.ancestors()][-1])
    lowering_to(target.lowering).lower_modules([op for op in root.walk() if op.name == "gpu.module"], ChipChoice())
    return next(op for op in functions_in(root) if op.symbol_name == "kernel")


def is_right(case, found, right):
    if case.result not in FORMATS:
        return bool(found) == bool(right) if case.result == "i1" else found == right
    if math.isnan(right) or found == right:
        return math.isnan(found) if math.isnan(right) else math.copysign(1, found) == math.copysign(1, right)
    digits, most = FORMATS[case.result]
    return math.isfinite(right) and abs(found - right) <= case.ulps * max(abs(right), 2.0 ** (1 - most)) / 2 ** (
        digits - 1
    )


def wrong_results(table, target, folder, *, on_vectors=False, device=None):
    batch, threads = Batch(list(table)), max(map(len, table.values()))
    buffers = {type: np.zeros((n, threads), float if type in FORMATS else np.int64) for type, n in batch.counts.items()}
    for rows, places in zip(table.values(), batch.rows, strict=True):
        for at, (type, row) in enumerate(places[:-1]):
            buffers[type][row] = np.resize([operands[at] for operands, _ in rows], threads)
    for type, buffer in buffers.items():
        np.save(folder / f"{type}.npy", buffer)
    function = read(batch.text(target, threads, on_vectors=on_vectors)).function
    launch = options([folder / f"{type}.npy" for type in buffers])
    replacements = {function: lowered(function, target)} if target.lowering else {}
    simulation = Simulation(function, launch, chip_named("sm_90"), keeps_undefined=True, replacements=replacements)
    simulation.run.device = device
    with acting_with(Trust(folders=(folder,))):
        results = simulation.results()
    by_type = dict(zip(buffers, results, strict=True))
    for (case, rows), (*_, (type, row)) in zip(table.items(), batch.rows, strict=True):
        outcomes = zip(rows, by_type[type].values[row].tolist(), by_type[type].is_undefined[row], strict=False)
        for (operands, right), found, is_undefined in outcomes:
            if is_undefined or not is_right(case, found, right):
                yield f"{case.name} {operands} is {'undefined' if is_undefined else found}, not {right}"
                break


@pytest.mark.parametrize("type", [*INTEGERS, *FORMATS])
def test_the_simulator(type, tmp_path):
    """It runs two of the vector ops only once they are lowered."""
    others = ("vector.multi_reduction", "vector.outerproduct")
    table = {case: rows for case, rows in table_of(type, 64).items() if not case.name.startswith(others)}
    assert list(wrong_results(table, UNLOWERED, tmp_path)) == []


@pytest.mark.parametrize("type", [*INTEGERS, *FORMATS])
@pytest.mark.parametrize("name", TARGETS)
def test_a_lowering(name, type, tmp_path):
    target = TARGETS[name]
    table = {case: rows for case, rows in table_of(type, target.index_width).items() if not is_refused(case, name)}
    if table:
        assert list(wrong_results(table, target, tmp_path)) == []
    if table and type in ("i1", "i8", "f16"):
        assert list(wrong_results(table, target, tmp_path, on_vectors=True)) == []

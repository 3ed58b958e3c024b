"""The samples match NumPy and their own lowerings, and upstream's CUDA tests print what they expect."""

import numpy as np
import pytest

from tests.simulator.programs import differences, results, simulate
from tests.support import SAMPLES, file_check, mlir_lens, upstream_test

RUNS = {
    "vector-add": (("random:1@300", "random:2@300", "zeros@300"), {"name": "add_on_gpu"}),
    "warp-reduction": (("random:3@5x70", "zeros@5"), {"grid": 5}),
    "scan": (("random:4@90", "zeros@90"), {"grid": 3}),
    "ballot-compaction": (("random:5@90", "zeros@90", "0"), {"grid": 3}),
    "tiled-matmul": (("random:6@20x35", "random:7@35x18", "zeros@20x18"), {"grid": (2, 2)}),
}
CUDA_TESTS = (
    *(f"all-reduce-{kind}" for kind in ("and", "maxsi", "minsi", "op", "or", "region", "xor")),
    *("multiple-all-reduce", "shuffle", "printf", "two-modules", "gpu-to-cubin"),
)


def sample(name):
    return (SAMPLES / f"{name}.mlir").read_text()


@pytest.mark.parametrize("lanes", [32, 64])
def test_samples_match_numpy(lanes):
    def run(name):
        return [each.values for each in results(sample(name), *RUNS[name][0], lanes=lanes, **RUNS[name][1])]

    a, b, total = run("vector-add")
    assert a.any()
    np.testing.assert_array_equal(total, a + b)
    matrix, sums = run("warp-reduction")
    np.testing.assert_allclose(sums, matrix.sum(axis=1), atol=1e-5)
    numbers, totals = run("scan")
    np.testing.assert_array_equal(totals, np.concatenate([part.cumsum() for part in np.split(numbers, [32, 64])]))
    numbers, kept, (count,) = run("ballot-compaction")
    np.testing.assert_array_equal(kept[:count], numbers[numbers > 0])
    a, b, product = run("tiled-matmul")
    np.testing.assert_allclose(product, a @ b, atol=1e-5)
    found = simulate(sample("spirv-reduction"), "random:8", "0", grid=16, lanes=lanes)
    assert found["total"].tolist() == [found["input"].sum()]


@pytest.mark.parametrize("name", RUNS)
def test_samples_keep_their_meaning(name):
    assert not differences(sample(name), *RUNS[name][0], **RUNS[name][1])


@pytest.mark.parametrize("name", CUDA_TESTS)
def test_cuda_integration_tests(name):
    path = upstream_test(f"Integration/GPU/CUDA/{name}.mlir")
    file_check(path, mlir_lens("run", path).checked())


@pytest.mark.parametrize("name", ["all-reduce-op", "all-reduce-region", "printf"])
def test_cuda_integration_tests_keep_their_meaning(name):
    assert not differences(upstream_test(f"Integration/GPU/CUDA/{name}.mlir").read_text())

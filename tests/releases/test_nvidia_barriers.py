"""The barriers that MLIR 23 adds are warned about only where all threads of their group must reach them."""

import pytest

from tests.checks.gpu.marked import codes, kernel


@pytest.mark.parametrize(
    ("barrier", "id", "is_divergent"),
    [
        ("gpu.barrier memfence []", "gpu.subgroup_id : index", True),
        ("gpu.barrier scope <cluster>", "gpu.subgroup_id : index", True),
        ("gpu.barrier scope <subgroup>", "gpu.subgroup_id : index", False),
        ("gpu.barrier scope <subgroup>", "gpu.lane_id", True),
        ("gpu.barrier named(%some : !gpu.named_barrier)", "gpu.subgroup_id : index", False),
        ("%all = nvvm.barrier.reduction #nvvm.reduction<and> %n -> i32", "gpu.subgroup_id : index", True),
        ("%all = nvvm.barrier.reduction #nvvm.reduction<and> %n id = %n -> i32", "gpu.subgroup_id : index", False),
    ],
)
def test_a_barrier_under_a_condition_on_an_id(barrier, id, is_divergent):
    text = kernel(
        "%some = gpu.initialize_named_barrier %n : i32 -> !gpu.named_barrier",
        f"%id = {id}",
        "%zero = arith.constant 0 : index",
        "%is_first = arith.cmpi eq, %id, %zero : index",
        "scf.if %is_first {",
        barrier,
        "}",
    )
    assert codes(text) == ["divergent-barrier"] * is_divergent

import time

import pytest

from mlir_lens.syntax.suggestions import closest, closest_in
from tests.checks.reading import after_each_fix, in_function, read, shown

CALLEE = "func.func private @helper()\n"
KERNELS = """\
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @scale() kernel {
      gpu.return
    }
  }
  func.func @f(%n: index) {
    gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
"""


@pytest.mark.parametrize(
    ("valid", "right", "wrong"),
    [
        (in_function("%t = gpu.thread_id x"), "gpu.thread_id", "gpu.threadid"),
        (in_function(), "return", "retrun"),
        (in_function("%total = arith.negf %x : f32", "%y = arith.negf %total : f32"), "%total", "%totl"),
        ("func.func @f() {\n^entry:\n  cf.br ^exit\n^exit:\n  return\n}\n", "br ^exit", "br ^exti"),
        (in_function("%s, %v = gpu.shuffle down %x, %n, %n : f32"), "down", "dwon"),
        (in_function("%y = arith.negf %x fastmath<nnan> : f32"), "nnan", "nan"),
        (CALLEE + in_function("call @helper() : () -> ()"), "@helper", "@hepler"),
        (
            "memref.global @table : memref<f32>\n" + in_function("%g = memref.get_global @table : memref<f32>"),
            "@table",
            "@tabel",
        ),
        (KERNELS, "@scale", "@scael"),
        (KERNELS, "@kernels", "@kernel"),
        ("!tile = memref<4xf32>\nfunc.func private @f(!tile)\n", "!tile", "!tiel"),
        ("#shift = affine_map<(d0) -> (d0)>\nfunc.func private @f(memref<4xf32, #shift>)\n", "#shift", "#shfit"),
        ('#here = loc("a":1:1)\n' + in_function("%y = arith.negf %x : f32 loc(#here)"), "#here", "#hree"),
        (in_function("%y = arith.negf %x : f32"), "arith.negf", "artih.negf"),
        (in_function('%y = "arith.negf"(%x) : (f32) -> f32'), "arith.negf", "aritg.negf"),
        ("func.func private @f(!llvm.ptr)\n", "!llvm.ptr", "!lvm.ptr"),
    ],
)
def test_the_fix_undoes_the_typo(valid, right, wrong):
    text = wrong.join(valid.rsplit(right, 1))
    assert f"did you mean '{right.removeprefix('br ')}'?" in read(text).diagnostics()[0].message
    assert after_each_fix(text) == [valid]


def test_a_misspelt_dialect_stays_a_hint():
    assert shown(in_function("%y = artih.negf %x : f32")) == []


def test_a_similar_dialect_must_have_the_op():
    assert after_each_fix(in_function("%y = artih.frob %x : f32")) == []


def test_an_alias_that_comes_too_late_is_pointed_out():
    (error,) = read("func.func private @f(!tile)\n!tile = f32\n").diagnostics()
    assert [note.message for note in error.notes] == ["an alias must be defined before it is used"]


@pytest.mark.parametrize(
    ("name", "meant"),
    [("%y", None), ("%summ", "%sum"), ("%SUM", "%sum"), ("%other", None), ("%acumulatr", "%accumulator")],
)
def test_short_names_allow_fewer_slips(name, meant):
    assert closest(name, ["%x", "%sum", "%accumulator"]) == meant


def test_a_large_table_costs_no_more_than_a_small_one():
    table = {f"%value_{number}" for number in range(100_000)}
    start = time.process_time()
    for number in range(1_000, 1_100):
        assert closest_in(f"%vaule_{number}", [table]) == f"%value_{number}"
    assert time.process_time() - start < 1

import time

import pytest

from mlir_lens.document.advice.excerpts import Excerpt
from mlir_lens.document.reporting import MOST_ADVISED
from mlir_lens.text.edits import apply_edits
from mlir_lens.text.suggestions import closest, similar_in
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
        assert similar_in(f"%vaule_{number}", [table])[0][0] == f"%value_{number}"
    assert time.process_time() - start < 1


def meant(text):
    """The line at fault, after each fix of the first error."""
    document = read(text)
    error = document.diagnostics()[0]
    line = document.buffer.line_of(error.span.start)
    return [apply_edits(document.text, fix.edits).splitlines()[line].strip() for fix in error.fixes]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("%y = arith.maxsf %x, %x : f32", ["arith.maximumf", "arith.maxnumf"]),
        ("%y = arith.maxsf %n, %n : i32", ["arith.maxsi", "arith.maxui"]),
        ("%y = arith.add %x, %x : f32", ["arith.addf"]),
        ("%y = arith.add %n, %n : i32", ["arith.addi"]),
        ("%y = arith.cmp slt, %n, %n : i32", ["arith.cmpi"]),
        ("%y = arith.expf %x : f32", ["math.exp"]),
        ("%y = math.mulf %x, %x : f32", ["arith.mulf"]),
        ("%y = llvm.sqrt(%x) : (f32) -> f32", ["llvm.intr.sqrt"]),
        ("%y = arith.adf %x : f32", []),
        ("%y = arith.andf %x, %x : f32", []),
        ("%y = arith.nori %n, %n : i32", []),
        ("%y = math.sign %x : f32", []),
        ("%y = math.log3 %x : f32", []),
    ],
)
def test_an_op_is_suggested_only_if_it_fits_and_means_the_same(line, wanted):
    assert [each.split()[2].partition("(")[0] for each in meant(in_function(line))] == wanted


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("%y = arith.negf %valeu : f32", "%y = arith.negf %value1 : f32"),
        ("%y = arith.negf %x : float", "%y = arith.negf %x : f32"),
        ("%y = arith.negf %x : o32", "%y = arith.negf %x : f32"),
        ("%y = arith.addi %n, %n : o32", "%y = arith.addi %n, %n : i32"),
        ("%y = arith.addi %n, %n : int32", "%y = arith.addi %n, %n : i32"),
        ("%y = memref.alloc() : memref<4xf23>", "%y = memref.alloc() : memref<4xf32>"),
        ("%y = arith.constant ture", "%y = arith.constant true"),
        ("%y = ub.poison : !gpu.asyn.token", "%y = ub.poison : !gpu.async.token"),
        ('%y = "arith.neggf"(%x) : (f32) -> f32', '%y = "arith.negf"(%x) : (f32) -> f32'),
        ('%y = "arith.constant"() {vaule = 1} : () -> i64', '%y = "arith.constant"() {value = 1} : () -> i64'),
    ],
)
def test_the_types_around_a_typo_decide_what_was_meant(wrong, right):
    assert meant(in_function(wrong, arguments="%x: f32, %n: i32, %value: i32, %value1: f32")) == [right]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("%y = arith.addi %x, %x : f32", "%y = arith.addf %x, %x : f32"),
        ("%y = arith.divf %n, %n : index", "%y = arith.divsi %n, %n : index"),
        ("%y = math.absi %x : f32", "%y = math.absf %x : f32"),
        ("%y = arith.const 1 : i32", "%y = arith.constant 1 : i32"),
        ("for %i = %n to %n step %n {}", "scf.for %i = %n to %n step %n {}"),
        ("%y = ub.poison : vec<4xf32>", "%y = ub.poison : vector<4xf32>"),
        ("%y = gpu.subgroup_reduce sum %x : (f32) -> f32", "%y = gpu.subgroup_reduce add %x : (f32) -> f32"),
        ("%y = arith.addf %x, %x : f16", "%y = arith.addf %x, %x : f32"),
        ("%y = arith.extf %x : f16 to f64", "%y = arith.extf %x : f32 to f64"),
        ("%y = memref.load %m[%n] : memref<?xf32>", "%y = memref.load %m[%n] : memref<8xf32>"),
        ("%y = memref.load %m[%n] : f32 // a", "%y = memref.load %m[%n] : memref<8xf32> // a"),
        ("%y = arith.addf %x, %x // a", "%y = arith.addf %x, %x : f32 // a"),
        ("memref.store %x, %m[%n]", "memref.store %x, %m[%n] : memref<8xf32>"),
        ("%y = arith.addf %x %x : f32", "%y = arith.addf %x, %x : f32"),
        ("%y = arith.addf %x, x : f32", "%y = arith.addf %x, %x : f32"),
        ("%y = arith.addf %x, %x : f32;", "%y = arith.addf %x, %x : f32"),
        ("%y = memref.load %m[%n : memref<8xf32>", "%y = memref.load %m[%n] : memref<8xf32>"),
        ("%y = memref.load %m[%n] : memref<8xf32", "%y = memref.load %m[%n] : memref<8xf32>"),
        ("%y = arith.index_cast %n : index -> i32", "%y = arith.index_cast %n : index to i32"),
    ],
)
def test_the_first_fix_mends_a_newcomers_mistake(wrong, right):
    arguments = "%x: f32, %n: index, %m: memref<8xf32>"
    assert meant(in_function(wrong, arguments=arguments))[:1] == [right]
    assert shown(in_function(right, arguments=arguments)) == []


@pytest.mark.parametrize("name", ["@kernels", "@scale"])
def test_a_symbol_that_was_typed_over_its_sigil_gets_it_back(name):
    valid = "gpu.module @kernels {\n  gpu.func @scale() kernel {\n    gpu.return\n  }\n}\n"
    assert after_each_fix(valid.replace(name, name[1:])) == [valid]


def test_a_stated_type_is_mended_once_and_only_where_that_suits_every_operand_and_user():
    def fixes(*ops):
        return [len(error.fixes) for error in read(in_function(*ops)).diagnostics()]

    assert fixes("%y = arith.addf %x, %x : f16") == [1, 0]
    assert fixes("%y = arith.addf %x, %n : f32") == [0]
    assert fixes("%y = arith.negf %x : f16", "%z = arith.negf %y : f16") == [0]


def test_a_value_that_comes_later_is_not_suggested():
    assert meant(in_function("%y = arith.negf %totl : f32", "%total = arith.negf %x : f32")) == []


def test_a_second_typo_does_not_hide_the_fix_of_the_first():
    assert meant("func.func private @f(indx, f23)") == ["func.func private @f(index, f23)"]
    assert meant(in_function("%y = arith.adf %x, %z : f32")) == ["%y = arith.addf %x, %z : f32"]


def test_a_typo_is_mended_in_a_block_that_is_still_being_written():
    assert meant("func.func @f(%x: f32) {\n  %y = arith.adf %x, %x : f32\n}") == ["%y = arith.addf %x, %x : f32"]


def test_an_early_return_is_not_turned_into_a_yield():
    document = read(in_function("scf.if %c {", "  func.return", "}", arguments="%c: i1"))
    assert {error.fixes for error in document.diagnostics()} == {()}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("func.func @f(%x: f32) -> f32 {\r\n\t%y = arith.negf %x : f32 // a\r\n}", "// a\r\n\treturn %y : f32\r\n}"),
        ("gpu.module @m { gpu.func @f() kernel {} }", "kernel { gpu.return } }"),
        ("func.func @f() {\n  cf.br ^end\n^end:\n}", "^end:\n  return\n}"),
    ],
)
def test_a_terminator_is_laid_out_like_its_block(text, wanted):
    assert after_each_fix(text)[0].endswith(wanted)


def test_among_many_errors_the_first_few_and_those_asked_for_get_suggestions():
    document = read(in_function(*(f"%v{at} = arith.adf %x, %x : f32" for at in range(500))))
    errors = document.diagnostics()
    assert [bool(error.fixes) for error in errors] == [True] * MOST_ADVISED + [False] * (500 - MOST_ADVISED)
    assert [fix.title for each in document.diagnostics(advises_within=errors[400].span) for fix in each.fixes] == [
        "Change to 'arith.addf'"
    ]


def test_a_trial_reads_as_little_in_a_long_function_as_in_a_short_one():
    def excerpt(length):
        ops = [f"%v{at + 1} = arith.negf %v{at} : f32" for at in range(length)]
        text = in_function(*ops[:5], "%y = arith.adf %v1, %v2 : f32", *ops[5:], arguments="%v0: f32")
        chunk = read(text).chunks[0]
        return Excerpt(chunk, [(chunk.source.root.item_at(text.index("adf")), "")]).text

    assert excerpt(10) == excerpt(2_000)

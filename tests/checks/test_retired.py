import re
from pathlib import Path

import pytest

from mlir_lens import dialects, releases
from mlir_lens.checks.retired.modernizing import Spelling, modernized
from mlir_lens.checks.retired.rules import Rename, Site
from mlir_lens.checks.retired.table import ROWS
from mlir_lens.ide.fixes import fix_all, fixed
from mlir_lens.text.edits import apply_edits
from tests.checks.reading import after_each_fix, in_function, read, shown
from tests.support import REPOSITORY, mlir_lens, mlir_opt, run_program, shared

OLD = Path(__file__).with_name("retired.mlir").read_text()
CHUNKS = OLD.split("// -----\n")
SITE = Site(expand=str, unused_symbol=str)


def names_and_comments(text):
    return re.findall(r"[%^]\w+|//.*", text)


@pytest.mark.parametrize("old", CHUNKS, ids=range(len(CHUNKS)))
def test_fix_all_gives_what_mlir_opt_accepts(old):
    assert {each.code for each in read(old, 22).diagnostics()} == {"retired-syntax"}
    new = fixed(read(old, 22))
    assert fixed(read(old)).text == new.text
    assert shown(new.text) == []
    assert sorted(names_and_comments(new.text)) == sorted(names_and_comments(old))
    run_program("mlir-opt-22", stdin=new.text).checked()


@pytest.mark.parametrize("old", CHUNKS, ids=range(len(CHUNKS)))
def test_an_error_starts_with_the_message_of_mlir_opt(old, recorded_mlir_opt):
    theirs = recorded_mlir_opt("--allow-unregistered-dialect=false", stdin=old)
    line, message = re.search(r":(\d+):\d+: error: (.*)", theirs.errors).groups()
    ours = [text.partition("; ")[0] for at, _, text in shown(old, 22) if at == int(line)]
    assert any(message.startswith(text) for text in ours), (message, ours)


@pytest.mark.parametrize("name", ["public-2019-index-ops", "public-2019-index-ops-in-module"])
def test_fix_all_on_public_files(name):
    old = shared(f"cases/{name}.mlir").read_text()
    new = apply_edits(old, fix_all(read(old)))
    assert names_and_comments(new) == names_and_comments(old)
    run_program("mlir-opt-22", stdin=new).checked()


def test_fix_all_leaves_the_choice_between_successors():
    old = in_function("%sum = addf %x, %x : f32\n  %greatest = arith.maxf %sum, %x : f32")
    new = apply_edits(old, fix_all(read(old)))
    assert "arith.maxf" in new
    choices = after_each_fix(new)
    assert len(choices) == 2
    for choice in choices:
        run_program("mlir-opt-22", stdin=choice).checked()


def test_fixes_keep_the_line_ends():
    assert fixed(read(OLD.replace("\n", "\r\n"))).text == fixed(read(OLD)).text.replace("\n", "\r\n")


@pytest.mark.parametrize("release", releases.ALL)
def test_every_rename_ends_at_an_op_of_the_release(release):
    context = dialects.upstream(release)
    for row in ROWS:
        if isinstance(row, Rename) and not row.old.endswith("*") and release in row.releases:
            assert context.definition(row.old) is None
            found = modernized(Spelling(row.old, " %a : vector<2xf32>"), SITE._replace(release=release))
            assert all(context.definition(new.name) for new in found.choices), row


def test_no_row_matches_valid_text():
    for path in (*REPOSITORY.glob("tests/dialects/*/valid*.mlir"), *REPOSITORY.glob("samples/*.mlir")):
        for name, rest in re.findall(
            r"^\s*(?:%[^=\n]*= )?(\w+\.[\w.]+)(.*[^{,\n])\n(?=\s*[%}])", path.read_text(), re.M
        ):
            if dialects.upstream().definition(name):
                assert modernized(Spelling(name, rest), SITE) is None, (path, name, rest)


def test_a_split_op_offers_both_successors():
    text = in_function("%m = arith.minf %x, %x : f32")
    assert after_each_fix(text) == [text.replace("minf", new) for new in ("minimumf", "minnumf")]


def test_fix_all_leaves_a_choice_of_meanings_to_the_user():
    text = in_function("%m = gpu.subgroup_reduce max %n : (i32) -> i32")
    assert text.replace("max", "maxui") in after_each_fix(text)
    assert fix_all(read(text)) == []


def test_a_missing_comma_is_one_error():
    text = in_function('gpu.printf "%d %f" %n, %x : i32, f32', "%y = arith.negf %x : f32")
    assert after_each_fix(text) == [text.replace('" %n', '", %n')]


def test_an_op_of_std_with_no_heir_is_an_error_without_a_fix():
    (error,) = read(in_function("%y = std.frob %x : f32")).diagnostics()
    assert (error.severity, error.code, error.fixes) == ("error", "retired-syntax", ())
    assert error.message.startswith("Dialect `std' not found for custom op 'std.frob'; the 'std' dialect has been")


def test_a_generic_op_is_a_warning_where_the_run_line_allows_it():
    text = in_function('%y = "std.negf"(%x) : (f32) -> f32')
    assert shown(text)[0][1] == "error"
    assert shown("// RUN: mlir-opt -allow-unregistered-dialect %s\n" + text)[0][1] == "warning"


def test_another_project_may_have_a_loop_dialect():
    assert [each.code for each in read(in_function("loop.unroll %n")).diagnostics()] == ["unknown-dialect"]


def test_an_ignored_attribute_is_a_warning():
    text = "module @dev attributes {gpu.kernel_module} {\n}\n"
    assert shown(text)[0][1] == "warning"
    assert after_each_fix(text) == ["gpu.module @dev {\n}\n"]


@pytest.mark.parametrize(
    "op",
    [
        '%y = arith.negf %missing {note = "!llvm.i32 spv.x"} : f32',
        "%y = arith.negf %missing {kind = #acme.kind<a, double, ptr<f32>>} : f32",
        "%y = arith.negf %missing  // was !llvm.float\n    : f32",
        "%y = constant @missing : () -> ()",
        "call @missing() : () -> ()",
    ],
)
def test_other_errors_get_no_advice(op):
    assert [each.code for each in read(in_function(op)).diagnostics() if each.severity == "error"] == [None]


def test_retired_passes_in_run_lines():
    text = "// RUN: mlir-opt %s -convert-scf-to-std --convert-scf-to-cf | FileCheck %s\n// CHECK: module\n"
    assert after_each_fix(text) == [text.replace("-std", "-cf")]
    assert fix_all(read(text)) == []
    ((_, severity, message),) = shown("// RUN: mlir-opt %s --pass-pipeline='any(gpu.module(cse,gpu-to-hsaco{a=1}))'")
    assert severity == "warning"
    assert "gpu-module-to-binary" in message


def test_half_typed_text_never_raises():
    for chunk in CHUNKS:
        for end in range(0, len(chunk), 41):
            assert fixed(read(chunk[:end])).text.count("\n") == chunk[:end].count("\n")


def test_the_count_of_the_rest_includes_ops_of_retired_dialects():
    last = read(in_function(*(f"%v{number} = std.negf %x : f32" for number in range(1_010)))).diagnostics()[-1]
    assert (last.severity, last.message) == ("error", "further problems are not shown: 10")


@pytest.mark.parametrize("op", ['%y = cmpi "slt", %n, %n : i32', "%y = addi %n, %n : i32", "%y = constant 1 : i32"])
@pytest.mark.parametrize(
    "place", ["gpu.module @m { gpu.func @f(%n: i32) kernel {\nOP\ngpu.return } }", "%n = ub.poison : i32\nOP"]
)
def test_a_retired_op_gives_one_error_wherever_it_stands(place, op, recorded_mlir_opt):
    text = place.replace("OP", op)
    ((_, _, message),) = shown(text)
    assert "is now 'arith." in message
    assert message.partition("; ")[0] in recorded_mlir_opt(stdin=text).errors


TYPED_POINTERS = """!row = !llvm.ptr<f16>
!same = !row
!rows = !llvm.ptr<ptr<i32>, 3>
llvm.func @touch(%row: !row, %i: i64, %rows: !rows, %pair: !llvm.ptr<struct<(i8, f32)>> {llvm.byval}) {
  %at = llvm.getelementptr %row[%i] : (!same, i64) -> !row
  %x = llvm.load volatile %at atomic monotonic {alignment = 2 : i64} : !llvm.ptr<f16>
  llvm.store %x, %at : !same
  %inner = llvm.load %rows : !rows
  %next = "llvm.getelementptr"(%inner) {rawConstantIndices = array<i32: 1>} : (!llvm.ptr<i32>) -> !llvm.ptr<i32>
  %four = "llvm.alloca"(%i) : (i64) -> !llvm.ptr<array<4 x f32>>
  llvm.return
}
"""


def test_a_pointer_gives_its_element_type_to_each_op_that_needs_it(tmp_path):
    (file := tmp_path / "old.mlir").write_text(TYPED_POINTERS)
    mlir_lens("check", "--fix", file).checked()
    printed = mlir_opt(file, "--mlir-print-op-generic").checked()
    assert re.findall(r"(?:elem_type|byval) = (!llvm.\w+<.*?>|\w+)", printed) == [
        "!llvm.struct<(i8, f32)>",
        "f16",
        "i32",
        "!llvm.array<4 x f32>",
    ]


def test_a_pointer_keeps_its_element_type_where_no_fix_can_move_it(tmp_path):
    text = """!cell = !llvm.ptr<i32>
"llvm.func"() ({}) {sym_name = "f", function_type = !llvm.func<void (!cell)>, arg_attrs = [{llvm.byval}]} : () -> ()
"""
    (file := tmp_path / "old.mlir").write_text(text)
    assert (mlir_lens("check", "--fix", file).status, file.read_text()) == (1, text)


def test_an_old_return_becomes_that_of_its_function(tmp_path):
    (file := tmp_path / "old.mlir").write_text("gpu.module @m {\n  gpu.func @f() kernel {\n    std.return\n  }\n}\n")
    mlir_lens("check", "--fix", file).checked()
    assert "gpu.return" in mlir_opt(file).checked()


@pytest.mark.parametrize(
    "body",
    [
        "%at = llvm.getelementptr %p[%i] : (POINTER, i64) // Why.\n  -> POINTER",
        "%x = llvm.load %p : // Why.\n  POINTER",
        '%cell = "llvm.alloca"(%i) : (i64) // Why.\n  -> POINTER',
        '%at = "llvm.getelementptr"(%p, %i) {rawConstantIndices = array<i32: -2147483648>} : !step',
        "%at = llvm.getelementptr %p[%i] : (POINTER, i64) -> (POINTER)",
        "%x = llvm.load %p : POINTER llvm.store %x, %p : POINTER",
    ],
)
@pytest.mark.parametrize("pointer", ["!cell", "!llvm.ptr<f16>"])
def test_no_fix_leaves_an_op_without_the_element_type(tmp_path, body, pointer):
    aliases = "!cell = !llvm.ptr<f16>\n" * (pointer == "!cell") + "!step = (POINTER, i64) -> POINTER\n" * (
        "!step" in body
    )
    text = f"{aliases}llvm.func @f(%p: POINTER, %i: i64) {{\n  {body}\n  llvm.return\n}}\n"
    (file := tmp_path / "old.mlir").write_text(text.replace("POINTER", pointer))
    if mlir_lens("check", "--fix", file).status:
        assert "!llvm.ptr<f16>" in file.read_text()
    else:
        assert "f16" in mlir_opt(file).checked()


@pytest.mark.parametrize(
    "function",
    [
        "gpu.func @f(%x: f32) kernel {\n%y = gpu.subgroup_reduce max %x : (f32) -> f32\ngpu.return\n}",
        "gpu.func @f(%x: i32) kernel {\n%y = gpu.subgroup_reduce min %x : (i32) -> i32\ngpu.return\n}",
        "func @f(%x: f32) kernel {\ngpu.return\n}",
    ],
)
def test_each_successor_that_is_offered_fits_its_place(function):
    text = f"gpu.module @m {{\n{function}\n}}\n"
    fixes = read(text).diagnostics()[0].fixes
    assert fixes
    for fix in fixes:
        mlir_opt(stdin=apply_edits(text, fix.edits)).checked()

"""The builder, and `api.rewrite` on files."""

import random
import re

import pytest

from mlir_lens import api
from tests.support import mlir_opt

SUM = """\
func.func @f(%a: i32, %b: i32, %m: memref<4x?xf32>, %i: index) -> i32 {
  // CHECK: addi
  %sum = arith.addi %a, %b : i32  // why
  return %sum : i32
}
"""


@pytest.fixture
def rewritten(tmp_path):
    def run(text, patterns, **options):
        (file := tmp_path / "a.mlir").write_bytes(text.encode())
        report = api.rewrite(file, patterns, **options)
        return file.read_bytes().decode(), [each.message.partition("as it is: ")[2] for each in report.left]

    return run


def multiply(op, build):
    return build.op("arith.muli", op.operands)


def twice(op, build):
    return build.op("arith.muli", [build.op("arith.subi", op.operands).result, build.constant(2, op.result.type)])


def in_a_loop(build, a, m, i):
    with build.region("index") as body:
        build.op("memref.load", [m, i, body.blocks[0].arguments[0]])
        build.op("scf.yield")
    build.op("scf.for", [i, i, i], [], regions=[body])


@pytest.mark.parametrize(
    ("make", "text"),
    [
        (lambda b, a, m, i: b.op("arith.cmpi", [a, a], attributes={"predicate": "ult"}), "cmpi ult, %a, %a : i32"),
        (lambda b, a, m, i: b.op("arith.muli", [a, a], attributes={"overflowFlags": "nsw"}), "overflow<nsw>"),
        (lambda b, a, m, i: b.op("arith.constant", [], ["f16"], attributes={"value": 2}), "2.000000e+00 : f16"),
        (lambda b, a, m, i: b.op("arith.constant", attributes={"value": "3 : i8"}), "arith.constant 3 : i8"),
        (lambda b, a, m, i: b.constant([[1, 2], [3, 255]], "vector<2x2xi8>"), "dense<[[1, 2], [3, -1]]>"),
        (lambda b, a, m, i: b.constant(True, "i1"), "arith.constant true"),
        (lambda b, a, m, i: b.op("memref.dim", [m, i]), "memref.dim %m, %i"),
        (lambda b, a, m, i: b.op("memref.alloc", {"dynamicSizes": [i]}, [m.type]), "alloc(%i) : memref<4x?xf32>"),
        (lambda b, a, m, i: b.op("gpu.thread_id", attributes={"dimension": "y", "upper_bound": 8}), "y upper_bound 8"),
        (lambda b, a, m, i: b.op("func.call", [a, a, m, i], ["i32"], attributes={"callee": "f"}), "call @f(%a, %a"),
        (
            lambda b, a, m, i: b.op("affine.apply", [i], attributes={"map": "affine_map<(d0) -> (d0 + 1)>"}),
            "affine.apply affine_map<(d0) -> (d0 + 1)>(%i)",
        ),
        (
            lambda b, a, m, i: b.op("arith.muli", [a, a], attributes={"x": [1, 2.5, "s", {"k": False}, a.type]}),
            '{x = [1, 2.500000e+00, "s", {k = false}, i32]}',
        ),
        (in_a_loop, "to %i step %i {  // why\n    %sum_load = memref.load %m[%i, %arg]"),
    ],
)
def test_what_can_be_built(rewritten, make, text):
    def pattern(op, build):
        a, _, m, i = op.block.arguments
        make(build, a, m, i)
        return a

    new, left = rewritten(SUM, {"arith.addi": pattern})
    assert (left, text in new) == ([], True), new
    api.parse(new).verify()


@pytest.mark.parametrize(
    ("mistake", "reason"),
    [
        (lambda op, b: 1 / 0, r"'pattern' failed: ZeroDivisionError: .*test_api_rewriting.py:\d+"),
        (lambda op, b: b.op("arith.addii", op.operands), "did you mean 'arith.addi'"),
        (lambda op, b: b.op("arit.addi", op.operands, ["i32"]), "'arit.addi' is not a known op"),
        (lambda op, b: b.op("arith.addf", op.operands), "would not be valid: 'arith.addf' op operand #0 must be"),
        (lambda op, b: b.op("arith.extsi", op.operands[:1]), "give `results`"),
        (lambda op, b: b.op("arith.muli", {"left": op.operands[0]}), "no operand 'left'; it has lhs, rhs"),
        (lambda op, b: b.op("arith.muli", [op, op]), "use its `result`"),
        (lambda op, b: b.op("memref.alloc", op.operands, ["memref<?x?xf32>"]), "as a dict"),
        (lambda op, b: b.op("arith.cmpi", op.operands, attributes={"predicate": "less"}), "'less' is not a case"),
        (lambda op, b: b.constant(256, "i8"), "256 is not a value of i8"),
        (lambda op, b: b.constant(0.5, "i32"), "0.5 is not a value of i32"),
        (lambda op, b: b.type("vector<4xf32> x"), "is left over"),
        (lambda op, b: b.constant(1, "i64"), "type i64 cannot replace one of type i32"),
        (lambda op, b: True, "it gave bool where an op"),
        (lambda op, b: [], "are 1, and 0 values"),
        (lambda op, b: b.erase(op), "'func.return' still uses it"),
        (lambda op, b: b.erase(op.block.ops[-1]), "no terminator"),
        (lambda op, b: b.change(op, operands=[op.result, op.result]), "does not dominate"),
        (lambda op, b: b.erase(next(api.parse(SUM).walk("func.return"))), "lies outside"),
        (lambda op, b: (_ for _ in ()).throw(api.Refusal("not today")), "^not today$"),
    ],
)
def test_a_pattern_that_goes_wrong_half_way_leaves_nothing_behind(rewritten, mistake, reason):
    def pattern(op, build):
        if op.result.name == "%other":
            return multiply(op, build)
        build.change(op.parent, attributes={"sym_name": "renamed"})
        build.replace(op.block.ops[0], build.constant(7, "i32"))
        return mistake(op, build)

    text = SUM.replace("  // CHECK", "  %k = arith.subi %a, %b : i32\n  // CHECK").replace("addi %a", "addi %k")
    text += SUM.replace("%sum", "%other").replace("@f", "@g")
    new, (left,) = rewritten(text, {"arith.addi": pattern})
    assert re.search(reason, left)
    assert new == text.replace("%other = arith.addi", "%other = arith.muli")


def test_each_op_is_tried_once_and_a_pattern_that_never_stops_changes_nothing(rewritten):
    swap = {"arith.addi": lambda op, build: build.change(op, operands=op.operands[::-1])}
    assert rewritten(SUM, swap) == (SUM.replace("addi %a, %b", "addi %b, %a"), [])
    new, (left,) = rewritten(SUM, swap, repeat=True)
    assert (new, "never stops matching" in left) == (SUM, True)
    chain = {"arith.addi": multiply, "arith.muli": lambda op, build: build.op("arith.xori", op.operands)}
    assert rewritten(SUM, chain, repeat=True)[0] == SUM.replace("arith.addi", "arith.xori")


def test_what_is_built_to_no_purpose_is_taken_back_and_an_op_with_an_effect_stays(rewritten):
    assert rewritten(SUM, {"arith.addi": lambda op, build: build.constant(1, "i32") and None}) == (SUM, [])

    def wait(op, build):
        with build.after(op):
            build.op("gpu.barrier")

    assert rewritten(SUM, {"arith.addi": wait})[0] == SUM.replace("  return", "  gpu.barrier\n  return")


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_all_else_in_a_file_is_kept(rewritten, mark, newline):
    text = (
        "// RUN: mlir-opt %s -split-input-file\n!t = vector<4xi32>\n"
        "func.func @f(%a: !t) {\n\t// CHECK: addi\n\t%s = arith.addi %a, %a : !t loc(#here)  // why\n\treturn\n}\n"
        '#here = loc("a.py":1:2)\n// -----\n'
        "my.func @g(%a: f32) {\n  %x = my.source <odd>  words\n  %y = arith.addi %x, %x : i8\n  my.sink[%y]\n}"
    )
    text = mark + text.replace("\n", newline)
    assert rewritten(text, {"arith.addi": multiply}) == (text.replace("arith.addi", "arith.muli"), [])
    without = rewritten(text, {"arith.addi": lambda op, build: op.operands[0]})[0]
    assert without.endswith(f"words{newline}  my.sink[%x]{newline}}}")


def test_expected_errors_stay_as_they_are_and_what_is_left_has_a_reason(rewritten):
    text = """\
func.func @f(%a: i32, %f: f32) {
  %fine = arith.addi %a, %a : i32
  // expected-error @+2 {{operand #0 must be}}
  %between = arith.addi %a, %a : i32
  %bad = arith.addi %f, %f : f32
  return
}
// -----
func.func @g(%a: i32) {
  %typo = arith.addi %a %a : i32 // expected-error {{expected ','}}
  return
}
"""
    new, left = rewritten(text, {"arith.addi": twice})
    assert "%fine = arith.muli" in new
    assert new.endswith(text[text.index("  // expected") :])
    assert left[0] == "an `expected-` comment depends on the line of 'arith.addi'"
    assert (len(left), left[2]) == (3, "it has an error: expected ','")
    mlir_opt("--split-input-file", "--verify-diagnostics", stdin=new).checked()


def test_a_migration_may_mend_an_op_and_may_not_break_another(rewritten):
    text = '%t = "gpu.thread_id"() : () -> index\n'
    mend = {"gpu.thread_id": lambda op, build: build.change(op, attributes={"dimension": "x"})}
    new, left = rewritten(text, mend)
    assert (new.split(), left) == (["%t", "=", "gpu.thread_id", "x"], [])
    calling = "func.func private @f()\nfunc.func @g() {\n  call @f() : () -> ()\n  return\n}\n"
    new, (left,) = rewritten(calling, {"func.func": lambda op, b: b.erase(op) if op.symbol_name == "f" else None})
    assert (new, "does not reference a valid function" in left) == (calling, True)


def test_regions_move_with_their_comments_and_can_be_inlined(rewritten):
    text = """\
func.func @f(%a: i32, %c: i1) -> i32 {
  %r = scf.execute_region -> i32 {
    // inside
    %x = arith.muli   %a, %a : i32
    scf.yield %x : i32
  }
  return %r : i32
}
"""
    new, _ = rewritten(text, {"scf.execute_region": lambda op, build: build.inline(op.regions[0])})
    assert new.splitlines()[1:4] == ["  // inside", "  %x = arith.muli   %a, %a : i32", "  return %x : i32"]

    def guard(op, build):
        with build.region() as otherwise:
            build.op("scf.yield", op.block.arguments[:1])
        return build.op("scf.if", op.block.arguments[1:], ["i32"], regions=[op.regions[0], otherwise])

    assert (
        "scf.if %c -> (i32) {\n    // inside\n    %x = arith.muli   %a"
        in rewritten(text, {"scf.execute_region": guard})[0]
    )


def test_ops_are_built_for_the_release_of_the_file(rewritten, tmp_path):
    barrier = {"gpu.barrier": lambda op, build: build.op("nvvm.barrier0")}
    assert rewritten("gpu.barrier\n", barrier) == ("nvvm.barrier0\n", [])
    (tmp_path / "mlir-lens.toml").write_text("mlir = 23")
    assert "'nvvm.barrier0' is not a known op" in rewritten("gpu.barrier\n", barrier)[1][0]


def test_files_that_cannot_be_rewritten_are_reported_and_the_others_go_on(tmp_path):
    folder = tmp_path / "tests"
    (folder / "odd").mkdir(parents=True)
    contents = {"a": SUM, "colours": f"\x1b[1m{SUM}", "odd/a": SUM, "racing": SUM.replace("@f", "@race"), "../out": SUM}
    for name, text in contents.items():
        (folder / f"{name}.mlir").write_text(text)
    (folder / "latin.mlir").write_bytes(b"// \xe9\n")
    (folder / "odd/mlir-lens.toml").write_text("[oops")
    (folder / "link.mlir").symlink_to(tmp_path / "out.mlir")

    def pattern(op, build):
        if op.parent.symbol_name == "race":
            (folder / "racing.mlir").write_text("// saved meanwhile")
        return multiply(op, build)

    with pytest.raises(FileNotFoundError):
        api.rewrite([folder, tmp_path / "none"], {"arith.addi": multiply})
    tried = api.rewrite(folder / "a.mlir", {"arith.addi": multiply}, write=False)
    assert (folder / "a.mlir").read_text() == SUM
    report = api.rewrite(folder, {"arith.addi": pattern, "arith.add": pattern})
    assert tried.texts == report.texts == {str(folder / "a.mlir"): (folder / "a.mlir").read_text()}
    assert [str(each) for each in report.changed] == [f"{folder}/a.mlir:3:10: 'arith.addi' has become 'arith.muli'"]
    reasons = "colour codes", "UTF-8", "leads out", "settings are faulty", "has changed since"
    assert all(words in each.message for words, each in zip(reasons, report.left, strict=True))
    assert report.notes[-1] == "no op is named 'arith.add'"
    assert ((tmp_path / "out.mlir").read_text(), (folder / "racing.mlir").read_text()) == (SUM, "// saved meanwhile")


def test_attributes_and_types_as_plain_values():
    entries = (
        'a = -3 : i8, b = true, c = 0.5 : f16, d = "s", e, f = [1, @g], g = {k = f32}, h = array<f32: 1.5>, '
        "i = dense<2> : vector<4xi8>, j = dense<[1.0, 2.0]> : tensor<2xf32>, k = #gpu<dim y>, l = affine_map<() -> ()>"
    )
    program = api.parse(f'%x = "my.op"() {{{entries}}} : () -> memref<4x?xf32>', allow_unregistered_dialect=True)
    (op,) = program.walk("my.op")
    element, values = api.element_of(op.result.type), [api.value_of(op.attributes[key]) for key in "abcdefghijkl"]
    assert values == [-3, True, 0.5, "s", True, [1, "g"], {"k": element}, [1.5], 2, [1, 2], "y", op.attributes["l"]]
    assert (api.shape_of(op.result.type), api.shape_of(element), api.value_of(op.result)) == ((4, None), None, None)


def test_any_changes_that_end_in_a_refusal_are_undone():
    text = SUM.replace("  return", "  scf.for %k = %i to %i step %i {\n%p = arith.muli %sum, %a : i32\n}\n  return")
    pick = random.Random(3).choice
    steps = (
        lambda op, b: b.erase(op),
        lambda op, b: b.replace(op, [b.constant(1, each.type) for each in op.results]),
        lambda op, b: b.change(op, operands=op.operands[::-1], attributes={"sym_name": "other"}),
        lambda op, b: op.regions and b.inline(op.regions[0], [b.constant(0, "index")]),
        lambda op, b: b.op("scf.execute_region", [], [], regions=op.regions),
    )
    dialect = api.Dialect("random")

    @dialect.rewrites("arith.addi", in_pass="meddle")
    def meddle(op, build):
        function = op.parent
        try:
            for _ in range(6):
                pick(steps)(pick([*function.walk()][1:] or [op]), build)
        finally:
            raise api.Refusal

    program = api.parse(text, dialects=[dialect])
    assert str(program.run("--meddle " * 40)) == str(program)


def test_ops_at_the_top_level_stay_behind_the_aliases_that_they_use(rewritten):
    text = "".join(f"!t{at} = i{at}\n// {at}\nfunc.func private @f{at}(!t{at})\n\n" for at in (1, 2, 3))
    marked = rewritten(text, {"func.func": lambda op, build: build.change(op, attributes={"n": True})})
    assert marked == (text.replace(")", ") attributes {n = true}"), [])

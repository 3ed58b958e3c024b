"""What a pass changed, and which pass made or ended an op."""

import json
import random

import pytest

from tests.logs.writing import ADD, MUL, STORY, changed_lines, dump, function, log, marks, module
from tests.support import mlir_lens, mlir_opt


def printed(ops, prefix):
    """Each is a key, a name and the keys of its operands. Values are numbered in order, as MLIR does it."""
    names = {"arg": "%arg0"} | {key: f"%{prefix}{at}" for at, (key, _, _) in enumerate(ops)}
    lines = (f"{names[key]} = arith.{name} {', '.join(map(names.get, used))} : i32" for key, name, used in ops)
    return function("f", *lines, result="%arg0")


@pytest.mark.parametrize("seed", range(25))
def test_one_edit_is_one_line_however_values_are_numbered(seed):
    rng, ops = random.Random(seed), []
    for key in range(30):
        ops.append((key, rng.choice(["addi", "muli"]), rng.choices(["arg", *range(key)], k=2)))
    at = rng.randrange(2, 30)
    inserted = [*ops[:at], ("new", "addi", rng.choices(range(at), k=2)), *ops[at:]]
    key, name, (first, second) = ops[at]
    rewired = [*ops[:at], (key, name, [first, 1 if second == 0 else 0]), *ops[at + 1 :]]
    states = [printed(ops, ""), printed(ops, "v"), printed(inserted, ""), printed(ops, ""), printed(rewired, "v")]
    text = "".join(dump("p", state) for state in states)
    assert marks(text) == [None, False, True, True, True]
    assert [[line[0] for line in changed_lines(text, number)] for number in (2, 3, 4, 5)] == [
        [],
        ["+"],
        ["-"],
        ["-", "+"],
    ]


def test_aliases_count_by_what_they_stand_for():
    def using(name, meaning):
        return f"{name} = {meaning}\n" + module(function("f", f"%0 = a.b %arg0 {{map = {name}}} : i32"))

    one, two = "affine_map<() -> (1)>", "affine_map<() -> (2)>"
    inline = function("f", f"%0 = a.b %arg0 {{map = {one}}} : i32")
    text = "".join(dump("p", each) for each in (using("#map", one), inline, using("#map1", one), using("#map1", two)))
    assert marks(text) == [None, False, False, True]
    assert changed_lines(text, 4) == [
        f"+#map1 = {two}",
        f"-    %0 = a.b %arg0 {{map = {one}}} : i32",
        "+    %0 = a.b %arg0 {map = #map1} : i32",
    ]


def test_a_name_in_a_string_is_text():
    assert marks("".join(dump("p", function("f", f'%0 = a.b "%{n} loc(x)"')) for n in "112")) == [None, False, True]


def test_a_dump_before_a_pass_is_marked_with_what_that_pass_does():
    text = (
        dump("outer", module(function("f", ADD), function("g", ADD)), "Before")
        + dump("square", function("f", ADD), "Before")
        + dump("idle", function("g", ADD), "Before")
        + dump("last", module(function("f", MUL), function("g", ADD)), "Before")
    )
    assert marks(text) == [False, True, False, None]
    assert changed_lines(text, 2) == [f"-  {ADD}", f"+  {MUL}"]


def test_namesakes_are_told_apart():
    kernels = [module(function("k", ADD), head=f"gpu.module @{name}") for name in "ab"]
    text = dump("start", module(*kernels)) + 2 * (dump("square", function("k", MUL)) + dump("idle", function("k", MUL)))
    text += dump("end", module(*kernels).replace(ADD, MUL))
    assert marks(text) == [None, True, False, True, False, False]


def test_a_nested_module_is_not_taken_for_the_outer_one():
    def whole(op):
        return module(module(module(function("k", op), head="builtin.module"), head="a.box @box"), function("f", ADD))

    text = dump("start", whole(ADD)) + dump("square", module(function("k", MUL))) + dump("idle", function("f", ADD))
    assert marks(text + dump("end", whole(MUL))) == [None, True, False, False]


def test_one_function_is_followed_through_passes_on_its_module():
    assert marks(STORY, "--function", "f") == [None, False, False, False]
    assert marks(STORY, "--function", "@g") == [None, True, False, True, True]
    assert changed_lines(STORY, 5, "--function", "g") == ["-  %c7 = arith.constant 7 : i32"]


def test_a_search_gives_the_passes_that_change_the_number_of_matches():
    found = json.loads(log(STORY, "--find", "constant 7", "--format", "json"))
    assert [(each["pass"], each["matches"]["after"]) for each in found] == [("square", 1), ("clean", 0)]


def steps(text, flag, words, occurrence=0):
    line = [at for at, each in enumerate(text.split("\n"), 1) if words in each][occurrence]
    traced = json.loads(log(text, flag, line, "--format", "json"))["steps"]
    return [(step["event"], step["pass"], step["guess"], *(op["text"] for op in step["others"])) for step in traced]


def test_without_locations_a_relative_is_a_guess():
    assert steps(STORY, "--origin", "muli", -1) == [("made", "square", True, ADD)]
    assert steps(STORY, "--fate", "muli") == [("replaced", "lower", True, "%0 = llvm.mul %arg0, %arg0 : i32")]
    assert steps(STORY, "--fate", "constant") == [("removed", "clean", False)]
    assert steps(STORY, "--origin", "addi", -1) == [("first", None, False)]


def test_locations_decide_where_there_are_some():
    def located(*ops):
        lines = (f"%{at} = {name} %arg0 : i32 loc(#loc{line})" for at, (name, line) in enumerate(ops))
        return module(function("f", *lines)) + '#loc1 = loc("a.py":1:2)\n#loc2 = loc("a.py":2:2)\n'

    text = dump("start", located(("a.one", 1), ("a.two", 2))) + dump("swap", located(("b.one", 2), ("b.two", 1)))
    assert steps(text, "--fate", "a.one") == [("replaced", "swap", False, "%1 = b.two %arg0 : i32")]
    assert steps(text, "--origin", "b.one") == [("made", "swap", False, "%1 = a.two %arg0 : i32")]
    assert "source: a.py:1:2\n" in log(text, "--origin", 4)


def test_an_op_is_followed_out_of_a_function_that_is_inlined():
    text = dump("start", module(function("f", "%0 = call @g(%arg0) : (i32) -> i32"), function("g", ADD)))
    text += dump("square", function("g", MUL)) + dump("inline", module(function("f", MUL)))
    assert [step[:2] for step in steps(text, "--fate", "muli")] == [("last", None)]
    assert [step[:2] for step in steps(text, "--origin", "muli", -1)] == [("made", "square")]


@pytest.mark.parametrize("heads", [("module @A", "module @B"), ("module", "module @B")])
def test_modules_side_by_side_are_not_compared(heads):
    a, b = (module(function("f", op), head=head) for op, head in zip((ADD, MUL), heads, strict=True))
    assert marks(dump("p", a) + dump("p", b) + dump("end", module(a, b))) == [None, None, None]


def test_modules_without_names_are_known_by_their_functions():
    a, b = module(function("f", ADD)), module(function("g", MUL))
    assert marks(dump("p", a) + dump("p", b) + dump("q", a) + dump("q", b)) == [None, None, False, False]


def test_namesakes_that_no_dump_has_shown_yet_take_turns_or_are_unknown():
    end = dump("end", module(*(module(function("f", op), head=f"module @{n}") for n, op in (("A", ADD), ("B", MUL)))))
    ap, aq, bp, bq = (dump(flag, function("f", op)) for op in (ADD, MUL) for flag in "pq")
    assert marks(ap + aq + bp + bq + end) == [None, False, None, False, None]
    assert marks(ap + bp + aq + bq + end) == [None] * 5
    chosen = json.loads(log(ap + aq + bp + bq + end, "--function", "B::f", "--format", "json"))
    assert [each["number"] for each in chosen] == [3, 4, 5]


def test_a_run_that_is_appended_again_starts_afresh():
    assert marks(2 * STORY) == 2 * marks(STORY)


def test_an_alias_equals_the_attribute_without_its_name():
    def using(attribute):
        return function("f", f"%0 = a.b target({attribute}) : i32")

    states = using("<1>"), "#t = #a.target<1>\n" + using("#t"), using("#a.other<1>")
    text = "".join(dump("p", state) for state in states)
    assert marks(text) == [None, False, True]
    assert "changed nothing" in log(text, "--diff", 2)


def test_a_location_that_several_ops_share_leaves_a_guess():
    def located(*names):
        return function("f", *(f'%{at} = {name} %arg0 : i32 loc("a.py":1:2)' for at, name in enumerate(names)))

    text = dump("start", located("a.load", "a.store")) + dump("lower", located("b.load", "b.store"))
    assert steps(text, "--origin", "b.store") == [("made", "lower", True, "%1 = a.store %arg0 : i32")]


CALL = "%0 = call @g(%arg0) : (i32) -> i32"


def test_the_next_pass_may_be_one_on_a_function():
    text = dump("start", module(function("f", ADD))) + dump("square", function("f", MUL))
    text += dump("lower", module(function("f", MUL).replace("func.func", "llvm.func")))
    assert "'builtin.module(func.func(square))'" in log(text, "--show", 1)


def test_an_extracted_function_comes_with_its_callees():
    text = dump("cse", function("g", ADD)) + dump("cse", function("f", CALL))
    text += dump("inline", module(function("f", ADD)))
    shown = log(text, "--show", 2)
    assert "arith.addi" in shown
    mlir_opt(stdin=shown).checked()


@pytest.mark.parametrize(
    ("text", "words"), [(function("f", CALL), "@g"), (function("f", ADD).rstrip() + " a.mlir:1:1\n", "pretty")]
)
def test_a_file_that_mlir_opt_would_refuse_comes_with_a_warning(text, words):
    status, output, errors = mlir_lens("log", "-", "--show", 1, stdin=dump("cse", text))
    assert status == 0
    assert words in errors
    assert "// Warning: " in output

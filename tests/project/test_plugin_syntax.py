"""Syntax that a plug-in gives for what a project's `.td` files leave to C++."""

import random
import re
import shutil

import pytest

from mlir_lens.ide.completion import completions
from mlir_lens.ide.completion.templates import as_snippet
from mlir_lens.ide.hover import hover
from mlir_lens.text.edits import Edit
from tests.project.plugged import SYNTAX, plugged
from tests.project.test_plugins import document_of
from tests.support import SAMPLES, mlir_lens

TEXT = """\
func.func @f(%n: index, %x: f32, %v: vector<4xf32>) -> f32 {
  %mask = my.mask keeping [x . x] : !my.pattern<x . x>
  %first = my.first %v : vector<4xf32>
  %sum = my.repeat %i below %n with %a = %x : f32 {
    %b = arith.addf %a, %first : f32
    my.yield %b : f32
  }
  return %sum : f32
}
"""


@pytest.fixture
def file(my_folder):
    return plugged(my_folder, SYNTAX, TEXT)


def errors(file):
    run = mlir_lens("check", file, "--trust")
    return re.findall(r"(\d+:\d+): error: (.*)", run.output), run.errors


def test_it_is_read_and_printed_in_both_forms(file):
    assert errors(file) == ([], "")
    custom = mlir_lens("opt", file, "--trust").output
    assert "my.mask keeping [x . x] : !my.pattern<x . x>\n" in custom
    assert "my.repeat %arg3 below %arg0 with %arg4 = %arg1 : f32 {\n      %3 = arith.addf" in custom
    generic = mlir_lens("opt", file, "--trust", "--mlir-print-op-generic").output
    assert '"my.mask"() <{pattern = !my.pattern<x . x>}>' in generic
    assert '"my.first"(%arg2) : (vector<4xf32>) -> f32' in generic
    for text in (custom, generic):
        file.write_text(text)
        assert mlir_lens("opt", file, "--trust").output == custom


@pytest.mark.parametrize(
    ("old", "new", "place", "message"),
    [
        ("[x . x]", "[x y x]", "2:30", "custom op 'my.mask' expected one of: x"),
        ("[x . x]", "[. .]", "2:27", "custom op 'my.mask' keeps nothing"),
        ("<x . x>", "<x 1>", "2:51", "expected one of: x"),
        ("below", "under", "4:23", "custom op 'my.repeat' expected 'below'"),
        ("below %n", "below %x", "4:29", "use of value '%x' expects different type"),
        ("addf %a,", "addf %i,", "5:21", "use of value '%i' expects different type"),
        ("%v : vector<4xf32>\n", "%x : f32\n", "3:26", "invalid kind of type"),
        ("4xf32", "2x2xf32", "3:12", "'my.first' op needs a vector of one dimension"),
        (
            "my.first %v : vector<4xf32>",
            '"my.first"(%v) : (vector<4xf32>) -> f32\n"my.mask"() : () -> ()',
            "4:1",
            "one res",
        ),
    ],
)
def test_an_error_is_at_its_place(file, old, new, place, message):
    file.write_text(TEXT.replace(old, new))
    ((found_place, found),), complaints = errors(file)
    assert (found_place, message in found, complaints) == (place, True, "")


def test_a_type_that_is_not_the_inferred_one_is_kept(file):
    file.write_text('func.func @f(%v: vector<4xf32>) {\n"my.first"(%v) : (vector<4xf32>) -> i8\nreturn\n}')
    assert '"my.first"(%arg0) : (vector<4xf32>) -> i8' in mlir_lens("opt", file, "--trust").output


def test_it_is_hovered_and_completed(file):
    document = document_of(file)
    assert "%first : f32" in hover(document, TEXT.index("%first")).markdown
    assert "%i : index" in hover(document, TEXT.index("%i")).markdown
    assert "Generic form" in hover(document, TEXT.index("my.repeat")).markdown

    def offered(old, new):
        text = TEXT.replace(old, new)
        items = completions(document.with_text(text.replace("$", "")), text.index("$")).items
        return {each.label: each for each in items}

    assert list(offered("below", "$")) == ["below"]
    assert "%n" in offered("below %n", "below %$")
    assert (
        as_snippet(offered("my.mask keeping [x . x] : !my.pattern<x . x>", "my.ma$")["my.mask"].template).count("$")
        == 2
    )


def test_an_edit_gives_what_a_fresh_reading_gives(file):
    file.write_text(TEXT + TEXT.replace("@f", "@g").replace("%a", "%other"))
    document, pick, seen = document_of(file), random.Random(2).choice, set()
    changes = [
        ("x .", "x x ."),
        ("%n with", "%x with"),
        (" with", "\nwith"),
        ("%i", "%a"),
        ("] :", " :"),
        ("4x", "2x2x"),
    ]
    for _ in range(50):
        old, new = pick(changes)[:: pick([1, -1, -1])]
        if places := [found.start() for found in re.finditer(re.escape(old), document.text)]:
            document.apply(Edit(at := pick(places), at + len(old), new))
            assert document.diagnostics() == document.with_text(document.text).diagnostics()
            seen.update(each.message for each in document.diagnostics())
    assert len(seen) > 3


def test_the_dialects_command_counts_it_and_lists_the_plugins(tmp_path):
    toy = shutil.copytree(SAMPLES / "toy", tmp_path / "toy")
    script = toy / "toy.py"
    script.write_text(script.read_text() + re.sub(r"\bmy\.", "toy.", SYNTAX))
    output = mlir_lens("dialects", toy, "-v", "--trust").output
    assert re.search(r"^toy +6/6 +3/3 .*^plug-ins: .*toy \(.*toy.py\)", output, re.MULTILINE | re.DOTALL)
    assert re.search(r"^  --convert-toy-to-arith +Lower toy.blend to a sum", output, re.MULTILINE)
    assert "keeping [x . x] : !toy.queue<f32, 8>" in mlir_lens("opt", toy / "smooth.mlir", "--trust").output


def test_a_directive_gives_plain_values_for_attributes(my_folder):
    code = """
@dialect.parses("my.Steps")
def parse_steps(p):
    return p.integer(), p.accept("fast"), [p.integer() for _ in iter(lambda: p.accept("by"), False)]

@dialect.prints("my.Steps")
def print_steps(count, fast, strides):
    yield str(api.value_of(count)) + " fast" * bool(fast) + "".join(f" by {each}" for each in api.value_of(strides))
"""
    file = plugged(my_folder, code, "my.step -3 fast by 1 by 2\nmy.step 4\n")
    assert file.read_text().split() == mlir_lens("opt", file, "--trust").output.split()[2:-1]
    generic = mlir_lens("opt", file, "--trust", "--mlir-print-op-generic").output
    assert "<{count = -3 : i32, fast, strides = array<i64: 1, 2>}>" in generic
    file.write_text("my.step 9999999999\n")
    assert errors(file) == ([("1:18", "custom op 'my.step' integer value too large")], "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('p.expect("keeping")', "1 / 0", "ZeroDivisionError"),
        ('p.expect("keeping")', 'p.at("%mask")', "neither a keyword nor"),
        ('p.expect("keeping")', 'while not p.accept("never"): pass', "loops without reading"),
        ('return f"!my.pattern<', 'return f"!my.pattern<<', "cannot read"),
        ("return end, [", "return None, [", "gave NoneType where Parsed is needed"),
        ("return end, [", "return end, end, [", "gave 6 values for a directive with 5"),
        ("return keeps", "return [str(each) for each in keeps]", "gave str where bool is needed"),
        ("return [api.element_of(vector)]", "return []", "gave 0 types"),
        ("custom<Repeat>($end,", "custom<Repeat>($last,", r"names \$last"),
        ("custom<Repeat>", "custom<Other>", "needs a directive that nothing parses"),
        ("$body) attr-dict", "$body)", "lacks `attr-dict`"),
        ('yield " ".join(', 'yield 1 + " ".join(', "TypeError"),
    ],
)
def test_a_faulty_parser_gives_no_error(my_folder, old, new, cause):
    assert old in SYNTAX
    found, complaints = errors(plugged(my_folder, SYNTAX.replace(old, new), TEXT))
    assert found == []
    assert re.fullmatch(f"warning: the plug-in 'my' failed.*{cause}.*\n", complaints)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('yield from (" ", body)', 'yield from (" ", body); 1 / 0'),
        ('yield from (" ", body)', "pass"),
        ('yield "]"', "yield 3"),
        ('yield "]"', 'yield "]\\n"'),
    ],
)
def test_a_faulty_printer_gives_the_generic_form(file, my_folder, old, new):
    assert old in SYNTAX
    wanted = mlir_lens("opt", file, "--trust").output
    run = mlir_lens("opt", plugged(my_folder, SYNTAX.replace(old, new), TEXT), "--trust")
    assert (len(re.findall(r'"my\.(mask|repeat)"', run.output)), run.errors.count("failed")) == (1, 1)
    assert mlir_lens("opt", plugged(my_folder, SYNTAX, run.output), "--trust").output == wanted


def test_a_directive_reads_dimensions(my_folder):
    code = """
@dialect.parses("my.Steps")
def parse_steps(p):
    strides = [size or -1 for size in p.dimensions(ends_in_x=True)]
    p.type()
    rows, columns = p.dimensions()
    return rows * columns, False, strides

@dialect.prints("my.Steps")
def print_steps(count, fast, strides):
    yield from (f"{each}x".replace("-1", "?") for each in api.value_of(strides))
    yield f"f32 1x{api.value_of(count)}"
"""
    run = mlir_lens("opt", plugged(my_folder, code, "my.step 4x?xf32 0x8\nmy.step f32 2x3\n"), "--trust")
    assert ("my.step 4x?xf32 1x0\n  my.step f32 1x6\n" in run.output, run.errors) == (True, "")

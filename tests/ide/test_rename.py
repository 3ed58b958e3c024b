"""Each text marks what is to change with « and »."""

import re

import pytest

from mlir_lens.ide.rename import CannotRename, prepare_rename, rename
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import at_cursor, unmarked, without_cursor

LOOPS = """
    func.func @f(%n: index) {
      %before = arith.constant 1 : index
      scf.for %i = %n to %n step %before {
        %inner = arith.addi %i, %n : index
      }
      scf.for %j = %n to %n step %before {}
      %after = arith.constant 2 : index
      return
    }"""


def at(name, text=LOOPS):
    return text.replace(name, f"$0{name}", 1)


RENAMES = {
    "value, but not in comments, strings or other functions": """
        func.func @f(%«$0x»: f32) {
          %y = arith.addf %«x», %«x» {note = "%x"} : f32 // %x
          return
        }
        func.func @g(%x: f32, %new: f32) { return }""",
    "group": """
        %«pair»:2 = "my.op"() : () -> (i32, f32)
        "my.use"(%«pair»#0, %«pa$0ir»#1) : (i32, f32) -> ()""",
    "block": """
        func.func @f(%flag: i1) {
          cf.cond_br %flag, ^«a», ^«$0a»
        ^«a»:
          my.jump ^«a»
        }""",
    "alias": """
        !«t» = i32
        !tt = vector<4x!«$0t»>
        func.func private @f(!«t», !tt, !my.box<!«t»>)""",
    "location alias": """
        my.op loc(#«he$0re»)
        #«here» = loc("f.py":1:2)""",
    "module of a nested symbol": """
        gpu.module @«ker$0nels» { gpu.func @k() kernel { gpu.return } }
        my.launch {kernel = @«kernels»::@k}""",
    "function of a nested symbol, beside a namesake outside": """
        func.func private @new()
        gpu.module @kernels { gpu.func @«$0k»() kernel { gpu.return } }
        "my.launch"() {kernel = @kernels::@«k»} : () -> ()""",
    "symbol in an alias": """
        #callee = @«f»
        func.func private @«$0f»()
        "my.use"() {of = #callee} : () -> ()""",
    "through an unknown dialect": """
        tt.func @f(%«x»: i32) {
          %y = tt.splat %«$0x» : i32 -> tensor<4xi32>
          tt.reduce %y {
            tt.use %«x»
          }
        }""",
    "in a broken op, in a later chunk": """
        %x = my.op
        // -----
        %«x» = arith.constant
        %y = arith.addf %«$0x»,""",
}


def renamed(text, name):
    document, edits = at_cursor(rename, text, new_name=name)
    return apply_edits(document.text, edits)


@pytest.mark.parametrize("text", RENAMES.values(), ids=RENAMES)
def test_rename(text):
    assert renamed(unmarked(text), "new") == re.sub("«.*?»", "new", without_cursor(text))


def test_the_sigil_may_be_typed():
    assert renamed("%$0x = my.op", "%y") == "%y = my.op"


@pytest.mark.parametrize(("name", "spelled", "quoted"), [("g", "@g", '"g"'), ("a b", '@"a b"', '"a b"')])
def test_a_symbol_has_the_quotes_that_each_place_needs(name, spelled, quoted):
    text = '"my.func"() ({{}}) {{sym_name = {}}} : () -> ()\n"my.use"() {{a = {}, b = {}}} : () -> ()'
    assert renamed(text.format('"é"', '@"$0é"', r'@"\C3\A9"'), name) == text.format(quoted, spelled, spelled)


@pytest.mark.parametrize(("old", "new"), [("%i", "j"), ("%inner", "after"), ("%after", "i"), ("%n", "n")])
def test_a_name_that_is_out_of_sight_is_free(old, new):
    assert renamed(at(old), new) == re.sub(rf"{old}\b", f"%{new}", without_cursor(LOOPS))


CLASHES = {
    "same region": (at("%after"), "before", 2),
    "outer value": (at("%inner"), "n", 1),
    "inner value": (at("%before"), "inner", 4),
    "earlier use of a later value": ("my.region {\n  %$0a = my.op\n  my.use %b\n}\n%b = my.op", "b", 5),
    "argument of an unknown op": ("%$0a = my.op\nmy.func @f(%b: i32) {\n  my.use %a\n}", "b", 2),
    "block": ("func.func @f() {\n  cf.br ^$0a\n^a:\n  cf.br ^b\n^b:\n  return\n}", "b", 5),
    "alias": ("#$0a = 1\n#b = 2", "b", 2),
    "symbol": ("func.func private @$0f()\nfunc.func private @g()", "g", 2),
    "symbol that would capture a use": (
        'func.func private @$0f()\nmodule {\n  func.func private @g()\n  "my.use"() {of = @f} : () -> ()\n}',
        "g",
        3,
    ),
    "symbol whose use would be captured": (
        'func.func private @g()\nmodule {\n  func.func private @$0f()\n  "my.use"() {of = @g} : () -> ()\n}',
        "g",
        1,
    ),
}


@pytest.mark.parametrize(("text", "name", "line"), CLASHES.values(), ids=CLASHES)
def test_a_clash_is_refused(text, name, line):
    with pytest.raises(CannotRename, match=f"{name} would clash .* line {line}"):
        renamed(text, name)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        *(("%$0x = my.op", name) for name in ("", "1x", "a b", "a#1", "^a", "é")),
        ("#$0a = 1", "my.attr"),
        *(("func.func private @$0f()", name) for name in ("@", '"open', r'"\q"')),
    ],
)
def test_an_illegal_name_is_refused(text, name):
    with pytest.raises(CannotRename, match="not a legal name"):
        renamed(text, name)


def test_preparing_gives_the_name_or_a_reason():
    document, span = at_cursor(prepare_rename, "%pair:2 = my.op\nmy.use %pa$0ir#1")
    assert document.text[span.start : span.end] == "%pair"
    with pytest.raises(CannotRename, match="Only a value"):
        at_cursor(prepare_rename, "%x = arith.con$0stant 1 : i32")

"""Each text marks the expected answer with « and »."""

import pytest

from mlir_lens.ide.navigation import definition, references
from tests.ide.fixtures import at_cursor, marked, unmarked, without_cursor

DEFINITIONS = {
    "result": """
        func.func @f() -> i32 {
          «%one» = arith.constant 1 : i32
          return %o$0ne : i32
        }""",
    "member of a group": """
        %a, «%pair»:2 = "my.op"() : () -> (i1, i32, f32)
        "my.use"(%pair#$01) : (f32) -> ()""",
    "induction variable, not its namesake in another loop": """
        func.func @f(%n: index) {
          scf.for %i = %n to %n step %n {}
          scf.for «%i» = %n to %n step %n {
            "my.use"($0%i) : (index) -> ()
          }
          return
        }""",
    "block": """
        func.func @f() {
          cf.br ^ex$0it
        «^exit»:
          return
        }""",
    "alias inside a type": """
        «#space» = 3 : i32
        func.func private @f(memref<4xf32, #sp$0ace>)""",
    "location alias defined further down": """
        func.func private @f() loc(#he$0re)
        «#here» = loc("f.py":1:2)""",
    "module of a nested symbol": """
        gpu.module «@kernels» { gpu.func @k() kernel { gpu.return } }
        "my.launch"() {kernel = @ker$0nels::@k} : () -> ()""",
    "function of a nested symbol": """
        func.func private @k()
        gpu.module @kernels { gpu.func «@k»() kernel { gpu.return } }
        "my.launch"() {kernel = @kernels::@$0k} : () -> ()""",
    "symbol in generic form": """
        "func.func"() <{sym_name = «"a b"», sym_visibility = "private", function_type = () -> ()}> ({}) : () -> ()
        "my.use"() {of = @"a$0 b"} : () -> ()""",
    "result of a broken op, from another": """
        func.func @f(%x: f32) {
          «%y» = arith.addf %x,
          %z = arith.mul %$0y, %y
        """,
    "argument of a function whose header is broken": """
        func.func @f(«%x»: f32, %y: flaot) {
          %z = arith.negf %$0x : f32
          return
        }""",
    "argument of an unknown op's region": """
        tt.func @f(«%x»: !tt.ptr<f32>) {
          %y = tt.load %$0x : !tt.ptr<f32>
          tt.return
        }""",
    "same name in another chunk": """
        %x = arith.constant 1 : i32
        // -----
        «%x» = arith.constant 2 : i32
        "my.use"(%$0x) : (i32) -> ()""",
}

REFERENCES = {
    "value, through regions, unknown ops and errors": """
        func.func @f(«%$0x»: f32, %flag: i1) {
          scf.if %flag {
            %y = arith.addf «%x», «%x» : f64
          }
          my.print «%x» // %x
          "my.say"() {text = "%x"} : () -> ()
          return
        }
        func.func @g(%x: f32) { return }""",
    "group": """
        «%pair»:2 = "my.op"() : () -> (i32, f32)
        "my.use"(«%pair»#0, «%pa$0ir»#1) : (i32, f32) -> ()""",
    "name that an affine map repeats": """
        func.func @f(%m: memref<4x4xf32>, «%$0i»: index) {
          %v = affine.load %m[«%i», «%i» + 1] : memref<4x4xf32>
          return
        }""",
    "block": """
        func.func @f(%flag: i1) {
          cf.cond_br %flag, «^a», «^a»
        «^$0a»:
          cf.br «^a»
        }""",
    "symbol, but not its namesakes": """
        func.func «@$0f»() {
          call «@f»() : () -> () // @f
          call @f2() : () -> ()
          return
        }
        func.func private @f2()
        module { func.func private @f() }""",
    "alias": """
        «!$0t» = i32
        !tt = vector<4x«!t»>
        func.func private @f(«!t», !tt, !my.box<«!t»>)""",
    "function of an unknown dialect": """
        tt.func «@helper»() { tt.return }
        tt.func @main() {
          tt.call «@hel$0per»() : () -> ()
          tt.return
        }""",
}


@pytest.mark.parametrize("text", DEFINITIONS.values(), ids=DEFINITIONS)
def test_definition(text):
    document, span = at_cursor(definition, unmarked(text))
    assert marked(document, [span]) == without_cursor(text)


@pytest.mark.parametrize("text", REFERENCES.values(), ids=REFERENCES)
def test_references(text):
    document, spans = at_cursor(references, unmarked(text), with_definition=True)
    assert marked(document, spans) == without_cursor(text)
    assert len(at_cursor(references, unmarked(text), with_definition=False)[1]) == len(spans) - 1


@pytest.mark.parametrize("text", ['"my.use"(%no$0ne) : (i32) -> ()', "// %$0x", "$0", "func.call @no$0ne("])
def test_what_names_nothing_has_no_definition(text):
    assert at_cursor(definition, text)[1] is None

"""All that is known of dialects hangs from a context, so contexts live side by side."""

import gc
import subprocess
import sys
import weakref

import pytest

from mlir_lens import ir
from mlir_lens.catalog.schema import Constraint
from mlir_lens.dialects import upstream
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.docs import Docs, OpDocs
from mlir_lens.document.document import Document
from mlir_lens.ide.hover import hover
from mlir_lens.text.diagnostics import Severity
from tests.support import vulkan_binding
from tests.toy_dialects import context_with, toy_dialect

INTEGER = Constraint(summary="signless integer", test=["is_signless_integer", "$self"])
FLOAT = Constraint(summary="floating-point", test=["isa", "$self", "FloatType"])


def errors(text, context):
    return [each.message for each in Document(text, context).diagnostics() if each.severity is Severity.ERROR]


def using(op, type):
    return f'func.func @f(%x: {type}) {{\n  "{op}"(%x) : ({type}) -> ()\n  return\n}}'


def test_two_contexts_that_define_one_op_differently_each_give_their_own_verdict():
    of_integers = context_with(toy_dialect(use={"operands": {"value": INTEGER}}))
    of_floats = context_with(toy_dialect(use={"operands": {"value": FLOAT}}))
    for _ in range(2):
        assert errors(using("toy.use", "i32"), of_integers) == []
        assert errors(using("toy.use", "i32"), of_floats) == [
            "'toy.use' op operand #0 must be floating-point, but got 'i32'"
        ]
        assert errors(using("toy.use", "f32"), of_floats) == []
        assert errors(using("toy.use", "f32"), of_integers) == [
            "'toy.use' op operand #0 must be signless integer, but got 'f32'"
        ]


def test_a_rule_added_to_an_upstream_op_holds_in_its_context_alone():
    house_style = Dialect("arith")

    @house_style.verifies("arith.addi")
    def is_narrow(op):
        if op.result.type is ir.I64:
            yield "is too wide for us"

    text = "func.func @f(%x: i64, %y: i64) {\n  %s = arith.addi %x, %y : i64\n  return\n}"
    strict = context_with(house_style)
    for _ in range(2):
        assert errors(text, upstream()) == []
        assert errors(text, strict) == ["'arith.addi' op is too wide for us"]


def test_another_definition_of_an_upstream_op_replaces_it_in_its_context_alone():
    lenient = context_with(toy_dialect("memref", dealloc={"operands": ["anything"]}))
    for _ in range(2):
        assert errors(using("memref.dealloc", "i32"), lenient) == []
        assert errors(using("memref.dealloc", "i32"), upstream())


def test_a_dialect_brings_its_own_syntax():
    toy = toy_dialect(use={"operands": ["value"], "handwritten_syntax": True})

    @toy.parses("toy.use")
    def parse(p, op):
        p.expect_keyword("up")
        op.add(p.use(), ir.I32)

    text = "func.func @f(%x: i32) {\n  toy.use {} %x\n  return\n}"
    assert errors(text.replace("{}", "up"), context_with(toy)) == []
    assert errors(text.replace("{}", "down"), context_with(toy)) == ["custom op 'toy.use' expected 'up'"]


def test_a_dialect_brings_its_own_docs():
    toy = toy_dialect(use={"operands": ["value"]})
    toy.implements(Docs, "toy.use")(lambda name: OpDocs("Uses a value up."))
    text = using("toy.use", "i32")
    assert "Uses a value up." in hover(Document(text, context_with(toy)), text.index("toy.use")).markdown


def test_contexts_share_the_types_that_they_do_not_replace():
    text = "llvm.func @f(%p: !llvm.ptr) {\n  %v = llvm.load %p : !llvm.ptr -> i32\n  llvm.return\n}"
    assert errors(text, context_with(toy_dialect())) == []


def test_a_context_takes_its_caches_with_it():
    context = context_with(toy_dialect(use={"operands": ["value"]}))
    assert errors(using("toy.use", "i32"), context) == []
    gone = weakref.ref(context)
    del context
    gc.collect()
    assert gone() is None


_IMPORTS_EVERYTHING = """
import importlib, logging, pkgutil, sys
from collections.abc import Sized
import mlir_lens
from mlir_lens.ir.hooks import Answers

def size(value):
    if isinstance(value, Answers):
        return sum(map(len, value.by_name.values())) + len(value.by_pattern)
    return len(value) if isinstance(value, dict | list | set) else None

class Watcher:
    "Notes the size of each module's tables as soon as that module has been imported."
    def find_spec(self, name, path, target=None):
        spec = name.startswith("mlir_lens.") and importlib.machinery.PathFinder.find_spec(name, path)
        if spec:
            def run(module, run=spec.loader.exec_module):
                run(module)
                tables.extend((name, key, each, size(each)) for key, each in vars(module).items() if key[:2] != "__")
            spec.loader.exec_module = run
        return spec or None

tables, limit = [], sys.getrecursionlimit()
sys.meta_path.insert(0, Watcher())
for module in pkgutil.walk_packages(mlir_lens.__path__, "mlir_lens."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
assert len(tables) > 1000
print(*(f"{name}.{key}" for name, key, table, count in tables if size(table) != count))
print(sys.getrecursionlimit() - limit, logging.root.handlers)
"""


def test_importing_a_module_changes_no_other():
    pytest.importorskip("numpy", reason="the simulator needs the `run` extra")
    vulkan_binding()
    result = subprocess.run([sys.executable, "-c", _IMPORTS_EVERYTHING], capture_output=True, text=True)
    assert result.stdout == "\n0 []\n", result.stderr

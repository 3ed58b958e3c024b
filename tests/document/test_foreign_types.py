"""A whole program compares the types of unknown dialects as mlir-opt does. The editor does not."""

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document, foreign_types
from tests.support import mlir_opt

TYPES = ["tensor<4xf32, #{}>", "memref<4xf32, #{}>", "!{}", "tensor<4x!{}>", "tuple<i32, !{}>"]
USES = [
    "func.func @f(%a: ONE) -> TWO {\n  return %a : ONE\n}",
    "func.func @f(%a: ONE) -> TWO {\n  return %a : TWO\n}",
    'func.func @f(%a: ONE) {\n  "my.use"(%a) : (TWO) -> ()\n  return\n}',
    "func.func private @g(TWO)\nfunc.func @f(%a: ONE) {\n  call @g(%a) : (ONE) -> ()\n  return\n}",
    "func.func @f(%a: ONE) {\n  cf.br ^next(%a : ONE)\n^next(%b: TWO):\n  return\n}",
    "func.func @f(%a: ONE) {\n  %r = scf.execute_region -> TWO {\n    scf.yield %a : ONE\n  }\n  return\n}",
    'func.func @f(%c: i1, %a: ONE, %b: TWO) {\n  %r = "arith.select"(%c, %a, %b) : (i1, ONE, TWO) -> ONE\n  return\n}',
]


@pytest.mark.parametrize(("other", "differs"), [("my.tile<2>", True), ("my.tile< 1>", True), ("my<tile<1>>", False)])
@pytest.mark.parametrize("type", TYPES)
def test_only_a_whole_program_tells_them_apart(type, other, differs):
    texts = [use.replace("ONE", type.format("my.tile<1>")).replace("TWO", type.format(other)) for use in USES]
    for text in texts:
        document = Document(text, dialects.upstream())
        assert [each.message for each in document.diagnostics() if each.severity == "error"] == []
        (chunk,) = document.chunks
        errors = [*foreign_types.reading_errors(chunk)] or [*foreign_types.verification_errors(chunk)]
        assert bool(errors) == differs, text
    judged = mlir_opt("--split-input-file", "--allow-unregistered-dialect", stdin="\n// -----\n".join(texts))
    is_refused = differs or type.startswith("memref")  # it takes no unknown memory space at all
    assert judged.errors.count("error:") == len(texts) * is_refused

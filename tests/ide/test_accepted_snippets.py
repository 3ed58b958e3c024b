"""What completion writes for an op verifies as it is, where values of the right types are in scope."""

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.completion import completions
from mlir_lens.ide.completion.templates import filled, handwritten
from mlir_lens.text.edits import Edit, apply_edits
from tests.ide.fixtures import at_cursor
from tests.ide.test_snippets import DIALECTS
from tests.support import mlir_opt

CONTEXT = dialects.upstream()
IN_FUNCTION = "func.func @f(ARGUMENTS) {\n  LINE\n  return\n}\n"
IN_SHADER = 'spirv.module Logical GLSL450 {\nspirv.func @f(ARGUMENTS) "None" {\n  LINE\n  spirv.Return\n}\n}\n'
DEFINING = {"gpu.func": "gpu.module @m {\nLINE\n}\n", "spirv": "spirv.module Logical GLSL450 {\nLINE\n}\n"}
NEEDS_MORE = [
    "func.call",
    "func.constant",
    "gpu.launch_func",
    "linalg.index",
    "llvm.blockaddress",
    "llvm.call",
    "llvm.dso_local_equivalent",
    "llvm.linker_options",
    "llvm.mlir.addressof",
    "llvm.mlir.alias",
    "llvm.mlir.ifunc",
    "llvm.module_flags",
    "memref.get_global",
    "spirv.ARM.GraphConstant",
    "spirv.ARM.GraphEntryPoint",
    "spirv.ConvertPtrToU",
    "spirv.ConvertUToPtr",
    "spirv.EXT.SpecConstantCompositeReplicate",
    "spirv.EntryPoint",
    "spirv.ExecutionMode",
    "spirv.FunctionCall",
    "spirv.GroupNonUniformBroadcast",
    "spirv.SpecConstantOperation",
    "spirv.mlir.addressof",
    "spirv.mlir.referenceof",
    "tensor.parallel_insert_slice",
]
"""They need a symbol, a constant, or a certain op around them, which that program lacks."""
BEYOND_MLIR_OPT = ("gpu.ballot", "spirv.SpecConstantComposite")
"""It lacks the first, and crashes on the undefined symbols of the second."""


def accepted(text, name):
    """The text after the op's snippet is accepted at the cursor."""
    document, (span, items) = at_cursor(completions, text)
    item = {item.op_name: item for item in reversed(items)}[name]
    return apply_edits(document.text, [*item.edits, Edit(*span, filled(item.template or (item.label,)))])


def errors_of(text):
    return [each.message for each in Document(text, CONTEXT).diagnostics() if each.severity == "error"]


def written(op, results):
    """Once to learn what it wants, and again with that in scope under other names."""
    is_symbol = "sym_name" in op.attribute_slots or op.name in DEFINING
    place = IN_SHADER if op.dialect == "spirv" else IN_FUNCTION
    place = DEFINING.get(op.name, DEFINING.get(op.dialect, "LINE\n")) if is_symbol else place
    place = place.replace("LINE", f"{results}{op.name}$0")
    misuses = Document(accepted(place.replace("ARGUMENTS", ""), op.name), CONTEXT).chunks[0].binder.misuses
    wanted = dict.fromkeys(use.type for item in misuses for use in item.form.operands)
    return accepted(place.replace("ARGUMENTS", ", ".join(f"%a{at}: {t}" for at, t in enumerate(wanted))), op.name)


@pytest.mark.parametrize("dialect", DIALECTS.split())
def test_every_snippet_verifies_with_and_without_a_name_for_its_result(dialect):
    ops = [op for op in map(CONTEXT.definition, CONTEXT.op_names(dialect)) if op.parser]
    ops = [op for op in ops if "IsTerminator" not in op.traits and (op.name in DEFINING or not op.facts.get("parents"))]
    texts = [(op.name, written(op, results)) for op in ops for results in ["", "%r = "][: 1 + bool(op.results.all)]]
    faulty = {name: (text, errors) for name, text in texts if (errors := errors_of(text))}
    valid = [text for name, text in texts if name not in faulty and name not in BEYOND_MLIR_OPT]
    assert faulty.keys() == {name for name in NEEDS_MORE if name.startswith(f"{dialect}.")}, faulty
    mlir_opt("--split-input-file", stdin="// -----\n".join(valid)).checked()


ARGUMENTS = "%n: index, %c: i1, %grid: memref<4x?xf16>, %bytes: vector<8xi8>, %h: bf16"


def line_for(typed, name):
    text = accepted(IN_FUNCTION.replace("ARGUMENTS", ARGUMENTS).replace("LINE", f"{typed}$0"), name)
    assert errors_of(text) == []
    return " ".join(text.split("\n", 1)[1].removesuffix("  return\n}\n").split())


@pytest.mark.parametrize(
    ("typed", "name", "wanted"),
    [
        ("%r = arith.ext", "arith.extf", "%r = arith.extf %h : bf16 to f32"),
        ("%r = arith.mul", "arith.mulf", "%r = arith.mulf %h, %h : bf16"),
        ("%r = arith.exts", "arith.extsi", "%r = arith.extsi %c : i1 to i64"),
        ("%r = memref.lo", "memref.load", "%r = memref.load %grid[%n, %n] : memref<4x?xf16>"),
        ("%r = vector.red", "vector.reduction", "%r = vector.reduction <add>, %bytes : vector<8xi8> into i8"),
        ("%r = arith.mului", "arith.mului_extended", "%r, %high = arith.mului_extended %n, %n : index"),
        ("%token = gpu.wa", "gpu.wait", "%token = gpu.wait async"),
        (
            "%y = arith.negf %h : bf16\n  %i = scf.fo",
            "scf.for",
            "%y = arith.negf %h : bf16 %i = scf.for %i_2 = %n to %n step %n iter_args(%carried = %y) -> (bf16) "
            "{ scf.yield %carried : bf16 }",
        ),
    ],
)
def test_operands_and_types_come_from_the_nearest_values_that_fit(typed, name, wanted):
    assert line_for(typed, name) == wanted


@pytest.mark.parametrize(
    "name", [name for name, form in handwritten("with_results").items() if "[[" in form and name != "func.call"]
)
@pytest.mark.parametrize("results", ["%a, %b = ", "%three:3 = "])
def test_an_op_gives_as_many_results_as_are_named(name, results):
    assert errors_of(written(CONTEXT.definition(name), results)) == []


@pytest.mark.parametrize(
    ("typed", "name", "wanted"),
    [
        ("%r = func.cal", "func.call", "%r = func.call @twice(%x) : (f32) -> f32"),
        ("gpu.launch_f", "gpu.launch_func", "threads in (%n, %n, %n) args(%x : f32, %n : index)"),
    ],
)
def test_a_call_or_a_launch_has_the_parameters_of_its_function(typed, name, wanted):
    text = f"""
        module attributes {{gpu.container_module}} {{
          gpu.module @kernels {{ gpu.func @scale(%by: f32, %size: index) kernel {{ gpu.return }} }}
          func.func private @twice(f32) -> f32
          func.func private @gives_nothing()
          func.func @main(%n: index, %x: f32) {{
            {typed}$0
            return
          }}
        }}
    """
    assert wanted in accepted(text, name)
    assert errors_of(accepted(text, name)) == []


def test_a_terminator_hands_back_values_in_scope():
    text = accepted("func.func @f(%k: i32, %h: f16) -> (f16, i32) {\n  ret$0\n}", "func.return")
    assert "return %h, %k : f16, i32" in text


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("%r = arith.extf %$0in : f16 to f32", "%r = arith.extf %h : bf16 to f32"),
        ("%r = arith.addf %h, %$0rhs : f32  // f32", "%r = arith.addf %h, %h : bf16  // f32"),
        ("%r = arith.addf %x, %$0rhs : f32", "%r = arith.addf %x, %h : f32"),
        ("%r = arith.addi %$0lhs, %rhs : i32", "%r = arith.addi %h, %rhs : i32"),
    ],
)
def test_the_stated_type_follows_an_operand_unless_another_one_needs_it(line, wanted):
    document, (span, items) = at_cursor(completions, f"// -----\nfunc.func @f(%x: f32, %h: bf16) {{\n{line}\n}}")
    item = next(item for item in items if item.label == "%h")
    assert apply_edits(document.text, [Edit(*span, "%h"), *item.edits]).splitlines()[2] == wanted

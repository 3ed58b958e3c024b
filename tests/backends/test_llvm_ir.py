from pathlib import Path

import pytest

from mlir_lens import dialects
from mlir_lens.backends.llvm_ir import export
from mlir_lens.backends.llvm_ir.writer import Export
from mlir_lens.document import Document
from mlir_lens.passes.conversions import nvvm_to_llvm
from mlir_lens.passes.patterns import PassError
from tests.backends import comparison
from tests.backends.comparison import optimized_functions, our_llvm_ir
from tests.support import assert_recorded, known_failures, one_a_line, run_program
from tests.toy_dialects import context_with, toy_dialect

INPUTS = Path(__file__).parent / "inputs"


def both_exports(text, passes):
    theirs = run_program("mlir-translate-22", "--mlir-to-llvmir", stdin=text).checked()
    return optimized_functions(our_llvm_ir(text).text, passes), optimized_functions(theirs, passes)


@pytest.mark.parametrize("dialect", ["llvm", "nvvm", "rocdl"])
def test_each_instruction_is_that_of_mlir_translate(dialect):
    ours, theirs = both_exports((INPUTS / f"{dialect}.mlir").read_text(), "verify")
    for functions in (ours, theirs):
        functions.pop("@branches", None)  # mlir-translate's extra blocks have phi nodes of their own
    assert ours == theirs != {}


def test_two_edges_to_one_block_keep_their_own_values():
    ours, theirs = both_exports((INPUTS / "llvm.mlir").read_text(), "default<O2>")
    assert ours["@branches"] == theirs["@branches"]


def test_a_shared_memory_descriptor_packs_its_fields():
    text = """
        llvm.func @f() -> i64 {
          %a = llvm.mlir.constant(0x7FFF : i32) : i32
          %b = llvm.mlir.constant(5 : i32) : i32
          %c = llvm.mlir.constant(-2 : i8) : i8
          %d = llvm.mlir.constant(true) : i1
          %0 = nvvm.tcgen05.mma_smem_desc (%a, %b, %a, %c, %d, %c) : (i32, i32, i32, i8, i1, i8) -> i64
          llvm.return %0 : i64
        }"""
    ours, theirs = both_exports(text, "default<O2>")
    assert ours == theirs != {}


@pytest.mark.parametrize("dialect", ["nvvm", "rocdl"])
def test_every_op_of_a_target_has_a_rule(dialect):
    names = [f"{dialect}.{name}" for name in dialects.upstream().load(dialect).facts["ops"]]
    assert [
        name
        for name in names
        if not (
            Export.of(dialects.upstream().kind(name)) or nvvm_to_llvm.patterns.for_kind(dialects.upstream().kind(name))
        )
    ] == []


def test_lines_keep_their_names_and_know_their_source():
    text = (
        "llvm.func @f(%x: i32) -> i32 {\n  // doubled\n  %twice = llvm.add %x, %x : i32\n  llvm.return %twice : i32\n}"
    )
    listing = our_llvm_ir(text)
    origins = dict(zip(listing.text.splitlines(), listing.origins, strict=True))
    line = next(line for line in origins if line.startswith("  %twice = add i32 %x, %x, !dbg "))
    assert origins[line] == 2
    assert any(each.startswith(f"{line.split()[-1]} = !DILocation(line: 3, column: 12,") for each in origins)
    assert origins["}"] is None


@pytest.mark.parametrize(
    ("body", "culprit", "reason"),
    [
        ("%0 = arith.addi %i, %i : i32", "arith.addi", "it has not been lowered"),
        (
            '%0 = builtin.unrealized_conversion_cast %i : i32 to index\n"mine.use"(%0) : (index) -> ()',
            "mine.use",
            "it has not been lowered",
        ),
        ("%0 = builtin.unrealized_conversion_cast %i : i32 to f32", "builtin.unrealized_conversion_cast", "it casts"),
        ("llvm.blocktag <id = 0>", "llvm.blocktag", "mlir-lens has no rule for it"),
        (
            "%0 = llvm.mlir.constant(dense_resource<gone> : vector<2xi8>) : vector<2xi8>",
            "llvm.mlir.constant",
            "cannot be written in LLVM IR",
        ),
    ],
)
def test_what_has_no_llvm_ir_is_an_error_at_its_op(body, culprit, reason):
    with pytest.raises(PassError, match=reason) as error:
        our_llvm_ir(f"llvm.func @f(%i: i32) {{\n{body}\nllvm.return\n}}")
    assert error.value.op.name == culprit


@pytest.mark.expected
def test_a_sample_of_the_corpus_optimizes_to_the_same_code():
    known = known_failures("llvm-ir")
    functions = [
        (f"{file}: {name}, {row}", theirs == ours)
        for row, file, text in list(comparison.rows(stride=9))[::3]
        for name, (theirs, ours) in comparison.compare(text).items()
    ]
    assert len(functions) >= 20
    differing = [name for name, is_same in functions if not is_same]
    assert_recorded(known, one_a_line([f"{len(functions)} functions tried", *differing]))


def test_a_dialect_from_outside_exports_its_op_in_its_own_context_only():
    text = 'llvm.func @f() {\n  "toy.pause"() : () -> ()\n  llvm.return\n}'
    toy = toy_dialect(pause={})
    toy.implements(Export, "toy.pause")(lambda op, w: w.call("donothing"))
    assert "call void @llvm.donothing()" in export(Document(text, context_with(toy)).chunks[0].module).text
    with pytest.raises(PassError, match=r"toy\.pause"):
        export(Document(text, context_with(toy_dialect(pause={}))).chunks[0].module)

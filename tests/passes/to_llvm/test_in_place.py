"""What the conversions to LLVM do for the editor, which no pass flag reaches."""

import pytest

from mlir_lens import dialects
from mlir_lens.document.chunk import Chunk
from mlir_lens.passes.conversions import math_to_llvm
from mlir_lens.passes.conversions.memref_to_llvm import accesses
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, core_patterns
from mlir_lens.passes.conversions.to_llvm.types import LlvmTypes
from mlir_lens.passes.lowering import lowering_to
from mlir_lens.passes.patterns import PassError, Patterns
from mlir_lens.passes.policy import IN_PLACE
from mlir_lens.syntax.printing.whole_printer import print_program
from tests.support import mlir_opt

PATTERNS = Patterns(math_to_llvm.expansions, accesses.expansions, core_patterns.patterns)


def lowered(text, only=None, patterns=PATTERNS):
    """The valid program, after lowering all of it or just the ops of one name."""
    program = Chunk(text, dialects.upstream(), 0).program
    ops = [op for op in program.walk() if only in (None, op.name)]
    policy = IN_PLACE.only_for(ops) if only else IN_PLACE
    LlvmConverter(dialects.upstream(), LlvmTypes(), None, policy).convert(ops, patterns)
    mlir_opt(stdin=print_program(program)).checked()
    return program


def names_in(program):
    return [op.name for op in program.walk()]


def test_the_fields_of_a_memref_argument_are_named_after_it():
    program = lowered("func.func @f(%rows: memref<?xf32>, %0: memref<*xf32>, %n: index) { return }")
    function = next(op for op in program.walk() if op.name == "llvm.func")
    assert [argument.name for argument in function.regions[0].entry.arguments] == [
        *("%rows_allocated", "%rows_aligned", "%rows_offset", "%rows_size0", "%rows_stride0"),
        *("%arg0_rank", "%arg0_ranked", "%n"),
    ]


@pytest.mark.parametrize(
    ("op", "wanted"),
    [
        ("math.isinf %x : f32", "llvm.intr.is.fpclass"),
        ("math.clampf %x to [%y, %y] : f32", "llvm.intr.maximum"),
        ("memref.atomic_rmw mulf %x, %m[] : (f32, memref<f32>) -> f32", "llvm.cmpxchg"),
    ],
)
def test_ops_that_mlir_opt_leaves_to_other_passes_are_lowered(op, wanted):
    program = lowered(f"func.func @f(%x: f32, %y: f32, %m: memref<f32>) {{\n%r = {op}\nreturn\n}}")
    assert wanted in names_in(program)
    assert all(name.startswith("llvm.") for name in names_in(program)[1:])


PROGRAM = """
memref.global @counter : memref<i32> = dense<0>
func.func @f(%i: index) {
  %counter = memref.get_global @counter : memref<i32>
  %half = arith.ceildivui %i, %i : index
  cf.br ^next(%half : index)
^next(%j: index):
  call @f(%j) : (index) -> ()
  return
}
"""


@pytest.mark.parametrize("target", ["nvvm", "rocdl", "spirv"])
@pytest.mark.parametrize("name", ["memref.global", "func.func", "func.call", "func.return"])
def test_an_op_that_is_tied_to_others_is_never_offered_alone(name, target):
    op = next(op for op in Chunk(PROGRAM, dialects.upstream(), 0).program.walk() if op.name == name)
    assert not lowering_to(target).handles(op)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("memref.get_global", "together with @counter"),
        ("cf.br", "the whole function must be lowered"),
        ("func.return", "together with its function"),
    ],
)
def test_an_op_that_is_tied_to_others_is_not_lowered_alone(name, reason):
    with pytest.raises(PassError, match=reason):
        lowered(PROGRAM, name)


def test_a_single_op_is_expanded_all_the_way():
    program = lowered(PROGRAM, "arith.ceildivui")
    assert "llvm.udiv" in names_in(program)
    assert not any(name.startswith("arith.") for name in names_in(program))


@pytest.mark.parametrize(("only", "bridge"), [("index.sizeof", "arith.index_cast"), (None, "llvm.sext")])
def test_an_integer_becomes_an_index_by_a_cast_only_among_unlowered_ops(only, bridge):
    patterns = Patterns(core_patterns.patterns)
    patterns.lowers("index.sizeof")(lambda op, build: build.to_index(build.i32(64)))
    program = lowered("func.func @f() -> index {\n%n = index.sizeof\nreturn %n : index\n}", only, patterns)
    assert bridge in names_in(program)

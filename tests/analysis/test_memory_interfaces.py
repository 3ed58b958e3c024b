"""A dialect from outside says what its ops do to memory, and analyses, warnings and passes go by that."""

import pytest

from mlir_lens.analysis.aliasing import may_alias
from mlir_lens.document import Document
from mlir_lens.interfaces import memory
from mlir_lens.passes.transforms.cse import eliminate_common_subexpressions
from tests.toy_dialects import context_with, toy_dialect

M, SHARED = "memref<8xf32>", "memref<100000xf32, 3>"


def toy(*, implements_interfaces):
    dialect = toy_dialect(
        get={"operands": ["buffer", "at"], "results": ["value"]},
        put={"operands": ["value", "buffer", "at"]},
        new={"results": ["buffer"]},
        window={"operands": ["tag", "buffer"], "results": ["view"]},
    )
    if implements_interfaces:
        dialect.implements(memory.MemoryAccess, "toy.get")(memory.loads("buffer", "at"))
        dialect.implements(memory.MemoryAccess, "toy.put")(memory.stores("value", "buffer", "at"))
        dialect.implements(memory.MemoryEffects, "toy.get")(lambda op: [memory.Effect(memory.READ, op.operands[0])])
        dialect.implements(memory.Allocation, "toy.new")(memory.Storage.HEAP)
        dialect.implements(memory.View, "toy.window")(lambda op, result: op.operand("buffer"))
    return context_with(dialect)


KNOWING, IGNORANT = toy(implements_interfaces=True), toy(implements_interfaces=False)
in_turn = pytest.mark.parametrize("context", [KNOWING, IGNORANT] * 2, ids=["knowing", "ignorant"] * 2)
GET = f'"toy.get"(%m, %i) : ({M}, index) -> f32'


def kernel(context, *ops):
    header = f'gpu.module @m [#nvvm.target<chip = "sm_80">] {{\ngpu.func @k(%m: {M}, %x: f32) kernel {{'
    return Document("\n".join([header, "%i = arith.constant 8 : index", *ops, "gpu.return\n}\n}"]), context)


def codes(document):
    return [each.code or each.message for each in document.diagnostics() if each.severity != "hint"]


def ops_of(document, name):
    assert "error" not in [each.severity for each in document.diagnostics()]
    return [op for op in document.chunks[0].module.walk() if op.name == name]


@in_turn
def test_the_bounds_warning_sees_its_accesses(context):
    document = kernel(context, f"%r = {GET}", f'"toy.put"(%x, %m, %i) : (f32, {M}, index) -> ()')
    assert codes(document) == ["out-of-bounds"] * 2 * (context is KNOWING)


@in_turn
def test_the_warning_about_workgroup_memory_sees_its_allocations(context):
    assert codes(kernel(context, f'%t = "toy.new"() : () -> {SHARED}')) == ["workgroup-memory"] * (context is KNOWING)


@in_turn
def test_cse_merges_its_reads_up_to_a_write(context):
    put = '"toy.put"(%{}, %m, %i) : (f32, ' + M + ", index) -> ()"
    document = kernel(context, f"%a = {GET}", f"%b = {GET}", *map(put.format, "ab"), f"%c = {GET}", put.format("c"))
    (function,) = ops_of(document, "gpu.func")
    eliminate_common_subexpressions(function, None)
    assert [op.name for op in function.walk()].count("toy.get") == (2 if context is KNOWING else 3)


@in_turn
def test_aliasing_sees_its_allocations_and_views(context):
    window = f'"toy.window"(%m, %t) : ({M}, {M}) -> {M}'
    (op,) = ops_of(kernel(context, f'%t = "toy.new"() : () -> {M}', f"%v = {window}"), "toy.window")
    argument, allocated = op.operands
    assert may_alias(op.result, allocated)
    assert may_alias(op.result, argument) == (context is IGNORANT)

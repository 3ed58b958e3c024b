"""The spirv dialect: chains of accesses, extended arithmetic on constants, and selections that only store."""

import math
from collections.abc import Sequence

from mlir_lens import ir
from mlir_lens.analysis.integer_operations import signed, unsigned
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.ir import Block, Operation, Type, Value
from mlir_lens.passes.folds.constants import constant_of_type, is_splat, maker, numbers_of, width_of
from mlir_lens.passes.patterns import Kept, Refusal, updated
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.canonicalize import patterns

dialect = Dialect("spirv")

_OPPOSITES = {
    "spirv.IEqual": "spirv.INotEqual",
    "spirv.INotEqual": "spirv.IEqual",
    "spirv.LogicalEqual": "spirv.LogicalNotEqual",
    "spirv.LogicalNotEqual": "spirv.LogicalEqual",
}


@dialect.implements(patterns, "spirv.AccessChain")
def chain_of_a_chain(op: Operation, build: Rewriter) -> Kept:
    return updated(op, [*maker(op.operands[0], op.name).operands, *op.operands[1:]])


@dialect.implements(patterns, "spirv.LogicalNot")
def negated_equality(op: Operation, build: Rewriter) -> Value:
    test = maker(op.operands[0], *_OPPOSITES)
    return build.value(_OPPOSITES[test.name], op.result.type, *test.operands)


@dialect.implements(patterns, "spirv.UMod")
def remainder_of_a_remainder(op: Operation, build: Rewriter) -> Kept:
    dividend, earlier = maker(op.operands[0], op.name).operands
    first, second, width = numbers_of(earlier), numbers_of(op.operands[1]), width_of(earlier.type)
    if not first or not second:
        raise Refusal
    for at in range(max(len(first), len(second))):
        multiple, divisor = (unsigned(numbers[at % len(numbers)], width) for numbers in (first, second))
        if not divisor or multiple % divisor:
            raise Refusal
    return updated(op, [dividend, op.operands[1]])


def _constant(build: Rewriter, type: Type, numbers: Sequence[int]) -> Value:
    return build.value("spirv.Constant", type, value=constant_of_type(type, numbers))


@dialect.implements(patterns, "spirv.IAddCarry", "spirv.SMulExtended", "spirv.UMulExtended")
def extended_arithmetic_on_constants(op: Operation, build: Rewriter) -> Value:
    (left, right), adds, type = op.operands, op.name == "spirv.IAddCarry", op.result.type
    if is_splat(right, 0) or (op.name == "spirv.UMulExtended" and is_splat(right, 1)):
        zero = right if adds else _constant(build, left.type, [0])
        return build.value("spirv.CompositeConstruct", type, left if adds or is_splat(right, 1) else zero, zero)
    if not (first := numbers_of(left)) or not (second := numbers_of(right)):
        raise Refusal
    read, width = signed if op.name == "spirv.SMulExtended" else unsigned, width_of(left.type)
    pairs = (
        [read(numbers[at % len(numbers)], width) for numbers in (first, second)]
        for at in range(max(len(first), len(second)))
    )
    exact = [sum(pair) if adds else math.prod(pair) for pair in pairs]
    halves = [_constant(build, left.type, [number >> shift for number in exact]) for shift in (0, width)]
    whole = build.value("spirv.Undef", type)
    for at, half in enumerate(halves):
        whole = build.value(
            "spirv.CompositeInsert", type, half, whole, indices=ir.ArrayAttr((ir.IntegerAttr(at, ir.I32),))
        )
    return whole


def _only_store(block: Block, merge: Block) -> Operation:
    ops = block.ops
    if [op.name for op in ops] != ["spirv.Store", "spirv.Branch"] or ops[1].successors != (merge,) or ops[0].is_opaque:
        raise Refusal
    return ops[0]


@dialect.implements(patterns, "spirv.mlir.selection")
def selection_that_only_stores(op: Operation, build: Rewriter) -> Operation:
    blocks = op.regions[0].blocks
    fork = blocks[0].first if len(blocks) == 4 and not op.results else None
    if not fork or fork.name != "spirv.BranchConditional" or len(fork.operands) != 1:
        raise Refusal
    then, otherwise = (_only_store(block, blocks[-1]) for block in fork.successors)
    pointer, value = then.operands
    if pointer is not otherwise.operands[0] or then.attributes != otherwise.attributes:
        raise Refusal
    if not isinstance(ir.element_of(value.type), ir.IntegerType | ir.FloatType):
        raise Refusal
    chosen = build.like("spirv.Select", fork.operands[0], value, otherwise.operands[1])
    return build.op(then.name, [pointer, chosen], attributes=then.attributes)

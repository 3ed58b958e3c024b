"""What the toy dialect's .td files cannot say. docs/plugin-tutorial.md builds this file step by step."""

from mlir_lens import api

dialect = api.Dialect("toy")


@dialect.verifies("toy.create")
def has_room(op):
    if api.value_of(op.result.type)["capacity"] == 0:
        yield "needs room for at least one element"


@dialect.canonicalizes("toy.blend")
def drop_needless_blend(op, build):
    lhs, rhs = op.operands
    return lhs if lhs is rhs else None


@dialect.lowers("toy.blend", in_pass="convert-toy-to-arith")
def blend_to_arith(op, build):
    """Lower toy.blend to a sum and a product."""
    half = build.constant(0.5, op.result.type)
    total = build.op("arith.addf", op.operands).result
    return build.op("arith.mulf", [total, half])


@dialect.warns("toy.blend")
def blends_two_values(op, source):
    if op.operand("lhs") is op.operand("rhs"):
        fix = api.Fix("Use the value itself", drop_needless_blend, certain=True)
        yield api.Finding("toy-blend-of-equals", "the mean of a value and itself is that value", fixes=[fix])

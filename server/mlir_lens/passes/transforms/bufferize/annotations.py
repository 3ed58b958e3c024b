"""Shows the analysis's decisions as attributes, for `test-analysis-only`."""

from mlir_lens import ir
from mlir_lens.interfaces.functions import signature_of
from mlir_lens.ir import Operation
from mlir_lens.passes.transforms.bufferize.flow import Summary
from mlir_lens.passes.transforms.bufferize.functions import ACCESS, returns_of, set_argument_attribute
from mlir_lens.passes.transforms.bufferize.in_place import Decisions
from mlir_lens.passes.transforms.bufferize.model import tensor_uses

_IN_PLACE, _EQUIVALENT = "__inplace_operands_attr__", "__equivalent_func_args__"
"""Discardable attributes, which no op declares."""


def show_decisions(decisions: Decisions) -> None:
    for op in decisions.flow.root.walk():
        if uses := tensor_uses(op):
            words = {use.at: "true" if use in decisions.in_place else "false" for use in uses}
            listed = (ir.StringAttr(words.get(at, "none")) for at in range(len(op.operands)))
            op.set_attribute(_IN_PLACE, ir.ArrayAttr(tuple(listed)))


def show_summary(function: Operation, summary: Summary) -> None:
    for at, type in enumerate(signature_of(function).inputs):
        if isinstance(type, ir.TensorType):
            kinds = ["read"] * (at in summary.read) + ["write"] * (at in summary.written)
            set_argument_attribute(function, at, ACCESS, ir.StringAttr("-".join(kinds) or "none"))
    for op in returns_of(function) if summary.equivalent else ():
        listed = (ir.IntegerAttr(summary.equivalent.get(at, -1)) for at in range(len(op.operands)))
        op.set_attribute(_EQUIVALENT, ir.ArrayAttr(tuple(listed)))

"""loop-invariant-code-motion"""

from mlir_lens.analysis.effects import effects_of
from mlir_lens.analysis.speculation import is_pure
from mlir_lens.ir import Operation
from mlir_lens.passes.captures import captured_by, inside_out, is_defined_in
from mlir_lens.passes.registry import NoOptions, defines_pass


def is_invariant(op: Operation, loop: Operation) -> bool:
    """Whether it may run once, before the loop."""
    if op.has_trait("IsTerminator") or any(is_defined_in(operand, loop) for operand in op.operands):
        return False
    return is_pure(op) and not any(is_defined_in(value, loop) for value in captured_by(op))


@defines_pass("loop-invariant-code-motion")
def hoist_invariant_code(root: Operation, options: NoOptions) -> None:
    """Move the pure ops that give the same result in each iteration out of their loops."""
    effects: dict[Operation, frozenset[str] | None] = {}
    for loop in [op for op in inside_out(root) if op.has_trait("LoopLikeOpInterface") and not op.is_opaque]:
        assert loop.block
        for op in list(loop.children()):
            effects[op] = effects_of(op, effects)  # else a nest would be searched again at each level
            if effects[op] == frozenset() and is_invariant(op, loop):
                loop.block.insert(op, loop)

"""What a dialect says about inlining, and the answers of ours. One that says nothing keeps its calls."""

from collections.abc import Callable, Sequence

from mlir_lens import ir
from mlir_lens.analysis.calls import arguments_of
from mlir_lens.analysis.effects import accesses_of, is_free_of_effects
from mlir_lens.dialects.affine.validity import Scope
from mlir_lens.ir import Block, Operation, Value
from mlir_lens.ir.hooks import Answers, Hook
from mlir_lens.passes.folds.constants import is_constant
from mlir_lens.passes.transforms.inline import llvm
from mlir_lens.passes.transforms.inline.builder import Inlining

CallTest = Callable[[Operation, Operation], bool]
"""Of a call and the function that it calls."""

_ours = Answers()

InlinableCall: Hook[CallTest] = Hook(lambda _: [_ours])
"""By the call."""
TakesBodies: Hook[CallTest] = Hook(lambda _: [_ours])
"""By the op around the call."""
Movable: Hook[Callable[[Operation, Operation], bool]] = Hook(lambda _: [_ours])
"""By each op of the body: whether it may be put into a region of the second op."""
Jump: Hook[str] = Hook(lambda _: [_ours])
"""By a return: the branch that takes its place."""
PassedValues: Hook[Callable[[Inlining, Operation, Operation, Sequence[Block]], Sequence[Value]]] = Hook(
    lambda _: [_ours]
)
"""By the callee: what stands for its arguments, where that is more than what the call passes.

It takes the call, the callee and the copies of its blocks, which still have their arguments and are in no op yet.
"""
AfterInlining: Hook[Callable[[Inlining, Operation, Sequence[Block]], None]] = Hook(lambda _: [_ours])
"""By the callee: mends those copies for the place of the call, once they use what is passed."""

_HOSTS = ("func", "scf", "llvm", "linalg", "tensor", "memref", "shape", "spirv.func", "spirv.mlir.selection")
_MOVABLE = (
    *("amdgpu", "arith", "bufferization", "builtin", "cf", "complex", "func", "gpu", "index", "linalg", "llvm"),
    *("math", "memref", "ml_program", "nvvm", "rocdl", "scf", "shape", "spirv", "tensor", "tosa", "ub", "vector"),
)
_AFFINE_HOSTS = ("affine.for", "affine.parallel", "affine.if")

_ours.implements(InlinableCall, "func.call")(lambda *both: not any("no_inline" in op.attributes for op in both))
_ours.implements(InlinableCall, "spirv.FunctionCall")(lambda call, callee: True)
_ours.implements(InlinableCall, "llvm.call")(llvm.is_inlinable)
_ours.implements(TakesBodies, *_HOSTS, "spirv.mlir.loop")(lambda call, callee: True)
_ours.implements(Movable, *_MOVABLE)(lambda op, host: True)
_ours.implements(Movable, "llvm.intr.vastart", "llvm.blocktag")(lambda op, host: False)
_ours.implements(Movable, "affine")(lambda op, host: host.has_trait("AffineScope") or host.name in _AFFINE_HOSTS)
_ours.implements(Jump, "func.return")("cf.br")
_ours.implements(Jump, "llvm.return")("llvm.br")
_ours.implements(Jump, "spirv.Return", "spirv.ReturnValue")("spirv.Branch")
_ours.implements(PassedValues, "llvm.func")(llvm.passed_values)
_ours.implements(AfterInlining, "llvm.func")(llvm.move_slots)


@_ours.implements(Movable, "spirv.mlir.selection", "spirv.mlir.loop")
def has_no_return(op: Operation, host: Operation) -> bool:
    """A branch cannot lead out of its region."""
    return not any(Jump.of(inner.kind) for inner in op.walk())


@_ours.implements(TakesBodies, *_AFFINE_HOSTS)
def stays_affine(call: Operation, callee: Operation) -> bool:
    """What a function defines at its top level is a symbol, and need not be one inside a loop."""
    scope, (body, *others) = Scope(call), callee.regions[0].blocks
    passed = dict(zip(body.arguments, arguments_of(call), strict=True))

    def are_valid(map: ir.AffineMapAttr, operands: Sequence[Value]) -> bool:
        tests = [scope.is_dimension] * map.dims + [scope.is_symbol] * map.symbols
        pairs = zip(tests, operands, strict=True)
        return all(test(passed[value]) if value in passed else is_constant(value) for test, value in pairs)

    def fits(op: Operation) -> bool:
        if accesses := accesses_of(op):
            return all(access.map and are_valid(access.map, access.indices) for access in accesses)
        return not op.regions and is_free_of_effects(op)

    return not others and all(map(fits, body.ops))

"""Replacing an op by a constant or by a value that exists already. The folds are in `folds`, one module a dialect."""

from collections.abc import Callable, Sequence

from mlir_lens.ir import Attribute, Operation, Type, Unknowable, Value
from mlir_lens.ir.hooks import Hook, in_package
from mlir_lens.passes.builder import Builder
from mlir_lens.passes.patterns import Kept
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sealing import guarded

Folded = Value | Attribute | Sequence[Value | Attribute] | Kept | None
"""None where the op does not fold."""

_upstream_folds = in_package(f"{__package__}.folds")

Fold: Hook[Callable[[Operation], Folded]] = Hook(lambda dialect: _upstream_folds("traits") + _upstream_folds(dialect))
"""By the name of an op, or of a trait: an op's own fold is tried first."""
ConstantMaker: Hook[Callable[[Builder, Attribute, Type], Value | None]] = Hook(_upstream_folds)
"""By dialect: the op for a constant that one of its ops folds to."""


def fold(op: Operation, build: Rewriter, may_make: Callable[[Operation], bool] = lambda constant: True) -> bool:
    """Whether `op` has been replaced or changed. Afterwards `build.made` holds the new constants."""
    if op.is_opaque or op.has_trait("ConstantLike"):
        return False
    if build.policy.keeps_source_ops and op.results and not any(result.is_used for result in op.results):
        return False
    attempts = (attempt(op) for attempt in guarded(op.kind).hooks(Fold))
    try:
        folded = next((result for result in attempts if result is not None), None)
    except Unknowable:
        return False
    if folded is None:
        return False
    build.start(op)
    if isinstance(folded, Kept):
        return True
    make = ConstantMaker.of(op.kind)
    values = []
    for part, result in zip([folded] if isinstance(folded, Value | Attribute) else folded, op.results, strict=True):
        value = part if isinstance(part, Value) else make(build, part, result.type) if make else None
        if value is None or value.type is not result.type or value is result or not all(map(may_make, build.made)):
            for made in build.made:
                made.erase()
            return False
        values.append(value)
    build.replace(op, values)
    return True

"""What the rewrites of structured ops share."""

from collections.abc import Iterable, Sequence
from itertools import chain

from mlir_lens import ir
from mlir_lens.interfaces.structured import Structure, Structured, loop_read_by, structure_of
from mlir_lens.ir import DYNAMIC, AffineMapAttr, MemRefType, Operation, ShapedType, TensorType, Value
from mlir_lens.ir.affine import Dim, Expr
from mlir_lens.ir.kinds import OpKind
from mlir_lens.passes.folds.memref import Index
from mlir_lens.passes.patterns import Pattern, Patterns, Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import size_of
from mlir_lens.passes.transforms import canonicalize
from mlir_lens.passes.transforms.canonicalize.linalg import fills

GENERIC = "linalg.generic"


class ForStructuredOps(Patterns[Rewriter]):
    """One pattern, for every op that has a structure."""

    def __init__(self, pattern: Pattern[Rewriter], *included: Patterns[Rewriter]) -> None:
        super().__init__(*included)
        self._pattern = pattern

    def _all(self, kind: OpKind) -> Iterable[Pattern[Rewriter]]:
        return chain([self._pattern] if Structured.of(kind) else [], super()._all(kind))


def canonicalizations_of(*names: str) -> Patterns[Rewriter]:
    """Without those that are about a `linalg.fill`, which MLIR counts as that op's."""
    return Patterns(canonicalize.patterns, only=lambda kind, each: kind.name in names and not is_about_a_fill(each))


def is_about_a_fill(pattern: Pattern[Rewriter]) -> bool:
    return pattern.__module__ == fills.__name__


def structure(op: Operation) -> Structure:
    if op.is_opaque or (found := structure_of(op)) is None:
        raise Refusal
    return found


def is_on_buffers(op: Operation) -> bool:
    types = op.operand_types
    return any(isinstance(type, MemRefType) for type in types) and not any(isinstance(t, TensorType) for t in types)


def is_on_tensors(op: Operation) -> bool:
    types = op.operand_types
    return any(isinstance(type, TensorType) for type in types) and not any(isinstance(t, MemRefType) for t in types)


def is_indexed(value: Value) -> bool:
    """Whether the body gets an element of it, rather than all of it."""
    return isinstance(value.type, MemRefType | TensorType)


def index_ops(op: Operation) -> list[tuple[Operation, int]]:
    """Those that read the index of one of its loops, each with that loop."""

    def is_own(inner: Operation) -> bool:
        return next(outer for outer in inner.ancestors() if Structured.of(outer.kind)) is op

    found = ((inner, loop_read_by(inner)) for inner in op.regions[0].walk() if not inner.is_opaque)
    return [(inner, loop) for inner, loop in found if loop is not None and is_own(inner)]


def loop_extent(build: Rewriter, of: Structure, loop: int) -> Index:
    """A number, if any operand has one."""
    if (size := of.loop_sizes()[loop]) != DYNAMIC:
        return size
    operand, dimension = of.dimensions_of(loop)[0]
    return size_of(build, of.operands[operand], dimension)


def loop_names(of: Structure) -> Sequence[str]:
    return of.loop_names or [f"d{loop}" for loop in range(len(of.iterators))]


def with_loops(map: AffineMapAttr, loops: Sequence[Expr], count: int) -> AffineMapAttr:
    """With an expression of `count` new loops for each old one."""
    return AffineMapAttr(count, 0, tuple(each.substitute(loops, ()) for each in map.results))


def applied(build: Rewriter, expr: Expr, operands: Sequence[Value], hint: str = "") -> Value:
    """The expression of dimensions, with only the operands that it uses."""
    if isinstance(expr, Dim):
        return operands[expr.position]
    used = sorted({part.position for part in expr.walk() if isinstance(part, Dim)})
    dims = [Dim(used.index(at) if at in used else 0) for at in range(len(operands))]
    map = AffineMapAttr(len(used), 0, (expr.substitute(dims, ()),))
    return build.value("affine.apply", ir.INDEX, *(operands[at] for at in used), map=map, hint=hint)


def sizes_of(build: Rewriter, shaped: Value) -> list[Index]:
    return [size_of(build, shaped, at) for at in range(shaped.typed(ShapedType).rank)]


def spans_all_loops(maps: Iterable[AffineMapAttr], count: int) -> bool:
    """Whether operands with these maps tell the size of each of so many loops."""
    return {each for map in maps for each in map.results} >= set(map(Dim, range(count)))


def loop_index(build: Rewriter, loop: int) -> Value:
    return build.value("linalg.index", ir.INDEX, dim=loop)


def move_after_value(build: Rewriter, value: Value) -> None:
    if isinstance(owner := value.owner, Operation):
        build.move_after(owner)
    else:
        build.move_to_start(owner)

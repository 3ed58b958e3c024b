"""A structured op's inputs, outputs, loops and indexing maps."""

from collections.abc import Sequence
from functools import lru_cache

from mlir_lens import ir
from mlir_lens.dialects.linalg.named import NAMED
from mlir_lens.ir import Operation, Type, Unknowable, Value
from mlir_lens.ir.affine import AffineMapAttr, Dim, Expr
from mlir_lens.ir.kinds import OPERAND_SEGMENTS, OpKind


def input_count(op: Operation) -> int:
    if OPERAND_SEGMENTS in op.kind.inherent:
        return op.integers(OPERAND_SEGMENTS)[0]
    return len(op.operands) // 2 if op.name == "linalg.reduce" else len(op.operands) - 1


def inputs_of(op: Operation) -> tuple[Value, ...]:
    return op.operands[: input_count(op)]


def outputs_of(op: Operation) -> tuple[Value, ...]:
    return op.operands[input_count(op) :]


def hides_its_output(kind: OpKind) -> bool:
    """Whether its block takes an element of each input, and no more."""
    return kind.name == "linalg.map" and kind.release <= 21


def shape_of(type: Type) -> tuple[int, ...]:
    """The dimensions that the loops index: a scalar or a vector has none."""
    if isinstance(type, ir.VectorType) or not isinstance(type, ir.ShapedType | ir.OpaqueType):
        return ()
    if isinstance(type, ir.OpaqueType) or not type.has_rank:
        raise Unknowable
    return type.shape


def is_projection(map: AffineMapAttr) -> bool:
    """Whether it picks some of the dimensions, each at most once."""
    are_dimensions = all(isinstance(result, Dim) for result in map.results)
    return not map.symbols and are_dimensions and len(set(map.results)) == len(map.results)


@lru_cache(maxsize=256)
def layout_maps(name: str, strides: Sequence[int] = (), dilations: Sequence[int] = ()) -> tuple[AffineMapAttr, ...]:
    named = NAMED[name]
    layouts = named.layouts.split(",")
    loops: dict[str, Expr] = {letter: Dim(at) for at, letter in enumerate(named.loops)}
    sliding = {
        letter: loops[letter] * (strides[at] if strides else 1)
        + loops[letter.upper()] * (dilations[at] if dilations else 1)
        for at, letter in enumerate(named.window)
    }
    return tuple(
        AffineMapAttr(len(loops), 0, tuple((loops if at else loops | sliding)[letter] for letter in layout))
        for at, layout in enumerate(layouts)
    )


def _per_window_dimension(op: Operation, name: str) -> tuple[int, ...]:
    elements = op.optional_attr(name, ir.DenseElementsAttr) if name in op.kind.inherent else None
    return tuple(elements.values) if elements else ()


def _picking(loops: int, positions: Sequence[int]) -> AffineMapAttr:
    return AffineMapAttr(loops, 0, tuple(map(Dim, positions)))


def _without(loops: int, dropped: Sequence[int]) -> AffineMapAttr:
    return _picking(loops, [loop for loop in range(loops) if loop not in dropped])


def _rank_of(values: Sequence[Value]) -> int:
    if not values:
        raise Unknowable
    return len(shape_of(values[0].type))


def indexing_maps(op: Operation) -> Sequence[AffineMapAttr]:
    if "indexing_maps" in op.kind.inherent and (listed := op.optional_attr("indexing_maps", ir.ArrayAttr)):
        return [map for map in listed if isinstance(map, AffineMapAttr)]
    if op.name in NAMED and (cached := op.optional_attr("linalg.memoized_indexing_maps", ir.ArrayAttr)):
        return [map for map in cached if isinstance(map, AffineMapAttr)]
    if op.name in NAMED and NAMED[op.name].layouts:
        return layout_maps(op.name, _per_window_dimension(op, "strides"), _per_window_dimension(op, "dilations"))
    loops = loop_count(op)
    identity = AffineMapAttr.identity(loops)
    match op.name:
        case "linalg.reduce":
            return [identity] * input_count(op) + [_without(loops, op.integers("dimensions"))] * len(outputs_of(op))
        case "linalg.broadcast":
            return [_without(loops, op.integers("dimensions")), identity]
        case "linalg.transpose":
            return [_picking(loops, sorted(range(loops), key=op.integers("permutation").__getitem__)), identity]
        case "linalg.elementwise":
            return []
    return [identity if shape_of(type) else _picking(loops, ()) for type in op.operand_types]


def loop_count(op: Operation) -> int:
    if op.name == "linalg.generic":
        return len(op.attr("iterator_types", ir.ArrayAttr).items)
    if op.name in ("linalg.contract", "linalg.scaled_contract") and "indexing_maps" in op.attributes:
        return max((map.dims for map in indexing_maps(op)), default=0)
    if op.name in NAMED and NAMED[op.name].layouts:
        return layout_maps(op.name)[0].dims
    return _rank_of(inputs_of(op) if op.name == "linalg.reduce" else outputs_of(op))

"""Turns a structured op into loops around the same op on slices, or around its body on elements of tensors."""

from collections.abc import Callable, Mapping, Sequence

from mlir_lens import ir
from mlir_lens.interfaces.structured import Structure
from mlir_lens.ir import DYNAMIC, AffineMapAttr, Block, Operation, Region, Value
from mlir_lens.ir.affine import Constant, Dim, Expr
from mlir_lens.passes.arithmetic import index_constant
from mlir_lens.passes.builder import HINT
from mlir_lens.passes.folds.affine.simplification import coefficients, simplified
from mlir_lens.passes.folds.memref import Index, values_among
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.sizes import as_value, size_of
from mlir_lens.passes.transforms.linalg import shaping
from mlir_lens.passes.transforms.linalg.common import (
    GENERIC,
    applied,
    index_ops,
    is_indexed,
    is_on_buffers,
    is_on_tensors,
    loop_extent,
    loop_index,
    loop_names,
    structure,
)
from mlir_lens.passes.transforms.linalg.generalizing import as_generic
from mlir_lens.passes.transforms.linalg.loops import Range, emit_body, whole_ranges

_Step = Callable[[Sequence[Value], Sequence[Value]], Sequence[Value]]
"""From the counters and the tensors so far, to the next tensors."""


def _carrying_nest(
    build: Rewriter, ranges: Sequence[Range], tensors: Sequence[Value], step: _Step, counters: Sequence[Value] = ()
) -> Sequence[Value]:
    if not ranges:
        return step(counters, tensors)
    types = [tensor.type for tensor in tensors]
    loop = build.op("scf.for", [*ranges[0][:3], *tensors], types, regions=[Region([body := Block([ir.INDEX, *types])])])
    counter, *carried = body.arguments
    for each in carried:
        each.name = HINT + "so_far"
    with build.excursion():
        build.move_to_end(body)
        build.op("scf.yield", _carrying_nest(build, ranges[1:], carried, step, [*counters, counter]))
    return loop.results


def _tensors_of(op: Operation) -> Sequence[Value]:
    if not (is_on_buffers(op) or is_on_tensors(op)):
        raise Refusal("it mixes tensors and memrefs")
    return structure(op).inits if op.results else ()


def lower_to_loops(op: Operation, build: Rewriter) -> Sequence[Value]:
    """The loops carry the tensors, if it has any."""

    def step(counters: Sequence[Value], tensors: Sequence[Value]) -> Sequence[Value]:
        return emit_body(op, counters, build, tensors=tensors)

    return _carrying_nest(build, whole_ranges(build, structure(op)), _tensors_of(op), step)


def _evaluated(build: Rewriter, expr: Expr, loops: Sequence[Index], hint: str) -> Index:
    values = values_among(loops)
    dims = [Constant(each) if isinstance(each, int) else Dim(values.index(each)) for each in loops]
    result = simplified(expr.substitute(dims, ()))
    return result.value if isinstance(result, Constant) else applied(build, result, values, hint)


class _Tiler:
    def __init__(self, op: Operation, tile: Mapping[int, int], build: Rewriter) -> None:
        self._op, self._tile, self._build = op, tile, build
        self._of = of = structure(op)
        self._loops = [Dim(loop) for loop in range(len(of.iterators))]
        self._extents = [loop_extent(build, of, loop) for loop in range(len(of.iterators))]

    def tiled(self) -> Sequence[Value]:
        build = self._build
        ranges = [
            Range(index_constant(build, 0), as_value(build, self._extents[loop]), index_constant(build, size))
            for loop, size in self._tile.items()
        ]
        return _carrying_nest(build, ranges, _tensors_of(self._op), self._step)

    def _size(self, loop: int, start: Value) -> Index:
        """The last tile has what is left."""
        size, end = self._tile[loop], self._extents[loop]
        if isinstance(end, int) and end % size == 0:
            return size
        operands = [start, *values_among([end])]
        rest = (Constant(end) if isinstance(end, int) else Dim(1)) - Dim(0)
        least = self._build.value(
            "affine.min", ir.INDEX, *operands, map=AffineMapAttr(len(operands), 0, (Constant(size), rest))
        )
        least.name = f"%tile_{loop_names(self._of)[loop]}"
        return least

    def _window(self, operand: Value, map: AffineMapAttr, starts: list[Index], sizes: list[Index]) -> shaping.Parts:
        """The elements that one tile uses."""
        build, offsets, lengths = self._build, list[Index](), list[Index]()
        for at, index in enumerate(map.results):
            if not self._is_tiled(index):
                offsets.append(0)
                lengths.append(size_of(build, operand, at))
                continue
            factors = coefficients(index, self._loops)
            if factors is None or min(factors) < 0:
                raise Refusal(f"the index {index} of {operand.name} does not grow steadily with its loops")
            offsets.append(_evaluated(build, index - factors[-1], starts, "offset"))
            lengths.append(_evaluated(build, index + (1 - sum(factors[:-1])), sizes, "length"))
        return offsets, lengths, [1] * len(offsets)

    def _is_tiled(self, index: Expr) -> bool:
        return any(isinstance(part, Dim) and part.position in self._tile for part in index.walk())

    def _step(self, counters: Sequence[Value], tensors: Sequence[Value]) -> Sequence[Value]:
        build, of = self._build, self._of
        starts: list[Index] = [0] * len(self._loops)
        sizes = list(self._extents)
        for loop, counter in zip(self._tile, counters, strict=True):
            counter.name = f"%{loop_names(of)[loop]}"
            starts[loop], sizes[loop] = counter, self._size(loop, counter)
        wholes, parts, windows = [*of.inputs, *(tensors or of.inits)], [], []
        for whole, old, map in zip(wholes, of.operands, of.maps, strict=True):
            is_cut = is_indexed(whole) and any(self._is_tiled(index) for index in map.results)
            windows.append(window := self._window(old, map, starts, sizes) if is_cut else None)
            parts.append(part := shaping.sliced(build, whole, window) if window else whole)
            if window:
                part.name = f"{old.name}_tile" if old.name[1:].isidentifier() else HINT + "part"
        results = self._on(parts, starts).results
        count = len(of.inputs)
        for result in results:
            result.name = HINT + "tile"
        return [
            shaping.inserted(build, result, whole, window) if window else result
            for result, whole, window in zip(results, wholes[count:], windows[count:], strict=False)
        ]

    def _on(self, parts: Sequence[Value], starts: Sequence[Index]) -> Operation:
        op, build, count = self._op, self._build, len(self._of.inputs)
        shifted = [(reader, loop) for reader, loop in index_ops(op) if loop in self._tile]
        for reader, loop in shifted:
            with build.excursion():
                build.move_before(reader)
                index = build.like("arith.addi", as_value(build, starts[loop]), loop_index(build, loop))
                build.replace(reader, [index])
        if shifted and op.name != GENERIC:
            return as_generic(op, self._of._replace(inputs=tuple(parts[:count]), inits=tuple(parts[count:])), build)
        types = [part.type for part in parts[count:]] if op.results else []
        return build.insert(Operation(op.kind, parts, types, op.attributes, build.take_regions(op)))


def tile_sizes(of: Structure, size: int, *, with_reductions: bool) -> dict[int, int]:
    """By loop. Those that fit into one tile are left whole."""
    chosen = (loop for loop in range(len(of.iterators)) if with_reductions or loop not in of.reductions)
    extents = of.loop_sizes()
    return {loop: size for loop in chosen if extents[loop] == DYNAMIC or extents[loop] > size}


def tile(op: Operation, build: Rewriter, sizes: Mapping[int, int]) -> Sequence[Value]:
    """`sizes` are by loop, and need not divide."""
    return _Tiler(op, sizes, build).tiled()

"""A nest of `scf.parallel` loops with a mapping becomes one `gpu.launch`."""

from collections.abc import Iterator, Mapping

from mlir_lens import ir
from mlir_lens.dialects.common.values import constant_integer, constant_of
from mlir_lens.ir import AffineMapAttr, Block, Operation, Region, Value
from mlir_lens.ir.affine import Constant, Dim, Expr, Symbol
from mlir_lens.ir.cloning import Cloner
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.passes.arithmetic import NEUTRAL, compare, index_constant
from mlir_lens.passes.captures import is_defined_in
from mlir_lens.passes.conversions.loops_to_gpu.block_shapes import threads_taking_turns
from mlir_lens.passes.conversions.loops_to_gpu.launches import id_of, new_launch
from mlir_lens.passes.conversions.loops_to_gpu.parallel_checks import (
    Dimension,
    NestCheck,
    dimensions_of,
    is_known_on_host,
    static_limit,
)
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.passes.transforms.gpu_map_parallel_loops import LOOP, MAPPING, SEQUENTIAL


def launch_parallel_nest(outermost: Operation, build: Rewriter) -> Operation:
    """Raises a `Refusal` before it changes anything."""
    NestCheck(outermost, allows_output=build.policy.mends_upstream).check(outermost)
    sharing = threads_taking_turns(list(_nest(outermost))) if build.policy.mends_upstream else {}
    build.start_ahead_of(outermost)
    return _Launcher(outermost, sharing, build).launch


def _nest(loop: Operation) -> Iterator[Operation]:
    yield loop
    for op in loop.regions[0].entry.ops:
        if op.name == LOOP and not op.is_opaque:
            yield from _nest(op)


class _Launcher:
    def __init__(self, outermost: Operation, sharing: Mapping[str, int], build: Rewriter) -> None:
        self._outermost = outermost
        self._build = build
        loops = list(_nest(outermost))
        mapped = [each for loop in loops for each in dimensions_of(loop) if each.processor != SEQUENTIAL]
        self._guarded = {each.processor for each in mapped if not is_known_on_host(each.end, outermost)}
        self._sharing = sharing
        one = None if build.policy.is_for_reading else index_constant(build, 1)
        counts = {each.processor: self._count(each) for each in mapped}
        one = one or next((value for value in outermost.operand_group("step") if constant_integer(value) == 1), None)
        self.launch = new_launch(build, outermost, counts, one or index_constant(build, 1))
        for name, value in (entry for loop in loops for entry in loop.attributes.items()):
            if name not in (MAPPING, OPERAND_SEGMENTS):
                self.launch.set_attribute(name, value)
        self._dissolve(outermost)

    def _on_host(self, value: Value) -> Value:
        """The value, or else its constant limit."""
        if not is_defined_in(value, self._outermost):
            return value
        limit = static_limit(value)
        assert limit is not None
        return index_constant(self._build, limit)

    def _count(self, dimension: Dimension) -> Value:
        if threads := self._sharing.get(dimension.processor):
            return index_constant(self._build, threads)
        count = (Dim(0) - Symbol(0)).ceildiv(Symbol(1))
        bounds = map(self._on_host, (dimension.end, dimension.start, dimension.step))
        hint = f"{dimension.counter.name[1:]}_count".lstrip("_")
        return self._apply(dimension.count_map, count, *bounds, hint=hint)

    def _apply(self, outer: AffineMapAttr, inner: Expr, *operands: Value, hint: str = "") -> Value:
        """`inner` has a dimension and two symbols. In the user's text, constant ones are written into the map."""
        build = self._build
        dim, *symbols = operands
        expr = outer.results[0].substitute([inner], [])
        if build.policy.is_for_reading:
            varying = [each for each in symbols if constant_integer(each) is None]
            numbers = [(each, constant_integer(each)) for each in symbols]
            inputs = [Symbol(varying.index(each)) if number is None else Constant(number) for each, number in numbers]
            expr, symbols = expr.substitute([Dim(0)], inputs), varying
        if expr == Dim(0):
            return dim
        return build.value(
            "affine.apply", ir.INDEX, dim, *symbols, map=AffineMapAttr(1, len(symbols), (expr,)), hint=hint
        )

    def _dissolve(self, loop: Operation) -> None:
        """Move its ops to the present place."""
        build, body = self._build, loop.regions[0].entry
        with build.excursion():
            for dimension in list(dimensions_of(loop)):
                build.source = loop
                self._enter(dimension)
            for op in body.ops[:-1]:
                if op.name == LOOP and not op.is_opaque:
                    self._dissolve(op)
                else:
                    build.block.insert(op, build.before)
            build.replace(loop, [self._reduce(loop)] if loop.results else [])

    def _index(self, dimension: Dimension, hint: str = "") -> Value:
        id, position = id_of(self.launch, dimension.processor), Dim(0) * Symbol(0) + Symbol(1)
        symbols = map(self._renewed, (dimension.step, dimension.start))
        return self._apply(dimension.index_map, position, id, *symbols, hint=hint)

    def _renewed(self, value: Value) -> Value:
        """mlir-opt copies a constant of the nest to where an index needs it."""
        number = constant_integer(value) if is_defined_in(value, self.launch) else None
        return value if number is None or self._build.policy.is_for_reading else index_constant(self._build, number)

    def _enter(self, dimension: Dimension) -> None:
        build, body = self._build, Block()
        if dimension.processor == SEQUENTIAL or dimension.processor in self._sharing:
            first, step = dimension.start, dimension.step
            if threads := self._sharing.get(dimension.processor):
                first = self._index(dimension, hint="first")
                step = self._apply(dimension.index_map, Dim(0) * threads, step, hint="stride")
            build.replace_value(dimension.counter, body.add_argument(ir.INDEX))
            build.op("scf.for", [first, dimension.end, step], regions=[Region([body])])
        else:
            index = self._index(dimension)
            build.replace_value(dimension.counter, index)
            if dimension.processor not in self._guarded:
                return
            is_inside = compare(build, "slt", index, dimension.end, hint="in_bounds")
            build.op("scf.if", [is_inside], regions=[Region([body]), Region()])
        build.move_to_end(body)
        build.move_before(build.op("scf.yield"))

    def _reduce(self, loop: Operation) -> Value:
        build, reduction = self._build, loop.regions[0].entry.terminator
        combiner, initial = reduction.regions[0], loop.operand("initVals")
        build.source = reduction
        total = build.op("gpu.all_reduce", reduction.operands, loop.result_types)
        result = (
            total.result if _is_neutral(initial, combiner.entry) else self._combine(combiner, initial, total.result)
        )
        build.replace_terminator(combiner.entry, "gpu.yield")
        build.move_blocks(combiner, total.regions[0])
        return result

    def _combine(self, combiner: Region, *values: Value) -> Value:
        cloner = Cloner()
        cloner.values.update(zip(combiner.entry.arguments, values, strict=True))
        for op in combiner.entry.ops[:-1]:
            for result in self._build.clone(op, cloner).results:
                result.name = ""
        return cloner.value(combiner.entry.terminator.operands[0])


def _is_neutral(initial: Value, combiner: Block) -> bool:
    constant, ops = constant_of(initial), combiner.ops
    if not isinstance(constant, ir.IntegerAttr | ir.FloatAttr) or len(ops) != 2:
        return False
    return set(ops[0].operands) == set(combiner.arguments) and constant.value == NEUTRAL.get(ops[0].name)

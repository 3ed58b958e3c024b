"""The rules of `RegionBranchOpInterface` and `LoopLikeOpInterface`, for ops that declare how their values flow."""

from collections.abc import Iterator, Sequence

from mlir_lens.dialects.dialect import Dialect, Fault, Faults
from mlir_lens.interfaces.branches import CarriedValues, Edge, PassedOperands, RegionEdges
from mlir_lens.ir import Operation, Region, Value

dialect = Dialect("builtin")


def runs_one_region(op: Operation) -> Iterator[Edge]:
    """The edges of an op whose regions take nothing and yield its results."""
    return (Edge(region, None, op.results) for region in op.regions)


def loop_edges(op: Operation, initial: Sequence[Value], arguments: Sequence[Value]) -> Iterator[Edge]:
    """The edges of a loop with one region. `arguments` leaves the induction variables out."""
    body = op.regions[0]
    yield Edge(None, body, arguments, initial)
    yield Edge(None, None, op.results, initial)
    yield Edge(body, body, arguments)
    yield Edge(body, None, op.results)


def _branch_points(op: Operation, edge: Edge) -> Iterator[tuple[Operation, Sequence[Value]]]:
    if edge.source is None:
        yield op, edge.operands
        return
    for block in edge.source.blocks:
        if (last := block.last) and last.has_trait("RegionBranchTerminatorOpInterface"):
            passed = PassedOperands.of(last.kind)
            yield last, passed(last) if passed else last.operands


def _named(op: Operation, region: Region | None, outside: str) -> str:
    return outside if region is None else f"Region #{op.regions.index(region)}"


def _mismatches(op: Operation, edge: Edge, point: Operation, operands: Sequence[Value]) -> Iterator[str]:
    source = "parent" if point is op else f"Operation {point.name}"
    target = _named(op, edge.target, f"Operation {op.name}" if op.kind.release >= 23 else "parent")
    route = f"along control flow edge from {source} to {target}"
    if (given := len(operands)) != (wanted := len(edge.inputs)):
        yield f"{route}: region branch point has {given} operands, but region successor needs {wanted} inputs"
    for at, (operand, input) in enumerate(zip(operands, edge.inputs, strict=True)):
        if operand.type is not input.type:
            needed = f"successor input type #{at} {input.type!r}"
            yield f"{route}: successor operand type #{at} {operand.type!r} should match {needed}"


def _mismatches_until_21(op: Operation, edge: Edge, point: Operation, operands: Sequence[Value]) -> Iterator[str]:
    gap = " " * (op.kind.release <= 20)
    source, target = _named(op, edge.source, "parent operands"), _named(op, edge.target, "parent results")
    route = f"control flow edge from {source} to {target}"
    if (given := len(operands)) != (wanted := len(edge.inputs)):
        yield f"{gap}region {route}: source has {given} operands, but target successor needs {wanted}"
    for at, (operand, input) in enumerate(zip(operands, edge.inputs, strict=True)):
        if operand.type is not input.type:
            yield f"{gap}along {route}: source type #{at} {operand.type!r} should match input type #{at} {input.type!r}"


@dialect.verifies_last("RegionBranchOpInterface")
def types_match_along_edges(op: Operation) -> Faults:
    edges = RegionEdges.of(op.kind)
    mismatches = _mismatches if op.kind.release >= 22 else _mismatches_until_21
    for edge in edges(op) if edges else ():
        for point, operands in _branch_points(op, edge):
            for mismatch in mismatches(op, edge, point, operands):
                yield Fault(mismatch, notes=((point, "region branch point"),))


@dialect.verifies_last("LoopLikeOpInterface")
def carried_values_keep_their_types(op: Operation) -> Faults:
    if (carried := CarriedValues.of(op.kind)) is None:
        return
    initial, arguments, yielded, results = carried(op)
    count = len(arguments)
    if len(initial) != count:
        yield f"different number of inits and region iter_args: {len(initial)} != {count}"
    if yielded and len(yielded) != count:
        yield f"different number of region iter_args and yielded values: {count} != {len(yielded)}"
    if results is not None and len(results) != count:
        yield f"different number of loop results and region iter_args: {len(results)} != {count}"

    def compare(at: int, left_name: str, left: Value, right_name: str, right: Value) -> Faults:
        if left.type is not right.type:
            types = f"{left.type!r} != {right.type!r}"
            yield f"{at}-th {left_name} and {at}-th {right_name} have different type: {types}"

    for at, argument in enumerate(arguments):
        yield from compare(at, "init", initial[at], "region iter_arg", argument)
        if yielded:
            yield from compare(at, "region iter_arg", argument, "yielded value", yielded[at])
    for argument, result in zip(arguments, results or (), strict=False):
        yield from compare(0, "region iter_arg", argument, "loop result", result)  # MLIR calls each one the 0-th

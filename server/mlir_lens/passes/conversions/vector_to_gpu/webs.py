"""A web is the ops that pass vectors to each other. Nothing turns a vector into a matrix, so it converts as a whole."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from mlir_lens import ir
from mlir_lens.dialects.vector.types import loop_positions
from mlir_lens.ir import AffineMapAttr, Operation, Value, VectorType
from mlir_lens.ir.layout import strides_and_offset
from mlir_lens.passes.conversions.vector_to_gpu.preparation import K, M, N, matrix_loops
from mlir_lens.passes.folds.constants import splat_of
from mlir_lens.passes.folds.vector.memory import in_bounds
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import Context

ELEMENTWISE = {
    **{f"arith.{name}": name for name in ("addf", "mulf", "subf", "divf", "addi", "muli", "subi", "extf")},
    "arith.maximumf": "maxf",
    "arith.minimumf": "minf",
    "arith.divsi": "divs",
    "arith.divui": "divu",
    "arith.negf": "negatef",
}
"""With their names in `gpu.subgroup_mma_elementwise`."""
_LOOP_BOUNDS = 3


def _vectors(values: Sequence[Value]) -> list[Value]:
    return [value for value in values if isinstance(value.type, VectorType)]


def _neighbours(op: Operation) -> Iterator[Operation | None]:
    for operand in _vectors(op.operands):
        yield owner if isinstance(owner := operand.owner, Operation) else owner.parent
    defined = [*op.results, *(op.regions[0].entry.arguments if op.name == "scf.for" else ())]
    for value in _vectors(defined):
        yield from value.users
    if op.name == "scf.yield":
        yield op.parent
    elif op.name == "scf.for":
        yield op.regions[0].entry.last


def _is_passed_through(op: Operation) -> bool:
    """A web that reaches any other op with regions ends there, and cannot be converted."""
    return not op.regions or op.name == "scf.for"


def webs_in(root: Operation) -> list[list[Operation]]:
    """Those that compute something, each in text order."""
    order = {op: at for at, op in enumerate(root.walk())}
    seen: set[Operation] = set()
    webs = []
    for seed in order:
        if seed in seen or not _vectors(seed.operands) or seed.name not in ("vector.contract", *ELEMENTWISE):
            continue
        web = [seed]
        seen.add(seed)
        for op in filter(_is_passed_through, web):
            new = [each for each in dict.fromkeys(_neighbours(op)) if each and each not in seen]
            seen.update(filter(_is_passed_through, new))
            web += new
        webs.append(sorted(web, key=lambda op: order.get(op, 0)))
    return webs


def matrix_type(value: Value) -> VectorType:
    if not isinstance(type := value.type, VectorType) or type.rank != 2 or type.scalable:
        raise Refusal
    return type


def splat_number(constant: Operation) -> int:
    matrix_type(constant.result)
    if (number := splat_of(constant.result)) is None:
        raise Refusal
    return number


def row_stride(transfer: Operation) -> int:
    """It must move whole rows or columns of a memref's innermost matrix, unmasked. The stride may be dynamic."""
    type, map = transfer.operand("base").type, transfer.attr("permutation_map", AffineMapAttr)
    if transfer.optional_operand("mask") or not all(in_bounds(transfer)) or not isinstance(type, ir.MemRefType):
        raise Refusal
    layout = strides_and_offset(type)
    if not layout or layout[0][-1:] != (1,) or len(map.results) != 2:
        raise Refusal
    return layout[0][-2] if type.rank > 1 else 0


def is_row_major(transfer: Operation) -> bool:
    map = transfer.attr("permutation_map", AffineMapAttr)
    return loop_positions(map) == [map.dims - 2, map.dims - 1]


class Target(Rewriter, ABC):
    """Gives each vector of a web a twin. One instance serves one web."""

    right_loops: ClassVar[tuple[int, int]]
    """Those that index the right factor of a product."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.twins: dict[Value, Value] = {}

    @abstractmethod
    def twin_of(self, op: Operation) -> Value | None:
        """Make the ops that do its work, and give the twin of its result. Raises a `Refusal` where there are none."""

    def twin(self, vector: Value) -> Value:
        if vector not in self.twins:
            raise Refusal
        return self.twins[vector]

    def factors_and_sums(self, contraction: Operation) -> list[Value]:
        if matrix_loops(contraction) != [[M, K], list(self.right_loops), [M, N]]:
            raise Refusal
        if contraction.enum("kind") not in (None, "add"):
            raise Refusal
        return [self.twin(operand) for operand in contraction.operands]

    def convert(self, web: Sequence[Operation]) -> None:
        """Or leave it as it is."""
        carried: dict[Operation, list[Value]] = {}
        try:
            for op in web:
                self.source = op
                self.move_before(op)
                if op.name in ("scf.for", "scf.yield"):
                    carried[op] = self._carried_by(op)
                elif op.regions:
                    raise Refusal
                elif twin := self.twin_of(op):
                    self.twins[op.result] = twin
        except Refusal:
            for made in reversed(self.made):
                made.erase()
            return
        for op in reversed(web):
            if op not in carried:
                op.erase()
        for op, twins in carried.items():
            op.set_operands([*(each for each in op.operands if not isinstance(each.type, VectorType)), *twins])
        for op in carried:
            if op.name == "scf.for":
                self._replace_loop(op)

    def _carried_by(self, op: Operation) -> list[Value]:
        """The twins of its operands. A loop's arguments and results get theirs, which have no owner yet."""
        twins = [self.twin(vector) for vector in _vectors(op.operands)]
        if op.name == "scf.for":
            for values in (op.regions[0].entry.arguments, op.results):
                self.twins.update({old: Value(twin.type) for old, twin in zip(_vectors(values), twins, strict=True)})
        elif not op.parent or [twin.type for twin in twins] != [self.twin(x).type for x in _vectors(op.parent.results)]:
            raise Refusal
        return twins

    def _replace_loop(self, loop: Operation) -> None:
        """Its operands are the new ones already. The twins go last."""
        body = loop.regions[0].entry
        body.set_arguments(self._with_twins(body.arguments))
        self.source = loop
        self.move_before(loop)
        types = loop.operand_types[_LOOP_BOUNDS:]
        new = self.op(loop.name, loop.operands, types, regions=self.take_regions(loop), attributes=loop.attributes)
        for old, result in zip(self._with_twins(loop.results), new.results, strict=True):
            self.replace_value(old, result)
        self.erase(loop)

    def _with_twins(self, values: Sequence[Value]) -> list[Value]:
        return [*(each for each in values if each not in self.twins), *map(self.twin, _vectors(values))]

"""What the inliner changes the IR with."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count

from mlir_lens import ir
from mlir_lens.analysis.control_flow import closure
from mlir_lens.ir import Interned, Operation
from mlir_lens.passes.rewriter import Rewriter
from mlir_lens.syntax.context import context_of


class Inlining(Rewriter):
    def __init__(self, root: Operation) -> None:
        super().__init__(context_of(root))
        self._root = root

    @cached_property
    def _identities(self) -> Iterator[int]:
        program = [self._root, *self._root.ancestors()][-1]
        stated: list[Interned] = [each for op in program.walk() for each in op.attributes.values()]
        stated += (op.location for op in program.walk() if op.location)
        parts = closure(stated, lambda part: () if isinstance(part, ir.ElementsAttr) else part.parts())
        return count(max((part.identity + 1 for part in parts if isinstance(part, ir.DistinctAttr)), default=0))

    def distinct(self) -> ir.DistinctAttr:
        """One that the program does not have."""
        return ir.DistinctAttr(next(self._identities), ir.UNIT)

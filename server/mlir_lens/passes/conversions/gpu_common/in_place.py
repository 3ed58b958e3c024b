"""Lowers ops, functions and modules for the editor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.gpu_common.converter import GpuConverter
from mlir_lens.passes.lowering import ChipChoice
from mlir_lens.passes.patterns import Patterns

_Converter = TypeVar("_Converter", bound=GpuConverter)
_PARTS_OF_A_FUNCTION = ("gpu.func", "gpu.return", "func.func", "func.return", "func.call", "func.constant")


@dataclass(frozen=True)
class InPlaceLowering(Generic[_Converter]):
    patterns: Patterns[_Converter]
    converter_at: Callable[[Operation, ChipChoice], _Converter]

    def handles(self, op: Operation) -> bool:
        return op.name not in _PARTS_OF_A_FUNCTION and bool(self.patterns.of(op.name))

    def lower_ops(self, ops: Sequence[Operation], chips: ChipChoice) -> None:
        build = self.converter_at(ops[0], chips)
        build.lowers_single_ops, build.chosen = True, set(ops)
        build.convert(ops, self.patterns)

    def lower_functions(self, functions: Sequence[Operation], chips: ChipChoice) -> None:
        self.converter_at(functions[0], chips).convert([op for each in functions for op in each.walk()], self.patterns)

    def lower_module(self, module: Operation, chips: ChipChoice) -> None:
        self.lower_functions([module], chips)

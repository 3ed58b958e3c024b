"""What the patterns know of a GPU target."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation
from mlir_lens.passes.conversions.to_llvm import ToLlvm
from mlir_lens.passes.patterns import Refusal
from mlir_lens.targets import Chip

_Fact = TypeVar("_Fact")


class GpuDialect(NamedTuple):
    """The facts in which nvvm and rocdl differ."""

    name: str
    kernel_sizes: Mapping[str, str]
    """The target's names for a kernel's known sizes."""
    shared_alignment: int | None
    """Of dynamic shared memory, in bytes."""


@dataclass
class GpuTarget:
    dialect: GpuDialect
    chips: Sequence[Chip]
    """The code must suit each of them."""

    def __post_init__(self) -> None:
        self.chip = min(self.chips, key=lambda chip: chip.version)
        """The oldest."""
        self.subgroup_sizes = {chip.subgroup_size for chip in self.chips}
        """Those at which the code must give the right result."""

    def on_all_chips(self, fact: Callable[[Chip], _Fact]) -> _Fact:
        """Refuses where they differ in it."""
        if other := next((chip for chip in self.chips if fact(chip) != fact(self.chip)), None):
            raise Refusal(f"its code differs for {self.chip.name} and {other.name}; give each a module of its own")
        return fact(self.chip)

    def prepare(self, root: Operation) -> None:
        """Called for a module or a function, before its gpu ops are rewritten."""

    def is_legal(self, op: Operation) -> bool:
        return op.kind.dialect == self.dialect.name or op.name in ("gpu.module", "gpu.yield")


GpuConverter = ToLlvm[GpuTarget]


def variables(build: GpuConverter) -> list[Operation]:
    """Those of the nearest symbol table."""
    ops = build.symbol_table().regions[0].entry.ops
    return [op for op in ops if op.name == "llvm.mlir.global" and not op.is_opaque]


def value_range(build: GpuConverter, lower: int, upper: int) -> Attribute:
    """Of an `i32`, without `upper` itself."""
    made: Attribute = build.context.make("#llvm.constant_range", (lower, upper, ir.I32.width))
    return made

"""Types and legality on a GPU target."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import ClassVar, TypeVar

from mlir_lens import ir
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Refusal
from mlir_lens.syntax.context import Context
from mlir_lens.targets import Chip

_Fact = TypeVar("_Fact")
_STRUCTURE = ("gpu.module", "gpu.yield")


def is_understood(op: Operation) -> bool:
    """Others stay as they are, and so does whatever inside them cannot be lowered."""
    return op.kind.is_registered and not op.is_opaque


class GpuConverter(LlvmConverter):
    dialect: ClassVar[str]
    address_spaces: ClassVar[Mapping[str, int]]
    """By the names that `#gpu.address_space` has for them."""
    kernel_sizes: ClassVar[Mapping[str, str]]
    """The target's names for a kernel's known sizes."""
    shared_alignment: ClassVar[int | None]
    """Of dynamic shared memory, in bytes."""

    def __init__(
        self,
        context: Context,
        chips: Sequence[Chip],
        *,
        index_bitwidth: int = 0,
        uses_bare_pointers: bool = False,
        is_in_place: bool = False,
    ) -> None:
        super().__init__(
            context, index_bitwidth=index_bitwidth, uses_bare_pointers=uses_bare_pointers, is_in_place=is_in_place
        )
        self.chips = chips
        """The code must suit each of them."""
        self.chip = min(chips, key=lambda chip: chip.version)
        """The oldest."""
        self.subgroup_sizes = {chip.subgroup_size for chip in chips}
        """Those at which the code must give the right result."""
        self.chosen: Collection[Operation] = ()
        """The user's ops, where single ops are lowered."""

    def on_all_chips(self, fact: Callable[[Chip], _Fact]) -> _Fact:
        """Refuses where they differ in it."""
        if other := next((chip for chip in self.chips if fact(chip) != fact(self.chip)), None):
            raise Refusal(f"its code differs for {self.chip.name} and {other.name}; give each a module of its own")
        return fact(self.chip)

    def prepare(self, root: Operation) -> None:
        """Called for a module or a function, before its gpu ops are rewritten."""

    def is_legal(self, op: Operation) -> bool:
        return op.kind.dialect == self.dialect or op.name in _STRUCTURE or super().is_legal(op)

    def is_illegal(self, op: Operation) -> bool:
        if not self.is_in_place:
            return op.kind.dialect == "gpu" or op.name == "func.func"
        return self.lowers_single_ops or all(map(is_understood, (op, *op.ancestors())))

    def convert_memory_space(self, space: Attribute) -> int:
        if ir.is_dialect_attr(space, "gpu.address_space"):
            return self.address_spaces[space.parameters[0]]
        return super().convert_memory_space(space)

    def to_index(self, value: Value) -> Value:
        """An op that is only a step of another's lowering has no users that need an `index`."""
        return super().to_index(value) if self.source in self.chosen else self.resize(value, self.index_type)

    def variables(self) -> list[Operation]:
        """Those of the nearest symbol table."""
        ops = self.symbol_table().regions[0].entry.ops
        return [op for op in ops if op.name == "llvm.mlir.global" and not op.is_opaque]

    def value_range(self, lower: int, upper: int) -> Attribute:
        """Of an `i32`, without `upper` itself."""
        definition = self.context.attr_or_type_def("#llvm.constant_range")
        assert definition
        made: Attribute = definition.make(lower, upper, ir.I32.width)
        return made

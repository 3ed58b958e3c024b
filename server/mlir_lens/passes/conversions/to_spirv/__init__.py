"""convert-arith-to-spirv and its like. `patterns` has them all, for the lowering of kernels."""

from dataclasses import asdict, dataclass
from typing import Any

from mlir_lens.dialects.spirv.attributes import target_env
from mlir_lens.ir import Operation
from mlir_lens.passes.conversions.to_spirv import (
    arithmetic,
    bit_counts,
    casts,
    comparisons,
    control_flow,
    functions,
    math,
    memory,
    narrow_floats,
    powers,
    vector_memory,
    vectors,
    views,
)
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.conversions.to_spirv.types import TypeOptions
from mlir_lens.passes.patterns import Patterns
from mlir_lens.passes.registry import NoOptions, registers_pass
from mlir_lens.syntax.context import context_of

_PARTS = (
    *(narrow_floats, arithmetic, bit_counts, casts, comparisons, math, powers),
    *(control_flow, functions, memory, vector_memory, vectors, views),
)

patterns = Patterns(*(part.patterns for part in _PARTS))


@dataclass(frozen=True)
class IndexOptions:
    use_64bit_index: bool = False


@dataclass(frozen=True)
class MemRefOptions(IndexOptions):
    bool_num_bits: int = 8


@dataclass(frozen=True)
class EmulationOptions:
    emulate_lt_32_bit_scalar_types: bool = True
    emulate_unsupported_float_types: bool = True


def _register(dialect: str, options: type, *, along: tuple[str, ...] = (), is_complete: bool = False) -> None:
    """`along` names the other dialects that mlir-opt's pass takes. With `is_complete`, no op of `dialect` may stay."""

    def convert(root: Operation, chosen: Any) -> None:
        settings = TypeOptions(maps_memory_spaces=False, **asdict(chosen))
        build = SpirvConverter(context_of(root), target_env(root), settings)
        build.must_lower = frozenset([dialect] if is_complete else [])
        build.convert((op for op in root.walk() if op.kind.dialect in (dialect, *along)), patterns)

    convert.__doc__ = f"Lower {dialect} ops to the spirv dialect."
    registers_pass(f"convert-{dialect}-to-spirv", options=options)(convert)


_register("arith", EmulationOptions, is_complete=True)
_register("cf", EmulationOptions)
_register("func", EmulationOptions)
_register("index", IndexOptions, is_complete=True)
_register("math", NoOptions)
_register("memref", MemRefOptions)
_register("scf", NoOptions, along=("arith", "func", "index", "memref"))
_register("ub", NoOptions)
_register("vector", NoOptions, along=("ub",))

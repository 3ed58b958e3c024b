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
from mlir_lens.passes.patterns import OpenPatterns
from mlir_lens.passes.registry import NoOptions, Pass, defines_pass
from mlir_lens.syntax.context import context_of

_PARTS = (
    *(narrow_floats, arithmetic, bit_counts, casts, comparisons, math, powers),
    *(control_flow, functions, memory, vector_memory, vectors, views),
)

patterns = OpenPatterns(*(part.patterns for part in _PARTS))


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


def _pass_for(dialect: str, options: type, *, along: tuple[str, ...] = (), is_complete: bool = False) -> Pass:
    """`along` names the other dialects that mlir-opt's pass takes. With `is_complete`, no op of `dialect` may stay."""

    def convert(root: Operation, chosen: Any) -> None:
        settings = TypeOptions(maps_memory_spaces=False, **asdict(chosen))
        build = SpirvConverter(context_of(root), target_env(root), settings)
        build.heeds_target = dialect != "index"  # as in mlir-opt
        build.convert(
            root.walk(),
            patterns,
            illegal=lambda op: is_complete and op.kind.dialect == dialect,
            only_folded=lambda op: op.kind.dialect not in (dialect, *along),
        )

    convert.__doc__ = f"Lower {dialect} ops to the spirv dialect."
    return defines_pass(f"convert-{dialect}-to-spirv", options=options)(convert)


convert_arith = _pass_for("arith", EmulationOptions, is_complete=True)
convert_cf = _pass_for("cf", EmulationOptions)
convert_func = _pass_for("func", EmulationOptions)
convert_index = _pass_for("index", IndexOptions, is_complete=True)
convert_math = _pass_for("math", NoOptions)
convert_memref = _pass_for("memref", MemRefOptions)
convert_scf = _pass_for("scf", NoOptions, along=("arith", "func", "index", "memref"))
convert_ub = _pass_for("ub", NoOptions)
convert_vector = _pass_for("vector", NoOptions, along=("ub",))

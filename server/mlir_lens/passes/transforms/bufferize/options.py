"""The options of one-shot-bufferize."""

from dataclasses import dataclass
from enum import StrEnum


class Layout(StrEnum):
    INFERRED = "infer-layout-map"
    IDENTITY = "identity-layout-map"
    DYNAMIC = "fully-dynamic-layout-map"


class Heuristic(StrEnum):
    """The order in which ops get the chance to work in place."""

    BOTTOM_UP = "bottom-up"
    TOP_DOWN = "top-down"
    FROM_TERMINATORS = "bottom-up-from-terminators"


@dataclass(frozen=True)
class Options:
    allow_return_allocs_from_loops: bool = False
    allow_unknown_ops: bool = False
    analysis_heuristic: Heuristic = Heuristic.BOTTOM_UP
    buffer_alignment: int = 64
    bufferize_function_boundaries: bool = False
    check_parallel_regions: bool = True
    copy_before_write: bool = False
    dialect_filter: tuple[str, ...] = ()
    function_boundary_type_conversion: Layout = Layout.INFERRED
    must_infer_memory_space: bool = False
    no_analysis_func_filter: tuple[str, ...] = ()
    test_analysis_only: bool = False
    unknown_type_conversion: Layout = Layout.DYNAMIC
    use_encoding_for_memory_space: bool = False

    def allow(self, dialect: str) -> bool:
        if dialect == "func" and not self.bufferize_function_boundaries:
            return False
        return not self.dialect_filter or dialect in self.dialect_filter

    @property
    def contradiction(self) -> str | None:
        if self.unknown_type_conversion is Layout.INFERRED:
            return "Invalid option: 'infer-layout-map' is not a valid value for 'unknown-type-conversion'"
        if self.must_infer_memory_space and self.use_encoding_for_memory_space:
            both = "'must-infer-memory-space' and 'use-encoding-for-memory-space'"
            return f"only one of {both} are allowed in one-shot-bufferize"
        if self.copy_before_write and self.test_analysis_only:
            return "Invalid option: 'copy-before-write' cannot be used with 'test-analysis-only'"
        if self.no_analysis_func_filter and not self.bufferize_function_boundaries:
            return "Invalid option: 'no-analysis-func-filter' requires 'bufferize-function-boundaries'"
        return None

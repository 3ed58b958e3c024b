"""The llvm dialect."""

# First, because `types` makes instances of the families that it adds.
from mlir_lens.dialects.llvm import facts  # noqa: F401

# isort: split
from mlir_lens.dialects.llvm import (  # noqa: F401
    aggregates,
    arithmetic,
    attributes,
    branches,
    call_syntax,
    calls,
    constants,
    data_layout,
    debug_info,
    exceptions,
    functions,
    globals,
    memory,
    parameters,
    references,
    type_syntax,
    vocabulary,
)

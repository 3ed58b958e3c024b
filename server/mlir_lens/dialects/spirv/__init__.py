"""The spirv dialect. `types` and `attributes` are its public parts; the other modules register hooks."""

from mlir_lens.dialects.spirv import (  # noqa: F401
    arithmetic,
    attribute_syntax,
    casts,
    composites,
    constants,
    control_flow,
    functions,
    groups,
    images,
    matrices,
    memory,
    modules,
    type_syntax,
    variables,
    vocabulary,
)

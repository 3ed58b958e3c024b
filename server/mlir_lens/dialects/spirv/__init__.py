"""The spirv dialect. `types` and `attributes` are its public parts."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.spirv import (
    arithmetic,
    attribute_syntax,
    casts,
    composites,
    constants,
    control_flow,
    definitions,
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

dialect = Dialect(
    "spirv",
    arithmetic.dialect,
    attribute_syntax.dialect,
    casts.dialect,
    composites.dialect,
    constants.dialect,
    control_flow.dialect,
    definitions.dialect,
    functions.dialect,
    groups.dialect,
    images.dialect,
    matrices.dialect,
    memory.dialect,
    modules.dialect,
    type_syntax.dialect,
    variables.dialect,
    vocabulary.dialect,
)

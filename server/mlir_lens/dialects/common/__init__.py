"""Syntax and rules that all dialects share."""

from mlir_lens.dialects.common import (
    casts,
    destination_style,
    functions,
    index_lists,
    interfaces,
    newer_ops,
    region_branches,
    relations,
    retired_attributes,
    traits,
    unknown_names,
)
from mlir_lens.dialects.dialect import Dialect

_OF_TRAITS = traits, casts, destination_style, functions, region_branches
_OTHERS = index_lists, interfaces, newer_ops, relations, retired_attributes, unknown_names
dialect = Dialect("builtin", *(part.dialect for part in (*_OF_TRAITS, *_OTHERS)))

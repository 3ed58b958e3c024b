"""Syntax that earlier versions of MLIR had, and what it has become. The table is imported only when it is needed."""

from mlir_lens.dialects.common.retired_attributes import CODE as CODE

DIALECTS = frozenset({"std", "spv", "loop", "mesh", "amx", "x86vector"})
"""Those that are gone."""
UNCLAIMED_DIALECTS = frozenset({"std", "spv"})
"""Of those, the ones whose name no other project would take."""

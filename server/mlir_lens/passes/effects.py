"""What running an op may do besides giving its results."""

from collections.abc import Callable

from mlir_lens.ir import Operation
from mlir_lens.syntax.hooks import Registry

EFFECTS = frozenset({"MemoryRead", "MemoryWrite", "MemoryAllocate", "MemoryFree"})

has_effects: Registry[Callable[[Operation], frozenset[str] | None]] = Registry()
"""For an op whose effects depend on more than its name."""


def effects_of(op: Operation) -> frozenset[str] | None:
    """Its own and those of the ops inside it. None where they are not known."""
    if declared := has_effects.get(op.name):
        return declared(op)
    effects = EFFECTS & op.kind.traits
    if op.has_trait("HasRecursiveMemoryEffects") and not op.is_opaque:
        for inner in (inner for region in op.regions for block in region.blocks for inner in block.ops):
            if (nested := effects_of(inner)) is None:
                return None
            effects |= nested
        return effects
    return effects if effects or op.has_trait("NoMemoryEffect") else None


def is_dead(op: Operation) -> bool:
    """Whether erasing it changes nothing."""
    if op.has_trait("IsTerminator") or op.has_trait("SymbolOpInterface") or any(each._users for each in op.results):
        return False
    effects = effects_of(op)
    return effects is not None and effects <= {"MemoryRead", "MemoryAllocate"}

"""What running an op may do besides giving its results."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType

from mlir_lens.interfaces.memory import ALLOCATE, EFFECTS, READ, Access, Effect, MemoryAccess, MemoryEffects
from mlir_lens.ir import MemRefType, Operation

ANY_EFFECTS = frozenset(map(Effect, EFFECTS))
_RECURSIVE = "HasRecursiveMemoryEffects"

FoundEffects = Mapping[Operation, frozenset[str] | None]
"""Earlier answers of `effects_of`. They spare a caller that works from the inside out a walk at each level."""
_NONE_FOUND: FoundEffects = MappingProxyType({})


def _declared(op: Operation) -> frozenset[str] | None:
    """By its definition. One that has its regions' effects and the interface too has more than are listed."""
    kinds, has_none = EFFECTS & op.kind.traits, op.has_trait("NoMemoryEffect")
    if op.has_trait(_RECURSIVE) and not op.is_opaque:
        return kinds if has_none or not op.has_trait("MemoryEffectOpInterface") else None
    return kinds if kinds or has_none else None


def own_effects(op: Operation) -> Collection[Effect] | None:
    """Without those of the ops inside it. None where they are not known."""
    if op.is_opaque:
        return None
    if stated := MemoryEffects.of(op.kind):
        return stated(op)
    if (kinds := _declared(op)) is None:
        return None
    made, used = ([each for each in group if isinstance(each.type, MemRefType)] for group in (op.results, op.operands))
    return [Effect(kind, buffer) for kind in kinds for buffer in (made if kind == ALLOCATE else used) or (None,)]


def all_effects(root: Operation, *, ignoring: Collection[str] = ()) -> Iterator[Effect]:
    """Its own and those of the ops inside it, except for ops with the names in `ignoring`."""
    for op in root.walk():
        if op.name not in ignoring:
            own = own_effects(op)
            yield from ANY_EFFECTS if own is None else own


def effects_of(op: Operation, found: FoundEffects = _NONE_FOUND) -> frozenset[str] | None:
    """The kinds of its own and of those that it has from the ops inside it. None where they are not known."""
    if op in found:
        return found[op]
    if MemoryEffects.of(op.kind):
        own = own_effects(op)
        kinds = None if own is None else frozenset(effect.kind for effect in own)
    else:
        kinds = _declared(op)
    for inner in op.children() if op.has_trait(_RECURSIVE) else ():
        if kinds is None or (nested := effects_of(inner, found)) is None:
            return None
        kinds |= nested
    return kinds


def must_run(op: Operation, found: FoundEffects = _NONE_FOUND) -> bool:
    """Even where nothing uses its results."""
    if op.has_trait("IsTerminator") or op.has_trait("SymbolOpInterface"):
        return True
    effects = effects_of(op, found)
    return effects is None or not effects <= {READ, ALLOCATE}


def is_dead(op: Operation, found: FoundEffects = _NONE_FOUND) -> bool:
    """Whether erasing it changes nothing."""
    return not any(each.is_used for each in op.results) and not must_run(op, found)


def is_free_of_effects(op: Operation) -> bool:
    return effects_of(op) == frozenset()


def accesses_of(op: Operation) -> Sequence[Access]:
    """Those of its own whose elements are known."""
    accesses = None if op.is_opaque else MemoryAccess.of(op.kind)
    return (accesses and accesses(op)) or ()

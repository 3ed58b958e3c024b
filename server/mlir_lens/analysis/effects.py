"""What running an op may do besides giving its results."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from mlir_lens.ir import MemRefType, Operation, Value
from mlir_lens.syntax.hooks import Registry

READ, WRITE, ALLOCATE, FREE = "MemoryRead", "MemoryWrite", "MemoryAllocate", "MemoryFree"
EFFECTS = frozenset({READ, WRITE, ALLOCATE, FREE})
_COPIES = {
    "memref.copy": ("source", "target"),
    "gpu.memcpy": ("src", "dst"),
    "nvgpu.device_async_copy": ("src", "dst"),
    "amdgpu.gather_to_lds": ("src", "dst"),
}
"""The operand that each reads, and the one that it writes."""

has_effects: Registry[Callable[[Operation], frozenset[str] | None]] = Registry()
"""For an op whose effects depend on more than its name."""


@has_effects("vector.transfer_read", "vector.transfer_write")
def _transfer(op: Operation) -> frozenset[str] | None:
    if op.is_opaque:
        return None
    effect = READ if op.name == "vector.transfer_read" else WRITE
    return frozenset({effect} if _buffers(op.operands) else ())


@has_effects("cf.assert")
def _assertion(op: Operation) -> frozenset[str]:
    return frozenset({WRITE})


@has_effects("llvm.load", "llvm.store")
def _llvm_access(op: Operation) -> frozenset[str]:
    """A volatile or ordered access may be seen by others."""
    if op.is_opaque or "volatile_" in op.attributes or op.enum("ordering") not in (None, "not_atomic", "unordered"):
        return frozenset({READ, WRITE})
    return frozenset({READ if op.name == "llvm.load" else WRITE})


def _buffers(values: Collection[Value]) -> list[Value]:
    return [value for value in values if isinstance(value.type, MemRefType)]


def _effects_besides_its_regions(op: Operation) -> frozenset[str] | None:
    """For an op that has those of its regions. Some, like linalg's, have more than their definitions list."""
    if op.has_trait("MemoryEffectOpInterface") and not op.has_trait("NoMemoryEffect"):
        return frozenset() if op.kind.dialect == "linalg" and not _buffers(op.operands) else None
    return EFFECTS & op.kind.traits


def effects_of(op: Operation) -> frozenset[str] | None:
    """Its own and those of the ops inside it. None where they are not known."""
    if declared := has_effects.get(op.kind.hook_name):
        return declared(op)
    if op.has_trait("HasRecursiveMemoryEffects") and not op.is_opaque:
        if (effects := _effects_besides_its_regions(op)) is None:
            return None
        for inner in op.children():
            if (nested := effects_of(inner)) is None:
                return None
            effects |= nested
        return effects
    effects = EFFECTS & op.kind.traits
    return effects if effects or op.has_trait("NoMemoryEffect") else None


def is_dead(op: Operation) -> bool:
    """Whether erasing it changes nothing."""
    if op.has_trait("IsTerminator") or op.has_trait("SymbolOpInterface") or any(each._users for each in op.results):
        return False
    effects = effects_of(op)
    return effects is not None and effects <= {READ, ALLOCATE}


def is_free_of_effects(op: Operation) -> bool:
    return effects_of(op) == frozenset()


class Access(NamedTuple):
    effect: str
    buffer: Value | None
    """None where it may be any."""


ANY_ACCESS = frozenset(Access(effect, None) for effect in EFFECTS)


def own_accesses(op: Operation) -> Collection[Access] | None:
    """Without those of the ops inside it. None where they are not known."""
    if op.is_opaque:
        return None
    if op.name in _COPIES:
        source, target = map(op.operand, _COPIES[op.name])
        return Access(READ, source), Access(WRITE, target)
    effects = _effects_besides_its_regions(op) if op.has_trait("HasRecursiveMemoryEffects") else effects_of(op)
    if effects is None:
        return None
    return [
        Access(effect, buffer)
        for effect in effects
        for buffer in _buffers(op.results if effect == ALLOCATE else op.operands) or (None,)
    ]


def accesses_of(root: Operation, *, ignoring: Collection[str] = ()) -> Iterator[Access]:
    """Its own and those of the ops inside it, except for ops with the names in `ignoring`."""
    for op in root.walk():
        if op.name not in ignoring:
            own = own_accesses(op)
            yield from ANY_ACCESS if own is None else own

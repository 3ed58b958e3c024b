"""Loads and prefetches from global memory, and the barriers that live in the local data share."""

from mlir_lens.dialects.amdgpu.buffers import index_count_faults, is_stated_global_memory
from mlir_lens.dialects.amdgpu.transfers import transfer_bits
from mlir_lens.dialects.dialect import Dialect, Faults
from mlir_lens.dialects.gpu.types import is_workgroup_memory
from mlir_lens.interfaces.memory import MemoryAccess, loads, updates
from mlir_lens.ir import MemRefType, Operation

dialect = Dialect("amdgpu", since=23)

_BARRIER_UPDATES = ("amdgpu.ds_barrier_init", "amdgpu.ds_barrier_arrive", "amdgpu.ds_async_barrier_arrive")
_BARRIER_READ = "amdgpu.ds_barrier_poll_state"

dialect.implements(MemoryAccess, *_BARRIER_UPDATES)(updates("base"))
dialect.implements(MemoryAccess, _BARRIER_READ)(loads("base", is_atomic=True))


@dialect.verifies("amdgpu.global_load_async_to_lds")
def copies_from_global_memory(op: Operation) -> Faults:
    source, destination = (op.operand(name).typed(MemRefType) for name in ("src", "dst"))
    if source.element is not destination.element:
        yield "source and destination element types must match"
    if transfer_bits(op) not in (8, 32, 64, 128):
        yield "transfer type size must be 8, 32, 64, or 128 bits"
    if not is_stated_global_memory(source):
        yield "source memory address space must be global"
    if not is_workgroup_memory(destination):
        yield "destination memory address space must be Workgroup"


@dialect.verifies("amdgpu.global_transpose_load")
def loads_from_global_memory(op: Operation) -> Faults:
    if not is_stated_global_memory(op.operand("src").typed(MemRefType)):
        yield "source memory address space must be Global"


@dialect.verifies("amdgpu.global_prefetch")
def prefetches_global_memory(op: Operation) -> Faults:
    source = op.operand("src").typed(MemRefType)
    yield from index_count_faults(op, "source", "src", "indices")
    if source.memory_space is None:
        yield "the source must have address space attribute"
    if not is_stated_global_memory(source):
        yield "the source must reside in global address space"


@dialect.verifies("amdgpu.global_prefetch")
def hint_suits_the_mode(op: Operation) -> Faults:
    hint, is_speculative = op.enum("temporalHint"), "speculative" in op.attributes
    if is_speculative and op.enum("cacheScope") == "WGP":
        yield "does not support speculative prefetch in WGP scope"
    if hint in ("NT", "LU"):
        yield "does not support NT and LU modes"
    if hint in ("NT_RT", "RT_NT", "NT_HT") and not is_speculative:
        yield "operates only in the speculative mode"


@dialect.verifies(*_BARRIER_UPDATES, _BARRIER_READ)
def barrier_is_in_lds(op: Operation) -> Faults:
    yield from index_count_faults(op, "barrier", "base", "indices")
    if not is_workgroup_memory(op.operand("base").typed(MemRefType)):
        yield "barrier must be in workgroup (LDS) memory"

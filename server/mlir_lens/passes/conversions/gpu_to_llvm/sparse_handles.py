"""Making, asking and destroying the handles of sparse matrices and dense tensors."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.gpu_common.runtime import call_runtime, new_handle
from mlir_lens.passes.conversions.gpu_to_llvm import cusparse
from mlir_lens.passes.conversions.gpu_to_llvm.converter import HostConverter, stream_of
from mlir_lens.passes.folds.constants import made_by
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[HostConverter]()

_FORMATS = {
    "gpu.create_coo": ("CreateCoo", ("colIdxs",)),
    "gpu.create_coo_aos": ("CreateCooAoS", ("idxs",)),
    "gpu.create_csr": ("CreateCsr", ("rowPos", "colIdxs")),
    "gpu.create_csc": ("CreateCsc", ("colPos", "rowIdxs")),
    "gpu.create_bsr": ("CreateBsr", ("bRowPos", "bColIdxs")),
}
"""The function, and the buffers whose index types it is told."""
_DENSE_HANDLE_BYTES, _STRUCTURED_HANDLE_BYTES = 11032, 44104
"""The caller makes room for cuSPARSELt's handles."""


def _own_operands(op: Operation, build: HostConverter) -> list[Value]:
    return cusparse.passed(build, op, *(name for name in op.kind.operands.index if name != "asyncDependencies"))


def _element(op: Operation, buffer: str) -> ir.Type:
    return ir.element_of(op.operand(buffer).type)


def _room_for_handle(build: HostConverter, byte_count: int) -> Value:
    room = build.alloca(ir.I8, build.index_constant(byte_count), alignment=cusparse.SCRATCH_ALIGNMENT)
    return build.like("llvm.bitcast", room)


def _meets_structured_matrix(tensor: Value) -> bool:
    return any(user.name == "gpu.spmm" and cusparse.structured_source(user.operand("spmatA")) for user in tensor.users)


def _dense_kind(creation: Operation) -> str:
    if (rank := len(creation.operand_group("dims"))) not in (1, 2):
        raise Refusal(f"cuSPARSE has dense vectors and matrices, but no tensors of rank {rank}")
    return "DnVec" if rank == 1 else "CuSparseLtDnMat" if _meets_structured_matrix(creation.result) else "DnMat"


@patterns.lowers("gpu.create_dn_tensor")
def dense_tensor(op: Operation, build: HostConverter) -> list[Value]:
    stream, kind = stream_of(op, build), _dense_kind(op)
    arguments = [*cusparse.passed(build, op, "dims", "memref"), cusparse.data_type(build, _element(op, "memref"))]
    if kind != "CuSparseLtDnMat":
        return [new_handle(build, f"Create{kind}", *arguments, stream), stream]
    handle = _room_for_handle(build, _DENSE_HANDLE_BYTES)
    call_runtime(build, f"Create{kind}", handle, *arguments, stream)
    return [handle, stream]


@patterns.lowers(*_FORMATS)
def sparse_matrix(op: Operation, build: HostConverter) -> list[Value]:
    stream, (function, indices) = stream_of(op, build), _FORMATS[op.name]
    operands = _own_operands(op, build)
    types = [cusparse.index_type(build, _element(op, buffer)) for buffer in indices]
    types.append(cusparse.data_type(build, _element(op, "values")))
    return [new_handle(build, function, *operands, *types, stream), stream]


@patterns.lowers("gpu.create_2to4_spmat")
def structured_matrix(op: Operation, build: HostConverter) -> list[Value]:
    stream, operands = stream_of(op, build), _own_operands(op, build)
    type = cusparse.data_type(build, _element(op, "memref"))
    handle = _room_for_handle(build, _STRUCTURED_HANDLE_BYTES)
    call_runtime(build, "CusparseLtCreate2To4SpMat", handle, *operands, type, stream)
    return [handle, stream]


@patterns.lowers("gpu.spgemm_create_descr")
def product_descriptor(op: Operation, build: HostConverter) -> list[Value]:
    stream = stream_of(op, build)
    return [new_handle(build, "SpGEMMCreateDescr", stream), stream]


def _enqueue(op: Operation, build: HostConverter, function: str, *extras: Value) -> Value:
    stream = stream_of(op, build)
    call_runtime(build, function, *_own_operands(op, build), *extras, stream)
    return stream


@patterns.lowers("gpu.destroy_dn_tensor")
def destroy_dense_tensor(op: Operation, build: HostConverter) -> Value:
    if (creation := made_by(op.operand("dnTensor"), "gpu.create_dn_tensor")) is None:
        raise Refusal("whether the tensor is a vector or a matrix is known only from its 'gpu.create_dn_tensor'")
    return _enqueue(op, build, f"Destroy{_dense_kind(creation)}")


@patterns.lowers("gpu.destroy_sp_mat")
def destroy_sparse_matrix(op: Operation, build: HostConverter) -> Value:
    is_structured = cusparse.structured_source(op.operand("spmat"))
    return _enqueue(op, build, "DestroyCuSparseLtSpMat" if is_structured else "DestroySpMat")


@patterns.lowers("gpu.spgemm_destroy_descr", "gpu.set_csr_pointers")
def plain_call(op: Operation, build: HostConverter) -> Value:
    return _enqueue(op, build, "SetCsrPointers" if op.name == "gpu.set_csr_pointers" else "SpGEMMDestroyDescr")


@patterns.lowers("gpu.spmat_get_size")
def sizes(op: Operation, build: HostConverter) -> list[Value]:
    slots = cusparse.slots_in(build, cusparse.room_for_three(build, ir.I64), range(3))
    stream = _enqueue(op, build, "SpMatGetSize", *slots)
    return [*(build.load(ir.I64, slot) for slot in slots), stream]

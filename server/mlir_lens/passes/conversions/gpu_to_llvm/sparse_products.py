"""Products with sparse matrices, and the sizes of the buffers that they need."""

from functools import cache

from mlir_lens import ir
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value
from mlir_lens.passes.conversions.gpu_common.runtime import call_runtime
from mlir_lens.passes.conversions.gpu_to_llvm import cusparse
from mlir_lens.passes.conversions.gpu_to_llvm.converter import HostConverter, stream_of
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[HostConverter]()

_FUNCTIONS = {
    "gpu.spmv": "SpMV",
    "gpu.spmv_buffer_size": "SpMVBufferSize",
    "gpu.sddmm": "SDDMM",
    "gpu.sddmm_buffer_size": "SDDMMBufferSize",
    "gpu.spgemm_copy": "SpGEMMCopy",
}
_SPGEMM_PHASES = {"WORK_ESTIMATION": "SpGEMMWorkEstimation", "COMPUTE": "SpGEMMCompute"}
_TRANSPOSITIONS = {"NON_TRANSPOSE": 0, "TRANSPOSE": 1, "CONJUGATE_TRANSPOSE": 2}
_PRUNINGS = {"NONE": 0, "PRUNE_ONLY": 1, "PRUNE_AND_CHECK": 2}
_STRUCTURED_COMPUTE_TYPES: dict[Type, int] = {ir.F16: 0, ir.I32: 1}
_STRUCTURED_BUFFER_COUNT = 3


def _groups(op: Operation, *prefixes: str) -> list[str]:
    return [name for name in op.kind.operands.index if name.startswith(prefixes)]


def _matrices(op: Operation, build: HostConverter) -> list[Value]:
    return cusparse.passed(build, op, *_groups(op, "spmat", "dn"))


def _modes(op: Operation, build: HostConverter) -> list[Value]:
    return [build.i32(_TRANSPOSITIONS[mode]) for name in ("modeA", "modeB") if (mode := op.enum(name))]


def _require_buffers(op: Operation, count: int, needed: int) -> None:
    if count != needed:
        raise Refusal(f"'{op.name}' of such a matrix has {needed} buffer{'s' * (needed > 1)}, not {count}")


def _multiply(op: Operation, build: HostConverter, function: str) -> list[Value]:
    """The functions all order their arguments alike, and give a size where the op does."""
    stream, data_type = (
        stream_of(op, build),
        cache(lambda: cusparse.data_type(build, op.type_attr("computeType", Type))),
    )
    if op.name == "gpu.sddmm" or op.name.startswith("gpu.spgemm"):  # in mlir-opt's order
        data_type()
    call = call_runtime(
        build,
        function,
        *cusparse.passed(build, op, *_groups(op, "desc")),
        *_modes(op, build),
        *_matrices(op, build),
        data_type(),
        *cusparse.passed(build, op, *_groups(op, "buffer")),
        stream,
        result=build.types.index if len(op.results) > 1 else llvm.VOID,
    )
    return [*call.results, stream]


@patterns.lowers("gpu.spmm")
def matrix_product(op: Operation, build: HostConverter) -> list[Value]:
    count = len(op.operand_group("buffers"))
    if not cusparse.structured_source(op.operand("spmatA")):
        _require_buffers(op, count, 1)
        return _multiply(op, build, "SpMM")
    _require_buffers(op, count, _STRUCTURED_BUFFER_COUNT)
    stream, type = stream_of(op, build), op.type_attr("computeType", Type)
    build.leave_unused(lambda: (_modes(op, build), cusparse.data_type(build, type)))
    call_runtime(build, "CuSparseLtSpMM", *_matrices(op, build), *cusparse.passed(build, op, "buffers"), stream)
    return [stream]


@patterns.lowers("gpu.spmm_buffer_size")
def matrix_product_buffers(op: Operation, build: HostConverter) -> list[Value]:
    count, type = len(op.result_group("bufferSzs")), op.type_attr("computeType", Type)
    if (source := cusparse.structured_source(op.operand("spmatA"))) is None:
        _require_buffers(op, count, 1)
        return _multiply(op, build, "SpMMBufferSize")
    _require_buffers(op, count, _STRUCTURED_BUFFER_COUNT)
    if type not in _STRUCTURED_COMPUTE_TYPES:
        raise Refusal(f"cuSPARSELt computes in f16 or i32, not in {type!r}")
    stream, modes = stream_of(op, build), _modes(op, build)
    pruning, code = build.i32(_PRUNINGS[source.enum("pruneFlag") or "NONE"]), build.i32(_STRUCTURED_COMPUTE_TYPES[type])
    room = cusparse.room_for_three(build, llvm.pointer())
    call_runtime(build, "CuSparseLtSpMMBufferSize", room, *modes, *_matrices(op, build), code, pruning, stream)
    slots = [room, *cusparse.slots_in(build, room, range(1, 3))]
    return [*(build.load(ir.I64, slot) for slot in slots), stream]


@patterns.lowers(*_FUNCTIONS, "gpu.spgemm_work_estimation_or_compute")
def product(op: Operation, build: HostConverter) -> list[Value]:
    return _multiply(op, build, _FUNCTIONS.get(op.name) or _SPGEMM_PHASES[op.enum("kind") or "COMPUTE"])

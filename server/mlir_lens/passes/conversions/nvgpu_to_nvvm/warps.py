"""Products by one warp. Each row of a thread's vector is one register, or two of a result's."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.common.shapes import integer_items
from mlir_lens.dialects.llvm import types as llvm
from mlir_lens.ir import Operation, Type, Value, VectorType
from mlir_lens.passes.conversions.nvvm_to_llvm.assembly import inline_ptx, placeholders
from mlir_lens.passes.conversions.to_llvm import LlvmConverter, element_pointer
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_FACTORS = {"i4": "s4", "i8": "s8", "f16": "f16", "bf16": "bf16", "f32": "tf32", "f64": "f64"}
_SUMS = {"i32": "s32", "f16": "f16", "f32": "f32", "f64": "f64"}
_PACKED_AS_WORDS = ("s4", "s8", "bf16", "tf32")
_TILE_SIZE = 8


@patterns.lowers("nvgpu.ldmatrix")
def load(op: Operation, build: LlvmConverter) -> Value:
    type = build.result_type(op)
    count = llvm.length_of(type)
    loaded = build.value(
        "nvvm.ldmatrix",
        llvm.struct(*[ir.I32] * count) if count > 1 else ir.I32,
        element_pointer(build, op.operand("srcMemref"), op.operand_group("indices")),
        hint="words",
        num=op.integer("numTiles"),
        layout="col" if op.integer("transpose") else "row",
        shape=build.context.make("#nvvm.ld_st_matrix_shape", (_TILE_SIZE, _TILE_SIZE)),
        eltType="b16",
    )
    words = (build.extract_value(loaded, at) if count > 1 else loaded for at in range(count))
    return build.pack(type, (build.bitcast(word, llvm.element_of(type), hint="row") for word in words))


def _ptx_types(op: Operation) -> list[str]:
    """Of A, B and C."""
    a, b, c = (str(ir.element_of(type)) for type in op.operand_types[:3])
    if a == "f32" and "tf32Enabled" not in op.attributes:
        raise Refusal("tensor cores round f32 to tf32; give the op `tf32Enabled` to allow that")
    if a not in _FACTORS or b not in _FACTORS or c not in _SUMS:
        raise Refusal(f"tensor cores cannot add products of {a} and {b} to {c}")
    return [_FACTORS[a], _FACTORS[b], _SUMS[c]]


def _registers(build: LlvmConverter, matrix: Value, ptx_type: str) -> list[Value]:
    """`matrix` is a value of the source program."""
    whole, (count, length) = build.converted(matrix), matrix.typed(VectorType).shape
    rows = (build.extract_value(whole, at, hint="row") for at in range(count))
    if ptx_type == "f16":
        return list(rows)
    if ptx_type in _PACKED_AS_WORDS:
        return [build.bitcast(row, ir.I32, hint="word") for row in rows]
    return [build.extract_element(row, build.constant(ir.I64, at), hint="item") for row in rows for at in range(length)]


def _operands(op: Operation, build: LlvmConverter, ptx_types: Sequence[str]) -> list[list[Value]]:
    return [_registers(build, matrix, type) for matrix, type in zip(op.operands, ptx_types, strict=False)]


def _struct_like(registers: Sequence[Value]) -> Type:
    return llvm.struct(*(register.type for register in registers))


def _as_rows(op: Operation, build: LlvmConverter, registers: Value) -> Value:
    type = build.result_type(op)
    row_type, length = llvm.element_of(type), op.result.typed(VectorType).shape[1]
    types = llvm.members_of(registers.type)
    members = (build.extract_value(registers, at, hint="sum") for at in range(len(types)))
    if types[0] is row_type:
        return build.pack(type, list(members))
    rows = []
    for _ in range(len(types) // length):
        row = build.poison(row_type)
        for at, member in enumerate(list(islice(members, length))):
            row = build.insert_element(row, member, build.i32(at), hint="row")
        rows.append(row)
    return build.pack(type, rows)


def _shape(op: Operation) -> list[int]:
    return integer_items(op.attributes["mmaShape"])


@patterns.lowers("nvgpu.mma.sync")
def product(op: Operation, build: LlvmConverter) -> Value:
    types = _ptx_types(op)
    a, b, c = _operands(op, build, types)
    attributes: dict[str, Any] = {
        "shape": build.context.make("#nvvm.shape", _shape(op)),
        "layoutA": "row",
        "layoutB": "col",
        "multiplicandAPtxType": types[0],
        "multiplicandBPtxType": types[1],
        "intOverflowBehavior": "satfinite" if types[2] == "s32" else None,
    }
    operands = {"operandA": a, "operandB": b, "operandC": c}
    return _as_rows(op, build, build.op("nvvm.mma.sync", operands, [_struct_like(c)], attributes=attributes).result)


@patterns.lowers("nvgpu.mma.sp.sync")
def sparse_product(op: Operation, build: LlvmConverter) -> Value:
    types, (m, n, k) = _ptx_types(op), _shape(op)
    a, b, c = _operands(op, build, types)
    groups, used = [], 0
    for registers in (c, a, b, c):
        groups.append(f"{{{placeholders(used, len(registers), ',')}}}")
        used += len(registers)
    overflow = ["satfinite"] if types[2] == "s32" else []
    name = ".".join(["mma.sp.sync.aligned", f"m{m}n{n}k{k}", "row.col", *overflow, types[2], *types])
    code = f"{name} {','.join(groups)},${used},{op.integer('sparsitySelector'):#x};"
    operands = [*a, *b, *c, build.bitcast(build.operand(op, "sparseMetadata"), ir.I32, hint="metadata")]
    constraints = ["=r"] * len(c) + ["r"] * len(operands)
    return _as_rows(op, build, inline_ptx(build, code, constraints, operands, [_struct_like(c)]).result)

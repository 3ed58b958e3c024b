"""`wgmma` on factors that NumPy has laid out, in each swizzle and for each width of element."""

import ml_dtypes
import numpy as np
import pytest

from tests.simulator.programs import kernel, simulate

SIZE, THREADS = 64, 128
IMAGE = f"{THREADS}x16xi32"
TILE = f"memref<{IMAGE}, #gpu.address_space<workgroup>>"
MODES = {0: 0, 128: 1, 64: 2, 32: 3}
DTYPES = {"f16": "f2", "bf16": ml_dtypes.bfloat16, "tf32": "f4", "e4m3": ml_dtypes.float8_e4m3fn, "s8": "i1"}


def laid_out(matrix, swizzle, is_transposed):
    """The words of a matrix of M or N by K, and the fields of its descriptor."""
    outer, inner = np.indices(matrix.shape)
    row, byte = (inner, outer * matrix.itemsize) if is_transposed else (outer, inner * matrix.itemsize)
    if swizzle:
        leading, stride = 16 * swizzle, 8 * swizzle
        offsets = row // 8 * stride + row % 8 * swizzle + byte // swizzle * leading + byte % swizzle
        offsets ^= (offsets >> 7) % (swizzle // 16) << 4
    else:
        leading, stride = 128, 256
        down, along = (leading, stride) if is_transposed else (stride, leading)
        offsets = row // 8 * down + row % 8 * 16 + byte // 16 * along + byte % 16
    image = np.zeros(THREADS * 64 // matrix.itemsize, matrix.dtype)
    image[offsets // matrix.itemsize] = matrix
    return image.view("i4").reshape(THREADS, -1).tolist(), leading << 12 | stride << 28 | MODES[swizzle] << 62


def product(element, depth, fields, is_transposed):
    sum, scale = "i32" if element == "s8" else "f32", "#nvvm.wgmma_scale_in<one>"
    sums, out = f"!llvm.struct<({', '.join([sum] * 32)})>", f"memref<{THREADS}x32x{sum}>"
    layouts = ("col", "row") if is_transposed else ("row", "col")
    lines = [f"%fields = arith.constant {fields:#x} : i64", "%four = arith.constant 4 : i64"]
    for name in "ab":
        lines += [
            f"%{name}_row = vector.load %{name}[%t, %c0] : memref<{IMAGE}>, vector<16xi32>",
            f"vector.store %{name}_row, %{name}_tile[%t, %c0] : {TILE}, vector<16xi32>",
            f"%{name}_index = memref.extract_aligned_pointer_as_index %{name}_tile : {TILE} -> index",
            f"%{name}_address = arith.index_cast %{name}_index : index to i64",
            f"%{name}_start = arith.shrui %{name}_address, %four : i64",
            f"%{name}_descriptor = arith.ori %{name}_start, %fields : i64",
        ]
    lines.append(f"""gpu.barrier
    %nothing = llvm.mlir.undef : {sums}
    nvvm.wgmma.fence.aligned
    %sums = nvvm.wgmma.mma_async %a_descriptor, %b_descriptor, %nothing, #nvvm.shape<m = 64, n = 64, k = {depth}>,
        D [<{sum.replace("i", "s")}>, <zero>], A [<{element}>, {scale}, <{layouts[0]}>],
        B [<{element}>, {scale}, <{layouts[1]}>] : {sums} -> {sums}
    nvvm.wgmma.commit.group.sync.aligned
    nvvm.wgmma.wait.group.sync.aligned 0""")
    for at in range(32):
        lines += [
            f"%sum{at} = llvm.extractvalue %sums[{at}] : {sums}",
            f"%at{at} = arith.constant {at} : index",
            f"memref.store %sum{at}, %out[%t, %at{at}] : {out}",
        ]
    tiles = ", ".join(f"%{name}_tile: {TILE} {{llvm.align = 1024 : i64}}" for name in "ab")
    parameters = f"%a: memref<{IMAGE}>, %b: memref<{IMAGE}>, %out: {out}"
    return kernel(parameters, "\n".join(lines), f"workgroup({tiles})", block=THREADS)


@pytest.mark.parametrize(
    ("element", "swizzle", "is_transposed"),
    [
        *[("f16", 0, True), ("bf16", 32, True), ("f16", 64, True)],
        *[("e4m3", 0, False), ("tf32", 32, False), ("s8", 64, False)],
    ],
)
def test_the_factors_are_read_as_their_descriptors_say(element, swizzle, is_transposed):
    depth = 32 // np.dtype(DTYPES[element]).itemsize
    a, b = np.random.default_rng(1).integers(-3, 4, (2, SIZE, depth))
    (left, fields), (right, _) = (laid_out(each.astype(DTYPES[element]), swizzle, is_transposed) for each in (a, b))
    out = simulate(product(element, depth, fields, is_transposed), left, right, "zeros", chip="sm_90a")["out"]
    thread, at = np.indices(out.shape)
    rows, columns = thread // 32 * 16 + thread % 32 // 4 + at // 2 % 2 * 8, at // 4 * 8 + thread % 4 * 2 + at % 2
    assert np.array_equal(out, (a @ b.T)[rows, columns])

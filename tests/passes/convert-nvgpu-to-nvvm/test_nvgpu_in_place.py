"""`mlir-lens lower --to nvvm` on the nvgpu dialect."""

import re

import pytest

from tests.support import mlir_lens, mlir_opt

KERNEL = """\
!barriers = !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>>
!shared = memref<64x64xf16, #gpu.address_space<workgroup>>
!map = !nvgpu.tensormap.descriptor<tensor = !shared, swizzle = swizzle_128b,
                                   l2promo = none, oob = zero, interleave = none>
!tile = !nvgpu.warpgroup.descriptor<tensor = !shared>
!sums = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
!out = memref<64x64xf32, 3>
gpu.module @m {
  gpu.func @k(%from: memref<64x64xf16>, %map: !map, %i: index, %c: vector<2x2xf32>, %out: !out)
      workgroup(%shared: !shared) kernel {
    %group = nvgpu.mbarrier.create -> !barriers  // one for the block
    nvgpu.mbarrier.init %group[%i], %i : !barriers
    nvgpu.tma.async.load %map[%i, %i], %group[%i] to %shared : !map, !barriers -> !shared
    %copy = nvgpu.device_async_copy %from[%i, %i], %shared[%i, %i], 8 : memref<64x64xf16> to !shared
    nvgpu.device_async_wait %copy  // before anybody reads
    %a = nvgpu.ldmatrix %shared[%i, %i] {transpose = false, numTiles = 2 : i32} : !shared -> vector<2x2xf16>
    %b = vector.extract_strided_slice %a {offsets = [0], sizes = [1], strides = [1]}
        : vector<2x2xf16> to vector<1x2xf16>
    %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 8]}
        : (vector<2x2xf16>, vector<1x2xf16>, vector<2x2xf32>) -> vector<2x2xf32>
    %tile = nvgpu.warpgroup.generate.descriptor %shared, %map : !shared, !map -> !tile
    %zeros = nvgpu.warpgroup.mma.init.accumulator -> !sums
    %total = scf.for %k = %i to %i step %i iter_args(%sums = %zeros) -> !sums {
      %more = nvgpu.warpgroup.mma %tile, %tile, %sums : !tile, !tile, !sums -> !sums
      scf.yield %more : !sums
    }
    nvgpu.warpgroup.mma.store %total, %out : !sums to !out
    gpu.return
  }
}
"""
NVGPU_OP = re.compile(r"(?<!!)nvgpu\.[\w.]+")


def lower(tmp_path, text, at=None):
    path = tmp_path / "kernel.mlir"
    path.write_text(text)
    line = ["--line", text.count("\n", 0, text.index(at)) + 1] if at else []
    return mlir_lens("lower", path, "--to", "nvvm", *line)


@pytest.mark.parametrize("at", [None, "gpu.func"])
def test_a_module_or_function_is_lowered_whole(tmp_path, at):
    lowered = lower(tmp_path, KERNEL, at).checked()
    generic = mlir_opt("--mlir-print-op-generic", stdin=lowered).checked()
    assert set(re.findall(r'"(\w+)\.[\w.]+"\(', generic.partition('"gpu.module"')[2])) == {"llvm", "nvvm"}
    assert all(comment in lowered for comment in re.findall(r"//.*", KERNEL))


def test_each_op_can_be_lowered_on_its_own(tmp_path):
    text, names = KERNEL, NVGPU_OP.findall(KERNEL)
    for count, name in enumerate(names, 1):
        text = lower(tmp_path, text, at=f" {name}").checked()
        assert NVGPU_OP.findall(text) == names[count:]
    mlir_opt(stdin=text).checked()


def test_a_product_of_f32_says_what_it_lacks(tmp_path):
    text = """func.func @f(%a: vector<2x1xf32>, %b: vector<1x1xf32>, %c: vector<2x2xf32>) {
      %d = nvgpu.mma.sync(%a, %b, %c) {mmaShape = [16, 8, 4]}
          : (vector<2x1xf32>, vector<1x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
      return
    }"""
    run = lower(tmp_path, text, at="nvgpu.mma.sync")
    assert run.status == 1
    assert "give the op `tf32Enabled`" in run.errors

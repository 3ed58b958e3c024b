"""Sizes, alignments and offsets are LLVM's, for every part that asks."""

import random

import pytest

from mlir_lens import ir
from mlir_lens.analysis.data_layout import DEFAULT_LAYOUT
from mlir_lens.backends.llvm_ir.spelling import Types
from mlir_lens.dialects.llvm import types as llvm
from tests.support import our_opt

NUMBERS = [*map(ir.IntegerType, (1, 4, 8, 24, 32, 48, 64, 96, 128, 192)), ir.F16, ir.BF16, ir.F32, ir.F64]


def random_type(rng, depth):
    match rng.randrange(4 if depth else 2):
        case 0:
            return rng.choice([*NUMBERS, llvm.pointer()])
        case 1:
            return ir.VectorType((rng.randint(1, 9),), rng.choice(NUMBERS))
        case 2:
            return llvm.array(rng.randrange(4), random_type(rng, depth - 1))
    members = [random_type(rng, depth - 1) for _ in range(rng.randrange(4))]
    return llvm.struct(*members, form=rng.choice(["", "packed"]))


def test_llvm_agrees():
    binding = pytest.importorskip("llvmlite.binding")
    rng, target = random.Random(1), binding.create_target_data("e-i64:64")
    for type in [random_type(rng, 3) for _ in range(400)]:
        module = binding.parse_assembly(f"@g = external global {Types()(type)}")
        theirs = module.get_global_variable("g").global_value_type
        assert DEFAULT_LAYOUT.of(type) == (target.get_abi_size(theirs), target.get_abi_alignment(theirs)), type
        for at, (_, offset) in enumerate(DEFAULT_LAYOUT.fields_of(type) or ()):
            assert offset == target.get_element_offset(theirs, at), type


@pytest.mark.parametrize(("stride", "is_kept"), [(12, False), (16, True)])
def test_a_spirv_array_is_converted_only_if_llvm_keeps_its_stride(stride, is_kept):
    text = f'spirv.func @f(%a: !spirv.array<2 x vector<3xf32>, stride={stride}>) "None" {{\n  spirv.Return\n}}'
    assert ("!llvm.array<2 x vector<3xf32>>" in our_opt("--convert-spirv-to-llvm", stdin=text).output) == is_kept


def test_a_buffer_resource_covers_the_padding_of_its_elements():
    text = """func.func @f(%m: memref<10xvector<3xf32>>) {
      %fat = amdgpu.fat_raw_buffer_cast %m
        : memref<10xvector<3xf32>> to memref<10xvector<3xf32>, #amdgpu.address_space<fat_raw_buffer>>
      return
    }"""
    assert "constant(160 : i64)" in our_opt("--convert-amdgpu-to-rocdl=chipset=gfx942", stdin=text).checked()


def test_a_named_struct_takes_its_own_size_in_a_vulkan_buffer():
    held = "!spirv.struct<(!spirv.struct<inner, (vector<4xf32> [0])>, f32)>"
    text = f"""module attributes {{spirv.target_env = #spirv.target_env<
      #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>}} {{
      spirv.module Logical GLSL450 {{
        spirv.func @k(%p: !spirv.ptr<{held}, StorageBuffer>
            {{spirv.interface_var_abi = #spirv.interface_var_abi<(0, 0)>}})
            "None" attributes {{spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>}} {{
          spirv.Return
        }}
      }}
    }}"""
    pipeline = "--pass-pipeline=builtin.module(spirv.module(spirv-lower-abi-attrs))"
    assert "f32 [16])" in our_opt(pipeline, stdin=text).checked()


@pytest.mark.parametrize("space", ["3", "#gpu.address_space<workgroup>", "#spirv.storage_class<Workgroup>"])
def test_workgroup_memory_is_known_by_each_of_its_names(space):
    text = f"""gpu.module @m {{
      gpu.func @k(%m: memref<4xf32, {space}> {{gpu.promote_workgroup}}) kernel {{
        gpu.return
      }}
    }}"""
    pipeline = "--pass-pipeline=builtin.module(gpu.module(gpu.func(gpu-promote-workgroup-memory)))"
    assert "%m is in workgroup memory already" in our_opt(pipeline, stdin=text).errors

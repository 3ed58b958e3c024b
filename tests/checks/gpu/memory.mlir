gpu.module @nvidia [#nvvm.target<chip = "sm_80">] {
  memref.global "private" @table : memref<1024xi8, 3>  // ^
  memref.global "private" @elsewhere : memref<100000xi8>
  func.func @helper() {
    %table = memref.get_global @table : memref<1024xi8, 3>
    return
  }
  gpu.func @just_fits() workgroup(%tile: memref<12288xf32, 3>) private(%own: memref<4xf32, 5>) kernel {
    %other = memref.get_global @elsewhere : memref<100000xi8>
    gpu.return
  }
  gpu.func @with_its_callee() workgroup(%tile: memref<12288xf32, 3>) kernel {  // ! workgroup-memory
    func.call @helper() : () -> ()
    gpu.return
  }
  gpu.func @one_global_twice() workgroup(%tile: memref<12032xf32, 3>) kernel {
    %table = memref.get_global @table : memref<1024xi8, 3>
    func.call @helper() : () -> ()
    gpu.return
  }
  llvm.mlir.global internal @lowered() {addr_space = 3 : i32} : !llvm.array<4096 x struct<(f64, vector<2xf32>)>>
  llvm.func @after_lowering() attributes {nvvm.kernel} {  // ! workgroup-memory
    %at = llvm.mlir.addressof @lowered : !llvm.ptr<3>
    llvm.return
  }
}

// -----
gpu.module @no_chip {
  gpu.func @fits_on_amd() workgroup(%tile: memref<16384xf32, 3>) kernel {
    gpu.return
  }
  gpu.func @evidently_nvidia() workgroup(%tile: memref<16384xf32, 3>) kernel {  // ! workgroup-memory
    nvvm.barrier0
    gpu.return
  }
  gpu.func @fits_nowhere() kernel {  // ! workgroup-memory
    %tile = memref.alloc() : memref<16385xf32, #gpu.address_space<workgroup>>  // ^
    gpu.return
  }
}

// -----
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @tile : !spirv.ptr<!spirv.struct<(!spirv.array<20000 x f32>)>, Workgroup>  // ^
  spirv.func @main() "None" {  // ! workgroup-memory
    %tile = spirv.mlir.addressof @tile : !spirv.ptr<!spirv.struct<(!spirv.array<20000 x f32>)>, Workgroup>
    spirv.Return
  }
}

// -----
gpu.module @padding [#nvvm.target<chip = "sm_80">] {
  gpu.func @three_take_the_room_of_four() workgroup(%tile: memref<4000xvector<3xf32>, 3>) kernel {  // ! workgroup-memory
    gpu.return
  }
  gpu.func @bits_are_packed() workgroup(%tile: memref<49152xvector<8xi1>, 3>) kernel {
    gpu.return
  }
}

// RUN: mlir-lens opt --convert-gpu-to-nvvm %s | FileCheck %s

gpu.module @ampere [#nvvm.target<chip = "sm_80">] {
  // CHECK-LABEL: @unsigned
  // CHECK: nvvm.redux.sync umin %arg0
  // CHECK: %[[ACTIVE:.*]] = llvm.call_intrinsic "llvm.nvvm.activemask"
  // CHECK: nvvm.redux.sync umax %{{.*}}, %[[ACTIVE]]
  gpu.func @unsigned(%x: i32) -> i32 {
    %0 = gpu.subgroup_reduce minui %x uniform : (i32) -> i32
    %1 = gpu.subgroup_reduce maxui %0 : (i32) -> i32
    gpu.return %1 : i32
  }
}

gpu.module @also_volta [#nvvm.target<chip = "sm_80">, #nvvm.target<chip = "sm_70">] {
  // CHECK-LABEL: @no_redux
  // CHECK-COUNT-5: nvvm.shfl.sync bfly
  gpu.func @no_redux(%x: i32) -> i32 {
    %0 = gpu.subgroup_reduce add %x uniform : (i32) -> i32
    gpu.return %0 : i32
  }
}

gpu.module @blackwell [#nvvm.target<chip = "sm_100a">] {
  // CHECK-LABEL: @floats
  // CHECK: nvvm.redux.sync fmax %arg0, %{{.*}} {nan = true}
  gpu.func @floats(%x: f32) -> f32 {
    %0 = gpu.subgroup_reduce maximumf %x uniform : (f32) -> f32
    gpu.return %0 : f32
  }
}

!acc = !gpu.mma_matrix<16x16xf32, "COp">
!bytes = !gpu.mma_matrix<16x16xsi8, "AOp">
gpu.module @matrices {
  // CHECK-LABEL: @difference
  // CHECK-COUNT-8: llvm.fsub
  // CHECK-COUNT-8: llvm.fneg
  gpu.func @difference(%a: !acc, %b: !acc) -> !acc {
    %0 = gpu.subgroup_mma_elementwise subf %a, %b : (!acc, !acc) -> !acc
    %1 = gpu.subgroup_mma_elementwise negatef %0 : (!acc) -> !acc
    gpu.return %1 : !acc
  }

  // CHECK-LABEL: @packed
  // CHECK-COUNT-4: llvm.insertelement %arg1
  // CHECK-COUNT-2: llvm.sdiv %{{.*}} : vector<4xi8>
  // CHECK-COUNT-2: llvm.sub %{{.*}} : vector<4xi8>
  gpu.func @packed(%a: !bytes, %by: si8) -> !bytes {
    %b = gpu.subgroup_mma_constant_matrix %by : !bytes
    %0 = gpu.subgroup_mma_elementwise divs %a, %b : (!bytes, !bytes) -> !bytes
    %1 = gpu.subgroup_mma_elementwise negates %0 : (!bytes) -> !bytes
    gpu.return %1 : !bytes
  }
}

// RUN: mlir-lens opt --convert-gpu-to-rocdl=runtime=HIP %s | FileCheck %s

gpu.module @m [#rocdl.target<chip = "gfx1100">] {
  // CHECK: llvm.mlir.global internal constant @printfFormat_0("100%% sure\0A\00")
  // CHECK-LABEL: llvm.func @assertion
  // CHECK: llvm.cond_br %arg0, ^[[PASSED:.*]], ^[[FAILED:.*]]
  // CHECK: ^[[FAILED]]:
  // CHECK: llvm.call @__ockl_printf_append_string_n
  // CHECK-NEXT: llvm.intr.trap
  gpu.func @assertion(%ok: i1) {
    cf.assert %ok, "100% sure"
    gpu.return
  }

  // CHECK-LABEL: llvm.func @no_row_swaps
  // CHECK: rocdl.ds_swizzle
  gpu.func @no_row_swaps(%x: i32) -> i32 {
    %offset = arith.constant 16 : i32
    %width = arith.constant 64 : i32
    %0:2 = gpu.shuffle xor %x, %offset, %width : i32
    gpu.return %0#0 : i32
  }

  // CHECK-LABEL: llvm.func @brain_float
  // CHECK: llvm.call @__ocml_exp_f32
  gpu.func @brain_float(%x: bf16) -> bf16 {
    %0 = math.exp %x : bf16
    gpu.return %0 : bf16
  }
}

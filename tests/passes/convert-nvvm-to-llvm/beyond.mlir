// RUN: mlir-lens opt --convert-nvvm-to-llvm %s | FileCheck %s

// CHECK-LABEL: @guard_and_special_register
// CHECK: "@$2 add.u32 $0, $1, %tid.x;", "=r,r,b" %arg0, %arg1
llvm.func @guard_and_special_register(%n: i32, %p: i1) -> i32 {
  %0 = nvvm.inline_ptx "add.u32 {$w0}, {$r0}, %tid.x;" ro(%n : i32), predicate = %p -> i32
  llvm.return %0 : i32
}

// CHECK-LABEL: @only_later_uses_see_a_change
// CHECK: %[[BEFORE:.*]] = llvm.fneg %arg0
// CHECK: %[[AFTER:.*]] = llvm.inline_asm {{.*}} "scale $0, $1;", "=f,r,0" %arg1, %arg0
// CHECK: llvm.fadd %[[BEFORE]], %[[AFTER]]
llvm.func @only_later_uses_see_a_change(%x: f32, %n: i32) -> f32 {
  %0 = llvm.fneg %x : f32
  nvvm.inline_ptx "scale {$rw0}, {$r0};" ro(%n : i32) rw(%x : f32)
  %1 = llvm.fadd %0, %x : f32
  llvm.return %1 : f32
}

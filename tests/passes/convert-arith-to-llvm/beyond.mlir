// RUN: mlir-lens opt --convert-arith-to-llvm %s | FileCheck %s

// CHECK-LABEL: @no_instruction_makes_a_small_float
// CHECK: arith.sitofp
func.func @no_instruction_makes_a_small_float(%n: i32) -> f8E5M2 {
  %0 = arith.sitofp %n : i32 to f8E5M2
  return %0 : f8E5M2
}

// CHECK-LABEL: @index_with_carry
// CHECK: llvm.intr.uadd.with.overflow{{.*}} -> !llvm.struct<(i64, i1)>
func.func @index_with_carry(%a: index, %b: index) -> (index, i1) {
  %sum, %carry = arith.addui_extended %a, %b : index, i1
  return %sum, %carry : index, i1
}

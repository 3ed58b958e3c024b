// RUN: mlir-lens opt --convert-spirv-to-llvm --split-input-file --verify-diagnostics %s | FileCheck %s

// mlir-opt fails on each of these, or gives IR that does not verify.

// CHECK-LABEL: llvm.func @selection_with_a_result
// CHECK: llvm.cond_br %arg1, ^bb1, ^bb2(%arg0 : i32)
// CHECK: ^bb2(%[[CHOSEN:.*]]: i32):
// CHECK: llvm.return %[[CHOSEN]]
spirv.func @selection_with_a_result(%n: si32, %p: i1) -> si32 "None" {
  %chosen = spirv.mlir.selection control(Flatten) -> si32 {
    spirv.BranchConditional %p, ^double, ^end(%n : si32)
  ^double:
    %twice = spirv.IAdd %n, %n : si32
    spirv.Branch ^end(%twice : si32)
  ^end(%either: si32):
    spirv.mlir.merge %either : si32
  }
  spirv.ReturnValue %chosen : si32
}

// CHECK-LABEL: llvm.func @component_of_a_member
// CHECK: %[[VECTOR:.*]] = llvm.extractvalue %arg0[1]
// CHECK: %[[CHANGED:.*]] = llvm.insertelement %arg1, %[[VECTOR]]
// CHECK: llvm.insertvalue %[[CHANGED]], %arg0[1]
// CHECK: llvm.extractelement
spirv.func @component_of_a_member(%rows: !spirv.array<2 x vector<4xf32>>, %x: f32) -> f32 "None" {
  %changed = spirv.CompositeInsert %x, %rows[1 : i32, 3 : i32] : f32 into !spirv.array<2 x vector<4xf32>>
  %other = spirv.CompositeExtract %changed[0 : i32, 3 : i32] : !spirv.array<2 x vector<4xf32>>
  spirv.ReturnValue %other : f32
}

// CHECK-LABEL: llvm.func @never
// CHECK: llvm.unreachable
spirv.func @never() "None" {
  spirv.Branch ^end
^end:
  spirv.Unreachable
}

// CHECK: llvm.func @block(!llvm.struct<(i32, array<0 x f32>)>)
spirv.func @block(!spirv.struct<(i32 [0, NonWritable], !spirv.rtarray<f32, stride=4> [4]), Block>) "None"

// CHECK-LABEL: llvm.func @wide_amount
// CHECK: llvm.trunc %arg1 : i64 to i16
// CHECK: llvm.store volatile {{.*}} {alignment = 2 : i64}
spirv.func @wide_amount(%n: i16, %by: i64, %to: !spirv.ptr<i16, Function>) "None" {
  %shifted = spirv.ShiftLeftLogical %n, %by : i16, i64
  spirv.Store "Function" %to, %shifted ["Volatile|Aligned", 2] : i16
  spirv.Return
}

// -----

// expected-error @below {{is not its element's size}}
spirv.func @gaps(!spirv.array<4 x f32, stride=16>) "None"

// -----

// expected-error @below {{are not the natural ones}}
spirv.func @padding(!spirv.struct<(i8 [0], i8 [4])>) "None"

// -----

spirv.module Logical GLSL450 {
  // expected-error @below {{has no Workgroup variables}}
  spirv.GlobalVariable @tile : !spirv.ptr<f32, Workgroup>
}

// -----

spirv.func @vector_reduction(%v: vector<2xf32>) "None" {
  // expected-error @below {{there is no built-in function for a 'vector<2xf32>'}}
  %sum = spirv.GroupFAdd <Workgroup> <Reduce> %v : vector<2xf32>
  spirv.Return
}

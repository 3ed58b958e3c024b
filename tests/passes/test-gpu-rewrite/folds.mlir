// RUN: mlir-lens opt --test-gpu-rewrite %s | FileCheck %s

// CHECK-LABEL: @llvm_folds
// CHECK-NEXT: %[[TRUE:.*]] = llvm.mlir.constant(true)
// CHECK-NEXT: %[[BITS:.*]] = llvm.mlir.constant(4081 : i32)
// CHECK-NEXT: %[[CAST:.*]] = llvm.bitcast %arg0 : i32 to vector<2xi16>
// CHECK-NEXT: %[[NEXT:.*]] = llvm.getelementptr %arg1[1]
// CHECK-NEXT: "use.all"(%arg0, %[[CAST]], %[[NEXT]], %[[BITS]], %[[TRUE]])
llvm.func @llvm_folds(%x: i32, %p: !llvm.ptr, %pair: !llvm.struct<(i32, i32)>) {
  %byte = llvm.mlir.constant(-1 : i8) : i8
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %first = llvm.insertvalue %x, %pair[0] : !llvm.struct<(i32, i32)>
  %both = llvm.insertvalue %one, %first[1] : !llvm.struct<(i32, i32)>
  %field = llvm.extractvalue %both[0] : !llvm.struct<(i32, i32)>
  %float = llvm.bitcast %x : i32 to f32
  %halves = llvm.bitcast %float : f32 to vector<2xi16>
  %same = llvm.getelementptr %p[0] : (!llvm.ptr) -> !llvm.ptr, f32
  %next = llvm.getelementptr %same[%one] : (!llvm.ptr, i32) -> !llvm.ptr, f32
  %wide = llvm.zext %byte : i8 to i32
  %raised = llvm.shl %wide, %four : i32
  %bits = llvm.or %raised, %one : i32
  %equal = llvm.icmp "eq" %x, %field : i32
  "use.all"(%field, %halves, %next, %bits, %equal) : (i32, vector<2xi16>, !llvm.ptr, i32, i1) -> ()
  llvm.return
}

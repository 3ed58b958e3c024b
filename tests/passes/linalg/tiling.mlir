// RUN: mlir-lens opt --scf-parallel-loop-tiling="parallel-loop-tile-sizes=4 no-min-max-bounds" %s | FileCheck %s

// The guard tests the very index that the body uses. mlir-opt's would skip the iteration 9.
// CHECK: scf.parallel (%[[CORNER:.*]]) =
// CHECK: scf.parallel (%[[OFFSET:.*]]) =
// CHECK-NOT: arith.muli
// CHECK: arith.constant true
// CHECK-NEXT: %[[INDEX:.*]] = arith.addi %[[OFFSET]], %[[CORNER]]
// CHECK-NEXT: arith.cmpi ult, %[[INDEX]], %c14
func.func @long_steps(%out: memref<14xindex>) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c14 = arith.constant 14 : index
  scf.parallel (%i) = (%c0) to (%c14) step (%c3) {
    memref.store %i, %out[%i] : memref<14xindex>
  }
  return
}

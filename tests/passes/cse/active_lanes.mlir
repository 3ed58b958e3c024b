// RUN: mlir-lens opt --cse %s | FileCheck %s

// The first active lane inside the branch need not be the first one outside it.
// CHECK: gpu.subgroup_broadcast
// CHECK-NEXT: scf.if
// CHECK-NEXT: gpu.subgroup_broadcast
func.func @divergent(%c: i1, %x: i32) {
  %all = gpu.subgroup_broadcast %x, first_active_lane : i32
  %again = gpu.subgroup_broadcast %x, first_active_lane : i32
  scf.if %c {
    %some = gpu.subgroup_broadcast %x, first_active_lane : i32
    "use.all"(%all, %again, %some) : (i32, i32, i32) -> ()
  }
  return
}

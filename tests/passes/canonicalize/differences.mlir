// RUN: mlir-lens opt --canonicalize %s | FileCheck %s

// CHECK-LABEL: @narrowing_round_trip
// CHECK-COUNT-2: arith.index_cast
func.func @narrowing_round_trip(%i: index) -> index {
  %low = arith.index_cast %i : index to i8
  %back = arith.index_cast %low : i8 to index
  return %back : index
}

// -100 + 100 + 100 overflows at no step, but -100 + -56 does.
// CHECK-LABEL: @constants_that_wrap
// CHECK: arith.addi %arg0, %c-56_i8 : i8
func.func @constants_that_wrap(%x: i8) -> i8 {
  %c100 = arith.constant 100 : i8
  %a = arith.addi %x, %c100 overflow<nsw> : i8
  %b = arith.addi %a, %c100 overflow<nsw> : i8
  return %b : i8
}

// CHECK-LABEL: @mapped
// CHECK: scf.parallel (%{{[^,]*}}, %{{[^,]*}}) =
// CHECK: mapping = [
func.func @mapped(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    "use.all"(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>,
                #gpu.loop_dim_map<processor = block_y, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}

// CHECK-LABEL: @single_pass
// CHECK-NEXT: %[[MADE:.*]] = "use.all"(%arg0)
// CHECK-NEXT: return %[[MADE]]
func.func @single_pass(%x: i32) -> i32 {
  %false = arith.constant false
  %r = scf.while (%a = %x) : (i32) -> i32 {
    %made = "use.all"(%a) : (i32) -> i32
    scf.condition(%false) %made : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %b : i32
  }
  return %r : i32
}

// CHECK-LABEL: @endless_jumps
// CHECK: ^bb1:
// CHECK-NEXT: cf.br ^bb1
func.func @endless_jumps() {
  cf.br ^ping
^ping:
  cf.br ^pong
^pong:
  cf.br ^ping
}

// CHECK-LABEL: @same_layout
// CHECK-NEXT: memref.cast %arg0
func.func @same_layout(%m: memref<8x2xf32>) -> memref<8x2xf32, strided<[2, 1]>> {
  %view = memref.reinterpret_cast %m to offset: [0], sizes: [8, 2], strides: [2, 1] : memref<8x2xf32> to memref<8x2xf32, strided<[2, 1]>>
  return %view : memref<8x2xf32, strided<[2, 1]>>
}

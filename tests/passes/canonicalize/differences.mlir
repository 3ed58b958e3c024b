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

// CHECK-LABEL: @reduction_of_unit_dimensions
// CHECK: %[[SUM:.*]] = arith.addf %arg1, %arg0
// CHECK: arith.select %arg2, %[[SUM]], %arg1
func.func @reduction_of_unit_dimensions(%v: vector<2xf32>, %acc: vector<2xf32>, %mask: vector<2xi1>) -> vector<2xf32> {
  %sum = vector.mask %mask { vector.multi_reduction <add>, %v, %acc [] : vector<2xf32> to vector<2xf32> } : vector<2xi1> -> vector<2xf32>
  return %sum : vector<2xf32>
}

// CHECK-LABEL: @shape_cast_that_moves_a_dimension
// CHECK: vector.shape_cast
func.func @shape_cast_that_moves_a_dimension(%column: vector<4x1xf32>) -> vector<3x4x2xf32> {
  %wide = vector.broadcast %column : vector<4x1xf32> to vector<2x4x3xf32>
  %cast = vector.shape_cast %wide : vector<2x4x3xf32> to vector<3x4x2xf32>
  return %cast : vector<3x4x2xf32>
}

// CHECK-LABEL: @carry_of_zero
// CHECK: spirv.CompositeConstruct %arg0, %cst0_i32
func.func @carry_of_zero(%x: i32) -> !spirv.struct<(i32, i32)> {
  %zero = spirv.Constant 0 : i32
  %sum = spirv.IAddCarry %x, %zero : !spirv.struct<(i32, i32)>
  return %sum : !spirv.struct<(i32, i32)>
}

// CHECK-LABEL: @difference_that_may_wrap
// CHECK: index.sub
func.func @difference_that_may_wrap(%a: index, %b: index) -> i1 {
  %zero = index.constant 0
  %difference = index.sub %a, %b
  %differs = index.cmp ugt(%difference, %zero)
  return %differs : i1
}

// CHECK-LABEL: @integer_that_is_rounded_twice
// CHECK: arith.truncf
func.func @integer_that_is_rounded_twice(%i: i64) -> f32 {
  %double = arith.sitofp %i : i64 to f64
  %single = arith.truncf %double : f64 to f32
  return %single : f32
}

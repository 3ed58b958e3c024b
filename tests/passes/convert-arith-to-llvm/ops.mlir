// TEXT-OF-MLIR-OPT: --convert-arith-to-llvm
// TEXT-OF-MLIR-OPT: --convert-arith-to-llvm=index-bitwidth=32

func.func @integers(%a: i32, %b: i32)
    -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.muli %a, %b : i32
  %3 = arith.divsi %a, %b : i32
  %4 = arith.divui %a, %b : i32
  %5 = arith.remsi %a, %b : i32
  %6 = arith.remui %a, %b : i32
  %7 = arith.andi %a, %b : i32
  %8 = arith.ori %a, %b : i32
  %9 = arith.xori %a, %b : i32
  %10 = arith.shli %a, %b : i32
  %11 = arith.shrsi %a, %b : i32
  %12 = arith.shrui %a, %b : i32
  %13 = arith.maxsi %a, %b : i32
  %14 = arith.maxui %a, %b : i32
  %15 = arith.minsi %a, %b : i32
  %16 = arith.minui %a, %b : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16
      : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
}

func.func @floats(%a: f32, %b: f32) -> (f32, f32, f32, f32, f32, f32, f32, f32, f32, f32) {
  %0 = arith.addf %a, %b : f32
  %1 = arith.subf %a, %b : f32
  %2 = arith.mulf %a, %b : f32
  %3 = arith.divf %a, %b : f32
  %4 = arith.remf %a, %b : f32
  %5 = arith.maximumf %a, %b : f32
  %6 = arith.minimumf %a, %b : f32
  %7 = arith.maxnumf %a, %b : f32
  %8 = arith.minnumf %a, %b : f32
  %9 = arith.negf %a : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : f32, f32, f32, f32, f32, f32, f32, f32, f32, f32
}

func.func @flags(%a: i32, %b: i32, %x: f32) -> (i32, i32, i8, i32, f32, f64, i1, f16, f16, f16, f16, f16) {
  %0 = arith.addi %a, %b overflow<nsw, nuw> : i32
  %1 = arith.shli %a, %b overflow<nuw> {note} : i32
  %2 = arith.trunci %a overflow<nsw> : i32 to i8
  %3 = arith.divui %a, %b exact : i32
  %4 = arith.mulf %x, %x fastmath<nnan,contract> : f32
  %5 = arith.extf %x fastmath<fast> : f32 to f64
  %6 = arith.cmpf ult, %x, %x fastmath<fast> : f32
  %7 = arith.truncf %x to_nearest_even : f32 to f16
  %8 = arith.truncf %x to_nearest_away : f32 to f16
  %9 = arith.truncf %x toward_zero : f32 to f16
  %10 = arith.truncf %x downward : f32 to f16
  %11 = arith.truncf %x upward : f32 to f16
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : i32, i32, i8, i32, f32, f64, i1, f16, f16, f16, f16, f16
}

func.func @casts(%a: i32, %x: f32, %i: index, %small: f8E5M2)
    -> (i64, i64, f32, f32, f32, i16, i16, index, index, i64, i64, bf16, i8) {
  %0 = arith.extsi %a : i32 to i64
  %1 = arith.extui %a : i32 to i64
  %2 = arith.sitofp %a : i32 to f32
  %3 = arith.uitofp %a : i32 to f32
  %4 = arith.bitcast %a : i32 to f32
  %5 = arith.fptosi %x : f32 to i16
  %6 = arith.fptoui %x : f32 to i16
  %7 = arith.index_cast %a : i32 to index
  %8 = arith.index_castui %a : i32 to index
  %9 = arith.index_cast %i : index to i64
  %10 = arith.index_castui %i : index to i64
  %11 = arith.truncf %x : f32 to bf16
  %12 = arith.bitcast %small : f8E5M2 to i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12
      : i64, i64, f32, f32, f32, i16, i16, index, index, i64, i64, bf16, i8
}

func.func @rounded_divisions(%a: vector<4xi32>, %b: vector<4xi32>, %i: index)
    -> (vector<4xi32>, vector<4xi32>, vector<4xi32>, index, index, index) {
  %c8 = arith.constant 8 : index
  %0 = arith.ceildivsi %a, %b : vector<4xi32>
  %1 = arith.ceildivui %a, %b : vector<4xi32>
  %2 = arith.floordivsi %a, %b : vector<4xi32>
  %3 = arith.ceildivsi %i, %c8 : index
  %4 = arith.ceildivui %i, %c8 : index
  %5 = arith.floordivsi %i, %c8 : index
  return %0, %1, %2, %3, %4, %5
      : vector<4xi32>, vector<4xi32>, vector<4xi32>, index, index, index
}

func.func @two_results(%a: i16, %b: i16, %v: vector<4xi32>)
    -> (i16, i1, i16, i16, vector<4xi32>, vector<4xi32>) {
  %0:2 = arith.addui_extended %a, %b : i16, i1
  %1:2 = arith.mului_extended %a, %b : i16
  %2:2 = arith.mulsi_extended %v, %v : vector<4xi32>
  return %0#0, %0#1, %1#0, %1#1, %2#0, %2#1 : i16, i1, i16, i16, vector<4xi32>, vector<4xi32>
}

func.func @comparisons(%a: index, %b: index, %x: f16, %y: f16) -> (i1, i1, i1, f16) {
  %0 = arith.cmpi ule, %a, %b : index
  %1 = arith.cmpf oeq, %x, %y : f16
  %2 = arith.cmpf true, %x, %y : f16
  %3 = arith.select %0, %x, %y : f16
  return %0, %1, %2, %3 : i1, i1, i1, f16
}

func.func @rows(%x: vector<2x3xf32>, %y: vector<2x3xf32>, %c: i1, %n: vector<2x3xi32>)
    -> (vector<2x3xf32>, vector<2x3xi1>, vector<2x3xf32>, vector<2x3xf32>, vector<2x3xindex>) {
  %0 = arith.addf %x, %y : vector<2x3xf32>
  %1 = arith.cmpf olt, %x, %y : vector<2x3xf32>
  %2 = arith.select %1, %x, %y : vector<2x3xi1>, vector<2x3xf32>
  %3 = arith.select %c, %x, %y : vector<2x3xf32>
  %4 = arith.index_cast %n : vector<2x3xi32> to vector<2x3xindex>
  return %0, %1, %2, %3, %4
      : vector<2x3xf32>, vector<2x3xi1>, vector<2x3xf32>, vector<2x3xf32>, vector<2x3xindex>
}

func.func @constants() -> (index, vector<f32>, vector<2x3xf32>, vector<[4]xi8>) {
  %0 = arith.constant 7 : index
  %1 = arith.constant dense<1.5> : vector<f32>
  %2 = arith.constant dense<2.0> : vector<2x3xf32>
  %3 = arith.constant dense<1> : vector<[4]xi8>
  return %0, %1, %2, %3 : index, vector<f32>, vector<2x3xf32>, vector<[4]xi8>
}

func.func @left_alone(%t: tensor<4xi32>, %small: f8E5M2) -> (tensor<4xi32>, tensor<4xi32>, f8E5M2) {
  %0 = arith.addi %t, %t : tensor<4xi32>
  %1 = arith.ceildivsi %t, %t : tensor<4xi32>
  %2 = arith.addf %small, %small : f8E5M2
  return %0, %1, %2 : tensor<4xi32>, tensor<4xi32>, f8E5M2
}

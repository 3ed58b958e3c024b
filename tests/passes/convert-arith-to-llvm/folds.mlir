// TEXT-OF-MLIR-OPT: --convert-arith-to-llvm

func.func @identities(%a: i8, %b: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %top = arith.constant 127 : i8
  %sum = arith.addi %a, %b : i8
  %not = arith.xori %a, %ones : i8
  %product = arith.muli %a, %b overflow<nsw> : i8
  %0 = arith.addi %zero, %a : i8
  %1 = arith.subi %sum, %a : i8
  %2 = arith.subi %a, %a : i8
  %3 = arith.muli %a, %zero : i8
  %4 = arith.divsi %product, %b : i8
  %5 = arith.divui %product, %b : i8
  %6 = arith.remui %a, %one : i8
  %7 = arith.andi %a, %not : i8
  %8 = arith.andi %a, %a : i8
  %9 = arith.ori %not, %a : i8
  %10 = arith.xori %not, %ones : i8
  %11 = arith.maxsi %a, %top : i8
  %12 = arith.minui %a, %ones : i8
  %13 = arith.shli %a, %zero : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

func.func @integer_constants() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i1) {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %zero = arith.constant 0 : i8
  %least = arith.constant -128 : i8
  %ones = arith.constant -1 : i8
  %0 = arith.muli %a, %b : i8
  %1 = arith.divsi %a, %b : i8
  %2 = arith.divui %a, %b : i8
  %3 = arith.ceildivsi %a, %b : i8
  %4 = arith.ceildivui %a, %b : i8
  %5 = arith.floordivsi %a, %b : i8
  %6 = arith.remsi %a, %b : i8
  %7 = arith.remui %a, %b : i8
  %8 = arith.shrsi %a, %b : i8
  %9 = arith.shrui %a, %b : i8
  %10 = arith.maxui %a, %b : i8
  %11 = arith.divsi %a, %zero : i8
  %12 = arith.divsi %least, %ones : i8
  %13 = arith.shli %b, %a : i8
  %14:2 = arith.mului_extended %a, %a : i8
  %15:2 = arith.addui_extended %a, %a : i8, i1
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14#0, %14#1, %15#0, %15#1
      : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i1
}

func.func @floats(%x: f16) -> (f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, i1) {
  %a = arith.constant 0.1 : f16
  %b = arith.constant 3.0 : f16
  %zero = arith.constant 0.0 : f16
  %minus_zero = arith.constant -0.0 : f16
  %nan = arith.constant 0x7E00 : f16
  %0 = arith.addf %a, %b : f16
  %1 = arith.subf %a, %b : f16
  %2 = arith.mulf %a, %b : f16
  %3 = arith.divf %a, %b : f16
  %4 = arith.remf %a, %b : f16
  %5 = arith.minimumf %a, %b : f16
  %6 = arith.addf %x, %zero : f16
  %7 = arith.addf %x, %minus_zero : f16
  %8 = arith.divf %b, %minus_zero : f16
  %9 = arith.maxnumf %x, %nan : f16
  %10 = arith.maximumf %minus_zero, %zero : f16
  %11 = arith.mulf %x, %zero fastmath<nnan,nsz> : f16
  %12 = arith.negf %a : f16
  %13 = arith.cmpf ult, %x, %nan : f16
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13
      : f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, f16, i1
}

func.func @casts(%a: i8, %x: f16) -> (i8, i4, i64, f16, f16, f16, f32, i8, i32, index) {
  %n = arith.constant -300 : i32
  %half = arith.constant 0.5 : f32
  %tenth = arith.constant 0.1 : f32
  %wide = arith.extsi %a : i8 to i32
  %double = arith.extf %x : f16 to f64
  %0 = arith.trunci %wide : i32 to i8
  %1 = arith.trunci %wide : i32 to i4
  %2 = arith.extsi %wide : i32 to i64
  %3 = arith.truncf %double : f64 to f16
  %4 = arith.truncf %half : f32 to f16
  %5 = arith.truncf %tenth : f32 to f16
  %6 = arith.uitofp %n : i32 to f32
  %7 = arith.fptosi %half : f32 to i8
  %8 = arith.bitcast %half : f32 to i32
  %9 = arith.index_castui %n : i32 to index
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i8, i4, i64, f16, f16, f16, f32, i8, i32, index
}

func.func @choices(%a: i32, %b: i32) -> (i1, i1, vector<2xi1>, i32, i32, i32) {
  %four = arith.constant 4 : i32
  %v = arith.constant dense<[1, 5]> : vector<2xi32>
  %w = arith.constant dense<3> : vector<2xi32>
  %same = arith.cmpi eq, %a, %b : i32
  %poison = ub.poison : i32
  %0 = arith.cmpi slt, %four, %a : i32
  %1 = arith.cmpi uge, %a, %a : i32
  %2 = arith.cmpi sgt, %v, %w : vector<2xi32>
  %3 = arith.select %same, %a, %b : i32
  %4 = arith.select %same, %poison, %b : i32
  %5 = arith.addi %four, %poison : i32
  return %0, %1, %2, %3, %4, %5 : i1, i1, vector<2xi1>, i32, i32, i32
}

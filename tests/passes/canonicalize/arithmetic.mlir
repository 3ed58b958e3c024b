// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @terms(%x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) {
  %c3 = arith.constant 3 : i32
  %c10 = arith.constant 10 : i32
  %minus1 = arith.constant -1 : i32
  %plus = arith.addi %c3, %x overflow<nsw> : i32
  %less = arith.subi %x, %c3 : i32
  %from = arith.subi %c3, %x : i32
  %0 = arith.addi %plus, %c10 overflow<nsw, nuw> : i32
  %1 = arith.addi %less, %c10 : i32
  %2 = arith.addi %from, %c10 : i32
  %3 = arith.subi %plus, %c10 : i32
  %4 = arith.subi %less, %c10 : i32
  %5 = arith.subi %from, %c10 : i32
  %6 = arith.subi %c10, %plus : i32
  %7 = arith.subi %c10, %less : i32
  %8 = arith.subi %c10, %from : i32
  %triple = arith.muli %x, %c3 : i32
  %9 = arith.muli %triple, %c10 : i32
  %negated = arith.muli %y, %minus1 : i32
  %10 = arith.addi %negated, %x : i32
  %difference = arith.subi %x, %y : i32
  %11 = arith.subi %difference, %x : i32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11 : i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32, i32
}

func.func @products(%x: i32, %y: i32, %f: f32, %g: f32) -> (i32, i32, f32) {
  %low, %high = arith.mului_extended %x, %y : i32
  %sum, %carry = arith.addui_extended %x, %y : i32, i1
  %nf = arith.negf %f : f32
  %ng = arith.negf %g : f32
  %product = arith.mulf %nf, %ng : f32
  return %low, %sum, %product : i32, i32, f32
}

func.func @choices(%c: i1, %x: i32, %y: i32, %z: i32) -> (i1, i32, i32, i32, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %below = arith.cmpi ult, %x, %y : i32
  %0 = arith.xori %below, %true : i1
  %not = arith.xori %c, %true : i1
  %1 = arith.select %not, %x, %y : i32
  %2 = arith.select %c, %1, %z : i32
  %3 = arith.select %c, %c1, %c0 : i32
  %4 = arith.select %c, %false, %true : i1
  return %0, %1, %2, %3, %4 : i1, i32, i32, i32, i1
}

func.func @casts(%a: i8, %b: i8, %f: f16) -> (i32, i1, index, i8, i64, i16, bf16) {
  %wide_a = arith.extsi %a : i8 to i32
  %wide_b = arith.extsi %b : i8 to i32
  %0 = arith.andi %wide_a, %wide_b : i32
  %1 = arith.cmpi eq, %wide_a, %wide_b : i32
  %2 = arith.index_cast %wide_a : i32 to index
  %3 = arith.index_cast %2 : index to i8
  %padded = arith.extui %a : i8 to i32
  %4 = arith.extsi %padded : i32 to i64
  %5 = arith.trunci %wide_b : i32 to i16
  %bits = arith.bitcast %f : f16 to i16
  %6 = arith.bitcast %bits : i16 to bf16
  return %0, %1, %2, %3, %4, %5, %6 : i32, i1, index, i8, i64, i16, bf16
}

func.func @maps(%m: memref<?xf32>, %n: index) {
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to %n {
    %scaled = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%c4]
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%scaled)
    %value = affine.load %m[%next] : memref<?xf32>
    affine.store %value, %m[%scaled] : memref<?xf32>
    "use.all"(%next) : (index) -> ()
  }
  return
}

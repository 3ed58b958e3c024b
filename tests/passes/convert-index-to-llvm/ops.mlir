// TEXT-OF-MLIR-OPT: --convert-index-to-llvm
// TEXT-OF-MLIR-OPT: --convert-index-to-llvm=index-bitwidth=32

func.func @twins(%a: index, %b: index)
    -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index) {
  %0 = index.add %a, %b
  %1 = index.sub %a, %b
  %2 = index.mul %a, %b
  %3 = index.divs %a, %b
  %4 = index.divu %a, %b
  %5 = index.rems %a, %b
  %6 = index.remu %a, %b
  %7 = index.maxs %a, %b
  %8 = index.maxu %a, %b
  %9 = index.mins %a, %b
  %10 = index.minu %a, %b
  %11 = index.shl %a, %b
  %12 = index.shrs %a, %b
  %13 = index.shru %a, %b
  %14 = index.and %a, %b
  %15 = index.or %a, %b
  %16 = index.xor %a, %b
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16
      : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index
}

func.func @rounded_division(%a: index, %b: index) -> index {
  %0 = index.ceildivu %a, %b
  return %0 : index
}

func.func @others(%a: index, %b: index, %n: i16) -> (index, index, i32, i1, index, index, i1) {
  %0 = index.casts %n : i16 to index
  %1 = index.castu %n : i16 to index
  %2 = index.casts %a : index to i32
  %3 = index.cmp ult(%a, %b)
  %4 = index.sizeof
  %5 = index.constant -5
  %6 = index.bool.constant true
  return %0, %1, %2, %3, %4, %5, %6 : index, index, i32, i1, index, index, i1
}

func.func @folds_hold_at_both_widths(%a: index) -> (index, index, index, index, index, i1, i1, i64, i64) {
  %one = index.constant 1
  %small = index.constant -7
  %two = index.constant 2
  %large = index.constant 8589934592
  %capped = index.mins %a, %one
  %0 = index.mul %one, %a
  %1 = index.floordivs %small, %two
  %2 = index.divu %large, %two
  %3 = index.add %large, %two
  %4 = index.maxs %large, %two
  %5 = index.cmp slt(%capped, %two)
  %6 = index.cmp sgt(%large, %two)
  %7 = index.casts %small : index to i64
  %8 = index.castu %small : index to i64
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : index, index, index, index, index, i1, i1, i64, i64
}

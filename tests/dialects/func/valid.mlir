func.func private @scale(f32 {llvm.noundef}, i32) -> (f32 {llvm.noundef})
func.func nested @nothing()

func.func @caller(%x: f32, %n: i32 {my.tag = 1}) -> (f32, (f32, i32) -> f32) attributes {no_inline} {
  %direct = call @scale(%x, %n) : (f32, i32) -> f32
  %pointer = constant @scale : (f32, i32) -> f32
  %indirect = call_indirect %pointer(%direct, %n) : (f32, i32) -> f32
  return %indirect, %pointer : f32, (f32, i32) -> f32
}

func.func @"odd name"(i1) {
^entry(%flag: i1):
  func.return
}

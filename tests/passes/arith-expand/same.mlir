// TEXT-OF-MLIR-OPT: --arith-expand
// SAME-AS-MLIR-OPT: --arith-expand="include-bf16 include-f8e8m0 include-f4e2m1"

func.func @integers(%a: i32, %b: i32) -> i32 {
  %up = arith.ceildivsi %a, %b : i32
  %least = arith.minui %up, %b : i32
  return %least : i32
}

func.func @floats(%a: f32, %b: bf16, %scale: f8E8M0FNU, %small: f4E2M1FN) -> (bf16, f4E2M1FN, f8E8M0FNU) {
  %wide = arith.extf %b : bf16 to f32
  %scaled = arith.scaling_extf %small, %scale : f4E2M1FN, f8E8M0FNU to f32
  %most = arith.maximumf %a, %wide : f32
  %least = arith.minnumf %most, %scaled : f32
  %half = arith.truncf %least : f32 to bf16
  %tiny = arith.truncf %least : f32 to f4E2M1FN
  %power = arith.truncf %least : f32 to f8E8M0FNU
  return %half, %tiny, %power : bf16, f4E2M1FN, f8E8M0FNU
}

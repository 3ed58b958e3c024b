// SAME-AS-MLIR-OPT: "--convert-gpu-to-rocdl=chipset=gfx942 runtime=HIP"
// SAME-AS-MLIR-OPT: "--convert-gpu-to-rocdl=chipset=gfx950 runtime=OpenCL"

gpu.module @messages {
  gpu.func @report(%i: index, %h: f16, %d: f64, %b: i8) {
    gpu.printf "many", %i, %h, %d, %b, %i, %h, %d, %b : index, f16, f64, i8, index, f16, f64, i8
    gpu.printf "none"
    gpu.return
  }
}

// -----

gpu.module @waves attributes {llvm.data_layout = "e"} {
  gpu.func @trades(%x: f32, %h: f16) {
    %c4 = arith.constant 4 : i32
    %c16 = arith.constant 16 : i32
    %c32 = arith.constant 32 : i32
    %width = arith.constant 64 : i32
    %0:2 = gpu.shuffle xor %h, %c4, %width : f16
    %1:2 = gpu.shuffle xor %x, %c16, %width : f32
    %2:2 = gpu.shuffle xor %x, %c32, %width : f32
    "use.all"(%0#0, %0#1, %1#0, %2#0, %2#1) : (f16, i1, f32, f32, i1) -> ()
    gpu.return
  }
  gpu.func @broadcasts(%d: f64, %b: i8, %v: vector<2xf32>, %p: vector<2xf16>, %lane: i32) {
    %0 = gpu.subgroup_broadcast %d, first_active_lane : f64
    %1 = gpu.subgroup_broadcast %b, specific_lane %lane : i8
    %2 = gpu.subgroup_broadcast %v, first_active_lane : vector<2xf32>
    %3 = gpu.subgroup_broadcast %p, first_active_lane : vector<2xf16>
    %4 = gpu.subgroup_broadcast %3, specific_lane %lane : vector<2xf16>
    %5 = gpu.subgroup_size : index
    %6 = gpu.subgroup_size upper_bound 64 : index
    "use.all"(%0, %1, %2, %4, %5, %6) : (f64, i8, vector<2xf32>, vector<2xf16>, index, index) -> ()
    gpu.return
  }
}

func.func @constants() {
  %0 = arith.constant -3 : i8
  %1 = arith.constant true
  %2 = arith.constant 4 : index
  %3 = arith.constant 0.5 : bf16
  %4 = arith.constant dense<1> : vector<2xui8>
  %5 = arith.constant dense<[2.0, 2.0]> : vector<[2]xf32>
  return
}

func.func @selections(%c: i1, %mask: vector<4xi1>, %v: vector<4xf32>, %m: memref<2xi8>) {
  %0 = arith.select %c, %v, %v : vector<4xf32>
  %1 = arith.select %mask, %v, %v {likely} : vector<4xi1>, vector<4xf32>
  %2 = arith.select %c, %m, %m : memref<2xi8>
  return
}

func.func @casts(%n: i32, %f: f32, %m: memref<2xi32>, %t: tensor<?xf16, "packed">, %scale: f8E8M0FNU) {
  %0 = arith.extui %n : i32 to i33
  %1 = arith.trunci %n overflow<nsw, nuw> : i32 to i1
  %2 = arith.truncf %f toward_zero fastmath<contract> : f32 to f16
  %3 = arith.extf %t : tensor<?xf16, "packed"> to tensor<?xf32, "packed">
  %4 = arith.bitcast %m : memref<2xi32> to memref<2xf32>
  %5 = arith.index_cast %m : memref<2xi32> to memref<2xindex>
  %6 = arith.sitofp %n : i32 to f16
  %7 = arith.scaling_truncf %f, %scale : f32, f8E8M0FNU to f4E2M1FN
  %8 = arith.scaling_extf %7, %scale : f4E2M1FN, f8E8M0FNU to f32
  return
}

func.func @two_results(%n: i32) {
  %0:2 = arith.addui_extended %n, %n : i32, i1
  %1:2 = arith.mului_extended %n, %n : i32
  return
}

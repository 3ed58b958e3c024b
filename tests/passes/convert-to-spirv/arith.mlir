// TEXT-OF-MLIR-OPT: --convert-arith-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
  func.func @integers(%a: i32, %b: i32) -> i32 {
    %v0 = arith.addi %a, %b : i32
    %v1 = arith.muli %v0, %b : i32
    %v2 = arith.subi %v1, %b : i32
    %v3 = arith.divsi %v2, %b : i32
    %v4 = arith.divui %v3, %b : i32
    %v5 = arith.remui %v4, %b : i32
    %v7 = arith.andi %v5, %b : i32
    %v8 = arith.shli %v7, %b : i32
    %v9 = arith.xori %v8, %b : i32
    %v10 = arith.shrsi %v9, %b : i32
    %v11 = arith.ori %v10, %b : i32
    %v12 = arith.shrui %v11, %b : i32
    %v13 = arith.maxsi %v12, %b : i32
    %v14 = arith.minui %v13, %b : i32
    %v15 = arith.minsi %v14, %b : i32
    %v16 = arith.maxui %v15, %b : i32
    %v17 = arith.addi %v16, %b overflow<nsw, nuw> : i32
    return %v17 : i32
  }

  func.func @floats(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
    %v0 = arith.addf %a, %b : vector<2xf32>
    %v1 = arith.subf %v0, %b : vector<2xf32>
    %v2 = arith.mulf %v1, %b : vector<2xf32>
    %v3 = arith.divf %v2, %b : vector<2xf32>
    %v4 = arith.remf %v3, %b fastmath<nnan, ninf> : vector<2xf32>
    %v5 = arith.maximumf %v4, %b fastmath<nsz> : vector<2xf32>
    %v6 = arith.minnumf %v5, %b : vector<2xf32>
    %v7 = arith.negf %v6 : vector<2xf32>
    %v8 = arith.minimumf %v7, %b fastmath<nnan, nsz> : vector<2xf32>
    return %v8 : vector<2xf32>
  }

  func.func @comparisons(%i: i32, %j: i32, %x: f32, %y: f32, %p: i1, %q: i1) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, f32) {
    %v0 = arith.cmpi ne, %i, %j : i32
    %v1 = arith.cmpi sle, %i, %j : i32
    %v2 = arith.cmpi ugt, %i, %j : i32
    %v3 = arith.cmpf oeq, %x, %y : f32
    %v4 = arith.cmpf ult, %x, %y : f32
    %v5 = arith.cmpf ord, %x, %y : f32
    %v6 = arith.cmpf uno, %x, %y : f32
    %v7 = arith.cmpi eq, %p, %q : i1
    %v8 = arith.cmpi ult, %p, %q : i1
    %v9 = arith.xori %p, %q : i1
    %v10 = arith.select %p, %x, %y : f32
    return %v0, %v1, %v2, %v3, %v4, %v5, %v6, %v7, %v8, %v9, %v10 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, f32
  }

  func.func @casts(%i: i32, %x: f32, %p: i1, %n: index) -> (i64, i64, i8, i1, i32, f32, f32, f64, i32, i64, f64, f16, i32, i64, i32) {
    %v0 = arith.extsi %i : i32 to i64
    %v1 = arith.extui %i : i32 to i64
    %v2 = arith.trunci %i : i32 to i8
    %v3 = arith.trunci %i : i32 to i1
    %v4 = arith.extsi %p : i1 to i32
    %v5 = arith.uitofp %p : i1 to f32
    %v6 = arith.sitofp %i : i32 to f32
    %v7 = arith.uitofp %i : i32 to f64
    %v8 = arith.fptosi %x : f32 to i32
    %v9 = arith.fptoui %x : f32 to i64
    %v10 = arith.extf %x : f32 to f64
    %v11 = arith.truncf %x downward : f32 to f16
    %v12 = arith.bitcast %x : f32 to i32
    %v13 = arith.index_cast %n : index to i64
    %v14 = arith.index_castui %n : index to i32
    return %v0, %v1, %v2, %v3, %v4, %v5, %v6, %v7, %v8, %v9, %v10, %v11, %v12, %v13, %v14 : i64, i64, i8, i1, i32, f32, f32, f64, i32, i64, f64, f16, i32, i64, i32
  }

  func.func @two_words(%a: i32, %b: i32) -> (i32, i1, i32, i32) {
    %sum, %carry = arith.addui_extended %a, %b : i32, i1
    %low, %high = arith.mulsi_extended %a, %b : i32
    return %sum, %carry, %low, %high : i32, i1, i32, i32
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8, Int64, Float64], []>, #spirv.resource_limits<>>} {
  func.func @integers(%a: i32, %b: i32) -> i32 {
    %v0 = arith.addi %a, %b : i32
    %v1 = arith.muli %v0, %b : i32
    %v2 = arith.subi %v1, %b : i32
    %v3 = arith.divsi %v2, %b : i32
    %v4 = arith.divui %v3, %b : i32
    %v5 = arith.remui %v4, %b : i32
    %v7 = arith.andi %v5, %b : i32
    %v8 = arith.shli %v7, %b : i32
    %v9 = arith.xori %v8, %b : i32
    %v10 = arith.shrsi %v9, %b : i32
    %v11 = arith.ori %v10, %b : i32
    %v12 = arith.shrui %v11, %b : i32
    %v13 = arith.maxsi %v12, %b : i32
    %v14 = arith.minui %v13, %b : i32
    %v15 = arith.minsi %v14, %b : i32
    %v16 = arith.maxui %v15, %b : i32
    %v17 = arith.addi %v16, %b overflow<nsw, nuw> : i32
    return %v17 : i32
  }

  func.func @floats(%a: vector<2xf32>, %b: vector<2xf32>) -> vector<2xf32> {
    %v0 = arith.addf %a, %b : vector<2xf32>
    %v1 = arith.subf %v0, %b : vector<2xf32>
    %v2 = arith.mulf %v1, %b : vector<2xf32>
    %v3 = arith.divf %v2, %b : vector<2xf32>
    %v4 = arith.remf %v3, %b fastmath<nnan, ninf> : vector<2xf32>
    %v5 = arith.maximumf %v4, %b fastmath<nsz> : vector<2xf32>
    %v6 = arith.minnumf %v5, %b : vector<2xf32>
    %v7 = arith.negf %v6 : vector<2xf32>
    %v8 = arith.minimumf %v7, %b fastmath<nnan, nsz> : vector<2xf32>
    return %v8 : vector<2xf32>
  }

  func.func @comparisons(%i: i32, %j: i32, %x: f32, %y: f32, %p: i1, %q: i1) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, f32) {
    %v0 = arith.cmpi ne, %i, %j : i32
    %v1 = arith.cmpi sle, %i, %j : i32
    %v2 = arith.cmpi ugt, %i, %j : i32
    %v3 = arith.cmpf oeq, %x, %y : f32
    %v4 = arith.cmpf ult, %x, %y : f32
    %v5 = arith.cmpf ord, %x, %y : f32
    %v6 = arith.cmpf uno, %x, %y : f32
    %v7 = arith.cmpi eq, %p, %q : i1
    %v8 = arith.cmpi ult, %p, %q : i1
    %v9 = arith.xori %p, %q : i1
    %v10 = arith.select %p, %x, %y : f32
    return %v0, %v1, %v2, %v3, %v4, %v5, %v6, %v7, %v8, %v9, %v10 : i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, f32
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @emulated(%i: i32, %byte: i8) -> (i8, vector<2xf16>, tensor<2x2xi32>, i8, i32, i32) {
    %v0 = arith.constant -3 : i8
    %v1 = arith.constant dense<[0.5, 2.0]> : vector<2xf16>
    %v2 = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
    %v3 = arith.trunci %i : i32 to i8
    %v4 = arith.extsi %byte : i8 to i32
    %v5 = arith.extui %byte : i8 to i32
    return %v0, %v1, %v2, %v3, %v4, %v5 : i8, vector<2xf16>, tensor<2x2xi32>, i8, i32, i32
  }
}

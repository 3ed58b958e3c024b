// TEXT-OF-MLIR-OPT: --convert-math-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
  func.func @functions(%a: f32, %b: f32) -> f32 {
    %v0 = math.sqrt %a fastmath<fast> : f32
    %v1 = math.exp %v0 : f32
    %v2 = math.log %v1 fastmath<fast> : f32
    %v3 = math.sin %v2 : f32
    %v4 = math.tanh %v3 : f32
    %v5 = math.absf %v4 : f32
    %v6 = math.floor %v5 : f32
    %v7 = math.rsqrt %v6 fastmath<fast> : f32
    %v8 = math.roundeven %v7 : f32
    %v9 = math.expm1 %v8 fastmath<fast> : f32
    %v10 = math.log1p %v9 fastmath<fast> : f32
    %v11 = math.log2 %v10 fastmath<fast> : f32
    %v12 = math.log10 %v11 fastmath<fast> : f32
    %v13 = math.round %v12 : f32
    %v15 = math.copysign %v13, %b : f32
    %v16 = math.fma %v15, %a, %b : f32
    return %v16 : f32
  }

  func.func @bits(%a: i32, %b: i32) -> i32 {
    %v0 = math.absi %a : i32
    %v1 = math.ctlz %v0 : i32
    return %v1 : i32
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8, Int64, Float64], []>, #spirv.resource_limits<>>} {
  func.func @functions(%a: f32, %b: f32) -> f32 {
    %v0 = math.sqrt %a : f32
    %v1 = math.exp %v0 : f32
    %v2 = math.log %v1 : f32
    %v3 = math.sin %v2 : f32
    %v4 = math.tanh %v3 : f32
    %v5 = math.absf %v4 : f32
    %v6 = math.floor %v5 : f32
    %v7 = math.rsqrt %v6 : f32
    %v8 = math.roundeven %v7 : f32
    %v9 = math.expm1 %v8 fastmath<afn> : f32
    %v10 = math.log1p %v9 fastmath<afn> : f32
    %v11 = math.log2 %v10 : f32
    %v12 = math.log10 %v11 : f32
    %v13 = math.round %v12 : f32
    %v14 = math.powf %v13, %b : f32
    %v15 = math.copysign %v14, %b : f32
    %v16 = math.fma %v15, %a, %b : f32
    return %v16 : f32
  }

  func.func @opencl_only(%a: f32, %b: f32) -> f32 {
    %v0 = math.erf %a : f32
    %v1 = math.atan2 %v0, %b : f32
    return %v1 : f32
  }
}
